#include "compare/functions/alone.h"

#include "compare/meaning/features.h"

/* As much of a program as the features read. */
static void take_tokens(program *p, const syntax *read, const function_span *span) {
    bool is_used[256] = {0}; /* Names of one byte. */
    for (size_t i = span->first_token; i <= span->last_token; i++) {
        const token *t = &read->tokens[i];
        bool is_doc = t->start >= span->doc_start && t->end <= span->doc_end;
        program_token *made = list_push(&p->tokens);
        *made = (program_token){t->label, t->start, is_doc ? t->start : t->end, .kind = t->kind};
        p->own_tokens += token_is_code(t->kind);
        if (t->kind != TOKEN_NAME || t->label >= sizeof is_used) continue;
        made->last_use = is_used[t->label];
        is_used[t->label] = true;
    }
}

static void count_from(node *n, const function_span *span) {
    n->token = CLAMP(n->token, span->first_token, span->last_token) - span->first_token;
    for (node *c = n->child; c; c = c->next) count_from(c, span);
}

bag *bag_of_function(const akin_file *file, const syntax *read, const function_span *span) {
    uint32_t file_tokens[] = {0, span->last_token + 1 - span->first_token};
    program p = {&(akin_submission){.files = file, .file_count = 1}, .file_tokens = file_tokens};
    take_tokens(&p, read, span);

    pool nodes = {0};
    node *root = node_copy(&nodes, span->function);
    if (root->kind != NODE_BLOCK) root = node_new(&nodes, NODE_BLOCK, 0, root, root);
    count_from(root, span);
    normalise(&(normal_tree){.root = root, .nodes = &nodes, .lang = language_load(file->language)});
    sightings found = sight_program(&p, root);
    pool_clear(&nodes);
    g_free(p.tokens.at);
    return bag_from(&found);
}
