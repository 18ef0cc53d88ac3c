#include "compare/copied/views.h"

#include "base/words.h"
#include "represent/program/row.h"

#include <string.h>

enum {
    STEP_WIDTH = 8,
    PHRASE_WIDTH = 6,
    PASSAGE_WIDTH = 32,
    PASSAGE_SAMPLE = 4, /* One in so many. */
    COMMENT_WIDTH = 3,
    TEXT_WIDTH = 4,
    LAYOUT_WIDTH = 8,
};

/* A feature's second and third time count as features of their own; later ones do not count. */
enum { MOST_REPEATS = 3 };

typedef struct {
    const program *program;
    const node *normal_form;
    LIST(uint32_t) hashes;
    row items;
} extractor;

static void add(extractor *e, uint64_t hash) { *list_push(&e->hashes) = (uint32_t)hash; }

static void add_windows(extractor *e, size_t width) {
    list_reserve(&e->hashes, e->hashes.count + e->items.count);
    e->hashes.count += hash_windows(e->hashes.at + e->hashes.count, &e->items, width);
}

static void add_item(extractor *e, uint32_t label) {
    *list_push(&e->items) = (item){.label = label};
}

/* Calls `visit` for each token that is not starter code, with its file's text. */
static inline void each_token(extractor *e, void (*visit)(extractor *, const program_token *,
                                                          const program_token *, const char *)) {
    const program *p = e->program;
    e->items.count = 0;
    for (size_t place = 0; place < p->submission->file_count; place++) {
        size_t f = p->file_order[place];
        const program_token *previous = NULL;
        for (uint32_t i = p->file_tokens[f]; i < p->file_tokens[f + 1]; i++) {
            const program_token *t = &p->tokens.at[i];
            if (!t->in_base) visit(e, t, previous, p->submission->files[f].text);
            previous = t;
        }
    }
}

static void view_steps(extractor *e) {
    row_of_steps(&e->items, e->program);
    add_windows(e, STEP_WIDTH);
}

/* How `parent` uses its child `name`: the operation, the side, and the heads of the operands. */
static uint32_t use_of(const node *name, const node *parent) {
    enum { MOST_OPERANDS = 8 };
    if (parent->kind == NODE_IF || parent->kind == NODE_LOOP || parent->kind == NODE_EACH)
        return parent->kind;
    uint64_t use = mix(node_sign(parent), parent->child == name);
    const node *c = parent->child;
    for (int i = 0; c && i < MOST_OPERANDS; i++, c = c->next)
        use = mix(use, c->kind == NODE_STRING ? NODE_STRING : node_sign(c));
    return (uint32_t)use;
}

static void add_flows(extractor *e, const node *parent, uint32_t family) {
    bool in_expression = !holds_statements(parent);
    const node *n = parent->kind == NODE_FUNCTION ? parent->child->next : parent->child;
    for (; n; n = n->next) {
        add_flows(e, n, family);
        if (!in_expression || !node_is_own(n)) continue;
        uint64_t before = n->symbol->last_context;
        uint32_t use = use_of(n, parent);
        if (before) add(e, mix(mix(before, use), family));
        n->symbol->last_context = before << 32 | use;
    }
}

static void view_flow(extractor *e) {
    for (const node *family = e->normal_form->child; family; family = family->next)
        add_flows(e, family, family->label);
}

static void view_phrases(extractor *e) {
    row_of_tokens(&e->items, e->program);
    add_windows(e, PHRASE_WIDTH);
}

static void view_passages(extractor *e) {
    size_t start = e->hashes.count, kept = start;
    row_of_tokens(&e->items, e->program);
    add_windows(e, PASSAGE_WIDTH);
    for (size_t i = start; i < e->hashes.count; i++) {
        e->hashes.at[kept] = e->hashes.at[i];
        kept += e->hashes.at[i] % PASSAGE_SAMPLE == 0;
    }
    e->hashes.count = kept;
}

static void add_words(extractor *e, const program_token *t, const char *text) {
    for (word_span w = {.end = text + t->start}; next_word(&w, text + t->end);)
        add_item(e, (uint32_t)word_hash(w));
}

static void add_name_words(extractor *e, const program_token *t, const program_token *previous,
                           const char *text) {
    (void)previous;
    if (t->kind == TOKEN_NAME) add_words(e, t, text);
}

static void view_words(extractor *e) {
    each_token(e, add_name_words);
    add_windows(e, 1);
}

static void add_new_name(extractor *e, const program_token *t, const program_token *previous,
                         const char *text) {
    (void)previous, (void)text;
    if (t->kind == TOKEN_NAME && !t->last_use) add_item(e, t->label);
}

static void view_names(extractor *e) {
    each_token(e, add_new_name);
    add_windows(e, 2);
}

static void add_comment_words(extractor *e, const program_token *t, const program_token *previous,
                              const char *text) {
    (void)previous;
    if (t->kind == TOKEN_COMMENT) add_words(e, t, text);
}

static void view_comments(extractor *e) {
    each_token(e, add_comment_words);
    add_windows(e, COMMENT_WIDTH);
}

static void add_text_item(extractor *e, const program_token *t, const program_token *previous,
                          const char *text) {
    (void)previous, (void)text;
    if (t->kind != TOKEN_COMMENT) add_item(e, t->label);
}

static void view_text(extractor *e) {
    each_token(e, add_text_item);
    add_windows(e, TEXT_WIDTH);
}

static void add_layout_item(extractor *e, const program_token *t, const program_token *previous,
                            const char *text) {
    uint32_t from = previous ? MIN(previous->end, t->start) : 0, line_ends = 0, line_start = from;
    for (uint32_t i = from; i < t->start; i++) {
        line_ends += text[i] == '\n';
        if (text[i] == '\n') line_start = i + 1;
    }
    uint32_t spacing =
        (t->start - line_start) << 3 | (text[line_start] == '\t') << 2 | MIN(line_ends, 3);
    add_item(e, (uint32_t)mix(spacing, token_blind(t)));
}

static void view_layout(extractor *e) {
    each_token(e, add_layout_item);
    add_windows(e, LAYOUT_WIDTH);
}

static void add_preamble_item(extractor *e, const program_token *t, const program_token *previous,
                              const char *text) {
    if (t->kind != TOKEN_IMPORT) return;
    bool continues = previous && previous->kind == TOKEN_IMPORT && e->items.count &&
                     !memchr(text + previous->end, '\n', t->start - previous->end);
    if (!continues) add_item(e, 0);
    item *line = &e->items.at[e->items.count - 1];
    line->label = (uint32_t)mix(line->label, t->label);
}

static void view_preamble(extractor *e) {
    each_token(e, add_preamble_item);
    add_windows(e, 1);
    add_windows(e, 2);
}

/* Makes the hashes from `start` on distinct, by numbering their repeats. */
static void number_repeats(extractor *e, size_t start) {
    size_t mask = ((size_t)2 << g_bit_storage(e->hashes.count - start)) - 1, kept = start;
    g_autofree uint32_t *seen = g_new0(uint32_t, mask + 1);
    for (size_t i = start; i < e->hashes.count; i++) {
        uint32_t hash = e->hashes.at[i];
        for (int repeat = 0; repeat < MOST_REPEATS; repeat++) {
            hash = (uint32_t)mix(hash, repeat) | 1;
            size_t slot = hash >> 1 & mask;
            while (seen[slot] && seen[slot] != hash) slot = (slot + 1) & mask;
            if (seen[slot]) continue;
            seen[slot] = e->hashes.at[kept++] = hash;
            break;
        }
    }
    e->hashes.count = kept;
}

void *features_of(G_GNUC_UNUSED const void *context, const program *p, const node *normal_form) {
    static void (*const extract[VIEW_COUNT])(extractor *) = {
        [VIEW_STEPS] = view_steps,       [VIEW_FLOW] = view_flow,   [VIEW_PHRASES] = view_phrases,
        [VIEW_PASSAGES] = view_passages, [VIEW_WORDS] = view_words, [VIEW_NAMES] = view_names,
        [VIEW_COMMENTS] = view_comments, [VIEW_TEXT] = view_text,   [VIEW_LAYOUT] = view_layout,
        [VIEW_PREAMBLE] = view_preamble,
    };
    extractor e = {.program = p, .normal_form = normal_form};
    list_reserve(&e.hashes, 6 * p->tokens.count + 1);
    list_reserve(&e.items, p->tokens.count);
    features header = {{0}};
    for (view v = 0; v < VIEW_COUNT; v++) {
        extract[v](&e);
        number_repeats(&e, header.starts[v]);
        header.starts[v + 1] = e.hashes.count;
    }
    features *made = g_malloc(sizeof header + e.hashes.count * sizeof(uint32_t));
    *made = header;
    memcpy(made->hashes, e.hashes.at, e.hashes.count * sizeof(uint32_t));
    g_free(e.hashes.at);
    g_free(e.items.at);
    return made;
}

size_t features_size(const void *made) {
    const features *f = made;
    return sizeof *f + f->starts[VIEW_COUNT] * sizeof *f->hashes;
}
