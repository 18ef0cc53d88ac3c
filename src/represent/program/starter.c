/* A token is starter code if it lies in a short run that the starter code has word for word, or in
 * a long one that it has under other names. So edits to the starter code cost only the tokens next
 * to them. A comment is starter code if that has the same one. */
#include "represent/program/starter.h"

#include "represent/program/statements.h"

enum { EXACT_RUN = 8, RENAMED_RUN = 32 };

struct starter_code {
    GHashTable *runs;
    bool lengths[EXACT_RUN + 1]; /* Of the exact runs: a tiny file is one shorter run. */
};

typedef LIST(program_token *) token_row;

static token_row code_of(program_token *tokens, size_t count) {
    token_row row = {0};
    for (size_t i = 0; i < count; i++)
        if (token_is_code(tokens[i].kind)) *list_push(&row) = &tokens[i];
    return row;
}

static void *run_key(program_token *const *run, size_t length) {
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++) {
        const program_token *t = run[i];
        bool renamed = length == RENAMED_RUN && t->kind == TOKEN_NAME;
        hash = mix(hash, renamed ? window_add(0, 0, t->last_use, i) : t->label);
    }
    return GSIZE_TO_POINTER(hash);
}

static void add_file(starter_code *base, program_token *tokens, size_t count) {
    token_row code = code_of(tokens, count);
    size_t exact = MIN(EXACT_RUN, code.count);
    base->lengths[exact] = true;
    for (size_t i = 0; i < code.count; i++) {
        if (i + exact <= code.count) g_hash_table_add(base->runs, run_key(code.at + i, exact));
        if (i + RENAMED_RUN <= code.count)
            g_hash_table_add(base->runs, run_key(code.at + i, RENAMED_RUN));
    }
    for (program_token *t = tokens; t < tokens + count; t++)
        if (!token_is_code(t->kind)) g_hash_table_add(base->runs, GSIZE_TO_POINTER(t->label));
    g_free(code.at);
}

starter_code *starter_code_new(const akin_collection *collection) {
    size_t count;
    const akin_file *files = akin_collection_base(collection, &count);
    if (!count) return NULL;
    starter_code *base = g_new0(starter_code, 1);
    base->runs = g_hash_table_new(NULL, NULL);
    program_reader *reader = program_reader_new(NULL);
    for (size_t i = 0; i < count; i++) {
        program p;
        akin_submission alone = {.files = &files[i], .file_count = 1};
        program_read(&p, reader, &alone);
        if (p.tokens.count) add_file(base, p.tokens.at, p.tokens.count);
        program_clear(&p);
    }
    program_reader_free(reader);
    return base;
}

void starter_code_free(starter_code *base) {
    if (base) g_hash_table_unref(base->runs);
    g_free(base);
}

static void mark_runs(const starter_code *base, const token_row *code, size_t length) {
    for (size_t i = 0; i + length <= code->count; i++)
        if (g_hash_table_contains(base->runs, run_key(code->at + i, length)))
            for (size_t k = 0; k < length; k++) code->at[i + k]->in_base = true;
}

/* A run may reach by chance a few tokens into a statement of the student's, as any `def` does. */
static void give_back_scraps(program_token *tokens, size_t count, const char *text) {
    g_autofree bool *starts = g_new0(bool, count);
    find_statements(starts, tokens, count, text);
    for (size_t first = 0, end; first < count; first = end) {
        size_t own = 0, handed_out = 0;
        for (end = first; end < count && (end == first || !starts[end]); end++)
            if (token_is_code(tokens[end].kind) && !tokens[end].is_brace)
                ++*(tokens[end].in_base ? &handed_out : &own);
        for (size_t i = first; own && handed_out < EXACT_RUN && i < end; i++)
            tokens[i].in_base &= tokens[i].is_brace;
    }
}

void starter_code_mark(const starter_code *base, program_token *tokens, size_t count,
                       const char *text) {
    token_row code = code_of(tokens, count);
    for (size_t length = 1; length <= EXACT_RUN; length++)
        if (base->lengths[length]) mark_runs(base, &code, length);
    mark_runs(base, &code, RENAMED_RUN);
    give_back_scraps(tokens, count, text);
    for (program_token *t = tokens; t < tokens + count; t++)
        if (!token_is_code(t->kind))
            t->in_base = g_hash_table_contains(base->runs, GSIZE_TO_POINTER(t->label));
    g_free(code.at);
}
