/* The tree of a file that has no parse: a block of statements, each a flat row of tokens. */
#include "syntax/build.h"

#include <string.h>

static bool is_punctuation(const token *t, const char *symbols) {
    return t->kind == TOKEN_SYMBOL && t->length == 1 && strchr(symbols, t->text[0]);
}

static node *leaf(builder *b, size_t index) {
    const token *t = &b->tokens->at[index];
    node place = {.token = b->first_token + index};
    node *n = node_new(b->nodes, NODE_WORD, language_spelling(b->lang, t->label), &place, NULL);
    if (t->kind == TOKEN_NUMBER || t->kind == TOKEN_STRING) {
        n->kind = t->kind == TOKEN_NUMBER ? NODE_NUMBER : NODE_STRING;
        label_leaf(b, n, t->text, t->length);
    } else if (t->kind == TOKEN_NAME) {
        bool called = index + 1 < b->tokens->count && t[1].label == '(';
        bool defined = index && t[-1].kind == TOKEN_KEYWORD;
        n->kind = called && !defined ? NODE_CALL : NODE_NAME;
        n->label = t->label;
        if (language_word(b->lang, t->label).flags & WORD_LIBRARY) n->flags = NODE_LIBRARY;
    }
    return n;
}

static bool leaves_a_node(const token *t) {
    return token_is_code(t->kind) && !is_punctuation(t, ";{},");
}

node *node_from_tokens(builder *b, uint32_t first, uint32_t last) {
    node *row = node_new(b->nodes, NODE_OTHER, LABEL_LIST, &(node){.token = first}, NULL);
    node **tail = &row->child;
    for (size_t i = first - b->first_token; i <= last - b->first_token; i++) {
        if (!leaves_a_node(&b->tokens->at[i])) continue;
        *tail = leaf(b, i);
        tail = &(*tail)->next;
    }
    return row;
}

node *tree_from_tokens(builder *b) {
    node place = {.token = b->first_token};
    node *root = node_new(b->nodes, NODE_BLOCK, 0, &place, NULL);
    node **statements = &root->child, **leaves = NULL;
    for (size_t i = 0; i < b->tokens->count; i++) {
        const token *t = &b->tokens->at[i];
        if (is_punctuation(t, ";{}")) leaves = NULL;
        if (!leaves_a_node(t)) continue;
        node *n = leaf(b, i);
        if (!leaves) {
            *statements = node_new(b->nodes, NODE_OTHER, LABEL_LIST, n, NULL);
            leaves = &(*statements)->child;
            statements = &(*statements)->next;
        }
        *leaves = n;
        leaves = &n->next;
    }
    return root;
}
