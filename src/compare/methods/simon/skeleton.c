#include "compare/methods/simon/skeleton.h"

#include "base/diff.h"

#include <math.h>

enum {
    CALL_WEIGHT = 3, /* A call of the library that differs costs as much as so many other items. */
    SHORTEST = 8,    /* With fewer tokens, only the very same ones match. */
};

static bool is_symbol(const token *t, const token *end, char c) {
    return t < end && t->kind == TOKEN_SYMBOL && t->label == (uint32_t)c;
}

static void add_own_names(GHashTable *own, const node *list) {
    for (const node *n = list; n; n = n->next) {
        const node *named = n->kind == NODE_DECLARE || n->kind == NODE_ASSIGN ? n->child : n;
        bool is_set = named && named != n && named->kind == NODE_NAME;
        if (is_set || n->kind == NODE_FUNCTION || n->kind == NODE_CLASS)
            g_hash_table_add(own, (void *)&named->label);
        add_own_names(own, n->child);
    }
}

static void add_label(label_list *out, uint32_t label, size_t times) {
    for (size_t i = 0; i < times; i++) *list_push(out) = label;
}

static void add_nodes(label_list *out, GHashTable *own, const node *list) {
    for (const node *n = list; n; n = n->next) {
        bool is_blind = n->kind == NODE_NAME || n->kind == NODE_NUMBER || n->kind == NODE_STRING ||
                        g_hash_table_contains(own, &n->label);
        add_label(out, mix(n->kind, is_blind ? 0 : n->label),
                  n->kind == NODE_CALL && !is_blind ? CALL_WEIGHT : 1);
        if (n->kind != NODE_STRING) add_nodes(out, own, n->child);
    }
}

skeleton skeleton_of(const akin_language *about, const syntax *parsed) {
    g_autoptr(GHashTable) own = g_hash_table_new(g_int_hash, g_int_equal);
    skeleton o = {0};
    add_own_names(own, parsed->tree);
    if (about->parsed && !parsed->over_budget) add_nodes(&o.tree, own, parsed->tree->child);
    const token *first = parsed->tokens, *end = first ? first + parsed->token_count : NULL;
    for (const token *t = first; t != end; t++) {
        if (t->kind == TOKEN_COMMENT) continue;
        o.spelling = mix(o.spelling, t->label);
        bool is_foreign = t->kind == TOKEN_NAME && !g_hash_table_contains(own, &t->label);
        bool is_call = is_foreign && is_symbol(t + 1, end, '(');
        bool is_member_or_type =
            is_foreign && (g_ascii_isupper(*t->text) || (t > first && is_symbol(t - 1, end, '.')));
        bool is_fixed = t->kind == TOKEN_KEYWORD || t->kind >= TOKEN_SYMBOL;
        add_label(&o.tokens, is_fixed || is_call || is_member_or_type ? t->label : t->kind,
                  is_call ? CALL_WEIGHT : 1);
    }
    return o;
}

void skeleton_clear(skeleton *o) {
    g_free(o->tokens.at);
    g_free(o->tree.at);
}

static float aligned_share(const label_list *a, const label_list *b) {
    if (MIN(a->count, b->count) < SHORTEST) return 0;
    g_autofree uint32_t *partners = diff(a->at, a->count, b->at, b->count);
    size_t aligned = 0;
    for (size_t i = 0; i < a->count; i++) aligned += partners[i] != DIFF_NONE;
    return 2 * (float)aligned / (float)(a->count + b->count);
}

float compare_skeletons(const skeleton *a, const skeleton *b) {
    if (a->tokens.count && a->spelling == b->spelling) return 1;
    float tokens = aligned_share(&a->tokens, &b->tokens);
    if (MIN(a->tree.count, b->tree.count) < SHORTEST) return tokens;
    float tree = aligned_share(&a->tree, &b->tree);
    return MAX(tokens, tree) - fabsf(tokens - tree) / 8;
}
