#include "decide/gate/samples.h"

#include "base/label.h"
#include "shards/paging.h"
#include "syntax/lexer.h"

enum { RUN = 8, ONE_IN = 4 };

/* A name counts by where it first stands in the run. */
static uint64_t hash_run(const token *run) {
    uint64_t hash = 0;
    for (unsigned i = 0; i < RUN; i++) {
        uint32_t detail = 0;
        if (run[i].kind == TOKEN_KEYWORD || run[i].kind == TOKEN_SYMBOL ||
            run[i].kind == TOKEN_IMPORT)
            detail = run[i].label;
        while (run[i].kind == TOKEN_NAME && run[detail].label != run[i].label) detail++;
        hash = mix(hash, (uint64_t)run[i].kind << 32 | detail);
    }
    return hash;
}

/* Code that repeats a few runs may have no low hash, but it has a lowest. */
static bool is_taken(const uint64_t *hashes, size_t count, size_t index) {
    if (hashes[index] < UINT64_MAX / ONE_IN) return true;
    for (size_t i = index - MIN(index, RUN); i < MIN(index + RUN + 1, count); i++)
        if (hashes[i] < hashes[index]) return false;
    return true;
}

sample_list samples_of(const akin_file *file) {
    token_list tokens = {0};
    paging_touch(file->text, file->length);
    lex(&tokens, language_load(file->language), file->text);
    size_t count = 0;
    for (size_t i = 0; i < tokens.count; i++)
        if (tokens.at[i].kind != TOKEN_COMMENT) tokens.at[count++] = tokens.at[i];
    size_t runs = count < RUN ? 0 : count - RUN + 1;
    g_autofree uint64_t *hashes = g_new(uint64_t, runs);
    for (size_t i = 0; i < runs; i++) hashes[i] = hash_run(&tokens.at[i]);
    sample_list samples = {0};
    for (size_t i = 0; i < runs; i++)
        if (is_taken(hashes, runs, i))
            *list_push(&samples) = (sample){hashes[i] % (1 << 8 * SAMPLE_BYTES), tokens.at[i].start,
                                            .end = tokens.at[i + RUN - 1].end};
    g_free(tokens.at);
    return samples;
}
