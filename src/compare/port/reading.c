#include "compare/port/reading.h"

#include "compare/functions/alone.h"
#include "compare/meaning/features.h"
#include "compare/port/steps.h"
#include "represent/normal/passes.h"

#include <string.h>

enum { LABEL_SCOPE = LABEL2(':', ':'), LONGEST_HEADING = 32 };

typedef struct {
    reading *out;
    parsed_file parsed;
    GHashTable *mentioned;
    GHashTable *classes; /* From a function's node to that of the class around it. */
} file_reader;

/* Where a function's heading says whose it is. Either may be NULL. */
typedef struct {
    const token *owner, *self;
} heading;

static const token *name_token(const file_reader *f, const function_span *span) {
    const token *t = &f->parsed.tokens[MAX(span->first_token, 2) - 2];
    while (t < &f->parsed.tokens[span->last_token] && t->start < span->name_start) t++;
    return span->name_end ? t : &f->parsed.tokens[span->first_token];
}

static void find_classes(file_reader *f, const node *n, const node *around) {
    if (n->kind == NODE_FUNCTION) g_hash_table_insert(f->classes, (node *)n, (node *)around);
    if (n->kind == NODE_CLASS && n->label) around = n;
    for (const node *c = n->child; c; c = c->next) find_classes(f, c, around);
}

static const token *class_token(const file_reader *f, const node *n) {
    if (!n) return NULL;
    for (size_t i = n->token; i < MIN(f->parsed.token_count, n->token + LONGEST_HEADING); i++)
        if (f->parsed.tokens[i].label == n->label) return &f->parsed.tokens[i];
    return NULL;
}

/* `A::f`, `A.prototype.f` and `func (a *A) f` are members of A, wherever they stand. */
static heading read_heading(const file_reader *f, const function_span *span) {
    const token *first = &f->parsed.tokens[span->first_token], *t = name_token(f, span);
    if (t > first && t[-1].label == '~') t--;
    while (t - f->parsed.tokens >= 2 && (t[-1].label == LABEL_SCOPE || t[-1].label == '.')) {
        t -= 2;
        if (t->kind == TOKEN_NAME && t->label != label_for("prototype") &&
            t->label != label_for("self"))
            return (heading){t, NULL};
    }
    if (t - first >= 4 && t[-1].label == ')' && first->label == label_for("func")) {
        const token *owner = first + 2;
        while (owner[1].label != ')' && owner[1].label != '[' && owner + 1 < t) owner++;
        return (heading){owner,
                         owner > first + 2 && first[2].kind == TOKEN_NAME ? first + 2 : NULL};
    }
    return (heading){class_token(f, g_hash_table_lookup(f->classes, span->function)), NULL};
}

static bool constructs(const token *own, const token *owner) {
    static const char *const names[] = {"constructor", "__init__",    "initialize",
                                        "new",         "__construct", "init"};
    if (!owner) return false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (own->label == label_for(names[i])) return true;
    return own->label == owner->label;
}

static uint32_t note(file_reader *f, uint32_t label, mention_kind kind, step value) {
    if (g_hash_table_add(f->mentioned, GUINT_TO_POINTER(label)) || kind != NAME_READ)
        *list_push(&f->out->mentions) =
            (mention){label, spelling_of(f->parsed.names, label), kind, value};
    return label;
}

static void note_steps(file_reader *f, const routine *r) {
    for (const step *s = r->steps.at; s < r->steps.at + r->steps.count; s++) {
        if (kind_of_step(s) != STEP_NAME) continue;
        bool is_target = s > r->steps.at && kind_of_step(s - 1) == STEP_ASSIGN && s[-1].size > 1;
        note(f, s->label, is_target ? NAME_CHANGED : NAME_READ, (step){0});
    }
}

static void note_definitions(file_reader *f, const node *parent) {
    for (const node *n = parent->child; n; n = n->next) {
        if (holds_statements(n)) note_definitions(f, n);
        if ((n->kind != NODE_DECLARE && n->kind != NODE_ASSIGN) || !n->child->next) continue;
        step value = {0};
        if (n->kind == NODE_DECLARE || !n->label) read_number(&value, &f->parsed, n->child->next);
        if (n->child->kind == NODE_NAME || n->child->kind == NODE_MEMBER)
            note(f, n->child->label, NAME_DEFINED, value);
    }
}

static bag *words_in(const char *text, size_t length) {
    sightings found = {0};
    sight_description(&found, text, length);
    return bag_from(&found);
}

/* Its full name is one more word, which tells apart many functions of one body. */
static bag *words_of(const file_reader *f, const function_span *span, const routine *r) {
    sightings found = {0};
    uint64_t full_name = 0;
    for (int k = 0; k < TITLE_COUNT; k++) {
        full_name = mix(full_name, spelling_of(f->parsed.names, r->titles[k]));
        sight(&found, FEATURE_PHRASE, full_name, 0);
    }
    if (span->doc_start < span->start)
        sight_description(&found, f->out->source->file->text + span->doc_start,
                          span->doc_end - span->doc_start);
    for (uint32_t i = span->first_token; i <= span->last_token; i++) {
        const token *t = &f->parsed.tokens[i];
        if (t->kind == TOKEN_NAME || t->kind == TOKEN_STRING || t->kind == TOKEN_COMMENT)
            sight_description(&found, t->text, t->length);
    }
    return bag_from(&found);
}

static void give_titles(file_reader *f, routine *r, const token *own, const token *owner,
                        const char *path) {
    const char *extension = strrchr(path, '.'), *slash = strrchr(path, '/');
    const char *stem = slash ? slash + 1 : path;
    size_t stem_length = extension && extension > stem ? (size_t)(extension - stem) : strlen(stem);
    r->about.name = g_strndup(own->text, own->length);
    r->about.owner = owner ? g_strndup(owner->text, owner->length) : NULL;
    /* A constructor is called by its class's name. */
    if (constructs(own, owner)) own = owner;
    r->titles[TITLE_OWN] = own->label;
    r->titles[TITLE_FILE] = (uint32_t)mix(label_of(path, strlen(path)), TITLE_FILE);
    r->titles[TITLE_CLASS] = owner ? owner->label : r->titles[TITLE_FILE];
    r->title_words[TITLE_OWN] = words_in(own->text, own->length);
    r->title_words[TITLE_FILE] = words_in(stem, stem_length);
    r->title_words[TITLE_CLASS] =
        owner ? words_in(owner->text, owner->length) : words_in(stem, stem_length);
    for (int k = 0; k < TITLE_COUNT; k++) note(f, r->titles[k], NAME_READ, (step){0});
}

static spellings *spellings_for(const akin_file *file, const syntax *read) {
    uint32_t file_tokens[] = {0, read->token_count};
    program p = {&(akin_submission){.files = file, .file_count = 1}, .file_tokens = file_tokens};
    for (const token *t = read->tokens; t < read->tokens + read->token_count; t++)
        *list_push(&p.tokens) = (program_token){t->label, t->start, t->end, .kind = t->kind};
    spellings *made = spellings_new(&p);
    g_free(p.tokens.at);
    return made;
}

static void keep_named(function_list *spans) {
    size_t kept = 0;
    for (size_t i = 0; i < spans->count; i++)
        if (spans->at[i].name_start < spans->at[i].name_end) spans->at[kept++] = spans->at[i];
    spans->count = kept;
}

reading read_for_port(syntax_reader *reader, const source *lexed, const char *path,
                      const model *m) {
    const akin_file *file = lexed->file;
    reading made = {.source = lexed};
    if (!file->language->parsed) {
        made.flaw = "not compared: akin cannot find the functions of this language";
        return made;
    }
    pool nodes = {0};
    syntax read = syntax_read(reader, file, &nodes, 0);
    if (read.over_budget) made.flaw = "not compared: it could not be parsed";
    function_list spans = functions_in(file, &read, FUNCTIONS_NESTED);
    keep_named(&spans);
    for (const function_span *span = spans.at; span < spans.at + spans.count; span++) {
        g_autofree bag *features = bag_of_function(file, &read, span);
        point meaning = point_of_bag(m, features);
        *list_push(&made.routines) = (routine){.meaning = g_memdup2(&meaning, sizeof meaning)};
    }
    for (size_t i = 0; i < spans.count; i++) spans.at[i].function->flags |= NODE_IS_ROUTINE;

    spellings *names = spellings_for(file, &read);
    file_reader f = {&made,
                     {{read.tree, &nodes, language_load(file->language), NULL},
                      read.tokens,
                      read.token_count,
                      names},
                     g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL)};
    find_classes(&f, read.tree, NULL);
    resolve_names(&f.parsed.tree);
    note_definitions(&f, read.tree);
    for (size_t i = 0; i < spans.count; i++) {
        const function_span *span = &spans.at[i];
        routine *r = &made.routines.at[i];
        heading h = read_heading(&f, span);
        r->source = lexed;
        r->about.region = source_region(lexed, span->start, span->end);
        r->about.is_test = lexed->marks[source_token_at(lexed, span->start)] & MARK_TEST;
        give_titles(&f, r, name_token(&f, span), h.owner, path);
        r->words = words_of(&f, span, r);
        write_routine(r, &f.parsed, span->function, h.self ? h.self->label : 0);
        note_steps(&f, r);
    }
    g_hash_table_unref(f.mentioned);
    g_hash_table_unref(f.classes);
    spellings_free(names);
    g_free(spans.at);
    pool_clear(&nodes);
    return made;
}
