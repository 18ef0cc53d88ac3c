/* Text that makes a grammar crawl must not cost the program beside it its tree, or a copier could
 * add some to escape the normal form. So ever longer stretches are tried from each end, and the
 * longest that parses is kept. Code that has such text on both sides stays tokens. */
#include "syntax/salvage.h"

#include "syntax/budget.h"
#include "syntax/rewrite.h"

enum { MOST_TOKENS_PER_NODE = 6, HALVINGS = 3, LONGEST_LINE = 64 };

/* A stretch gets few steps beyond what sound code takes, as most tries fail. */
enum { STEPS_AT_LEAST = 10000, STEPS_PER_TOKEN = 16 };

node *tree_if_sound(builder *b, const TSTree *parsed) {
    if (!parsed) return NULL;
    node *built = tree_from_grammar(b, parsed);
    if (!ts_node_has_error(ts_tree_root_node(parsed))) return built;
    int code = 0;
    for (size_t i = 0; i < b->tokens->count; i++) code += token_is_code(b->tokens->at[i].kind);
    return node_fits(built, code / MOST_TOKENS_PER_NODE) ? NULL : built;
}

typedef struct {
    const builder *whole;
    TSParser *parser;
    size_t length;
    uint64_t steps;
} salvager;

typedef struct {
    size_t first, end; /* Tokens. */
    node *tree;
} stretch;

static token_list tokens_in(const builder *whole, stretch s) {
    return (token_list){.at = whole->tokens->at + s.first, .count = s.end - s.first};
}

static builder builder_for(const builder *whole, stretch s, const token_list *tokens) {
    return (builder){.lang = whole->lang,
                     .nodes = whole->nodes,
                     .tokens = tokens,
                     .first_token = whole->first_token + s.first};
}

static node *parse_stretch(salvager *v, stretch s) {
    const builder *whole = v->whole;
    token_list tokens = tokens_in(whole, s);
    if (!tokens.count || !v->steps || !fits_a_parser(&tokens)) return NULL;
    uint32_t start = whole->offsets[s.first];
    size_t end = s.end < whole->tokens->count ? whole->offsets[s.end] : v->length;
    g_autoptr(GString) text = g_string_new_len(whole->text + start, (gssize)(end - start));
    close_brackets(text, &tokens);
    g_autofree uint32_t *offsets = g_new(uint32_t, tokens.count);
    for (size_t i = 0; i < tokens.count; i++) offsets[i] = whole->offsets[s.first + i] - start;

    uint64_t steps = MIN(v->steps, STEPS_AT_LEAST + STEPS_PER_TOKEN * tokens.count);
    v->steps -= steps;
    TSTree *parsed =
        parse_within_budget(v->parser, whole->lang->grammar, text->str, text->len, &steps);
    v->steps += steps;
    builder b = builder_for(whole, s, &tokens);
    b.text = text->str;
    b.offsets = offsets;
    node *tree = tree_if_sound(&b, parsed);
    ts_tree_delete(parsed);
    return tree;
}

/* About `count` tokens at one end of `within`, cut where a line starts if one is near. */
static stretch end_of(const builder *b, stretch within, size_t count, bool is_last) {
    size_t cut = is_last ? within.end - count : within.first + count, line = cut;
    while (line > within.first && cut - line < LONGEST_LINE && !b->tokens->at[line].starts_line)
        line--;
    if (b->tokens->at[line].starts_line) cut = line;
    return is_last ? (stretch){cut, within.end, NULL} : (stretch){within.first, cut, NULL};
}

/* An open bracket that a longer stretch takes in may turn all of them into one error. */
static size_t count_statements(const node *tree) {
    size_t count = 0;
    for (const node *n = tree ? tree->child : NULL; n; n = n->next) count += n->kind != NODE_OTHER;
    return count;
}

/* Doubles the length until a try fails, and then halves the gap a few times. */
static stretch longest_end(salvager *v, stretch within, bool is_last) {
    size_t edge = is_last ? within.end : within.first;
    stretch best = {edge, edge, NULL};
    size_t least = 1, good = 0, bad = within.end - within.first;
    for (int halvings = 0; halvings < HALVINGS && bad - good > LONGEST_LINE;) {
        size_t count = MAX(2 * good, LEAST_SALVAGED);
        if (count >= bad) {
            count = (good + bad) / 2;
            halvings++;
        }
        stretch tried = end_of(v->whole, within, count, is_last);
        tried.tree = parse_stretch(v, tried);
        bool is_better = count_statements(tried.tree) >= least;
        if (is_better) least = count_statements((best = tried).tree);
        *(is_better ? &good : &bad) = count;
    }
    return best;
}

node *salvage_tree(builder *b, TSParser *parser, size_t length, uint64_t *steps) {
    salvager v = {b, parser, length, *steps};
    stretch head = longest_end(&v, (stretch){0, b->tokens->count, NULL}, false);
    stretch tail = longest_end(&v, (stretch){head.end, b->tokens->count, NULL}, true);
    *steps = v.steps;

    stretch between = {head.end, tail.first, NULL};
    token_list tokens = tokens_in(b, between);
    builder rows = builder_for(b, between, &tokens);
    node *root = tree_from_tokens(&rows);
    root->token = b->first_token;
    if (tail.tree) root->child = node_join(root->child, tail.tree->child);
    if (head.tree) root->child = node_join(head.tree->child, root->child);
    return root;
}
