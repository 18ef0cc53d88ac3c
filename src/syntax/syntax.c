#include "syntax/syntax.h"

#include "syntax/build.h"
#include "syntax/macros.h"
#include "syntax/rewrite.h"

/* A parse may take STEPS_AT_LEAST steps, and STEPS_PER_BYTE more for each byte that it has got
 * through. A step is one parser operation or the reading of CHUNK_BYTES, which counts the lexers
 * that scan the same text again and again. Sound code takes less than one step a byte. */
enum { STEPS_AT_LEAST = 50000, STEPS_PER_BYTE = 8, CHUNK_BYTES = 256, CHUNK_STEPS = 4 };
enum { OPERATIONS_PER_CALLBACK = 100 }; /* Fixed in tree-sitter's parser.c. */
enum { MOST_TOKENS_PER_NODE = 6 };

struct syntax_reader {
    TSParser *parser;
    token_list tokens;
    LIST(uint32_t) offsets;
    GString *rewritten;
    GStringChunk *texts;
};

typedef struct {
    const char *text;
    size_t length;
    uint64_t steps, allowed;
} parse_job;

syntax_reader *syntax_reader_new(void) {
    syntax_reader *reader = g_new0(syntax_reader, 1);
    reader->parser = ts_parser_new();
    reader->rewritten = g_string_new(NULL);
    reader->texts = g_string_chunk_new(256);
    return reader;
}

void syntax_reader_free(syntax_reader *reader) {
    ts_parser_delete(reader->parser);
    g_free(reader->tokens.at);
    g_free(reader->offsets.at);
    g_string_free(reader->rewritten, true);
    g_string_chunk_free(reader->texts);
    g_free(reader);
}

static const char *read_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
    (void)point;
    parse_job *job = payload;
    job->steps += CHUNK_STEPS;
    *length = offset < job->length ? MIN(job->length - offset, CHUNK_BYTES) : 0;
    return job->text + MIN(offset, job->length);
}

static bool is_over_budget(TSParseState *state) {
    parse_job *job = state->payload;
    uint64_t allowed = STEPS_AT_LEAST + (uint64_t)STEPS_PER_BYTE * state->current_byte_offset;
    job->allowed = MAX(job->allowed, allowed);
    job->steps += OPERATIONS_PER_CALLBACK;
    return job->steps > job->allowed;
}

/* NULL if it passes the budget. */
static TSTree *parse(TSParser *parser, const language *lang, const char *text, size_t length) {
    if (ts_parser_language(parser) != lang->grammar) ts_parser_set_language(parser, lang->grammar);
    parse_job job = {.text = text, .length = length};
    TSInput input = {.payload = &job, .read = read_chunk, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.payload = &job, .progress_callback = is_over_budget};
    TSTree *tree = ts_parser_parse_with_options(parser, NULL, input, options);
    if (!tree) ts_parser_reset(parser);
    return tree;
}

/* Code that is cut short, or lacks a closing brace, gets a second try with its brackets closed. */
static TSTree *parse_and_mend(syntax_reader *reader, builder *b, size_t length) {
    TSTree *tree = parse(reader->parser, b->lang, b->text, length);
    if (!tree || !ts_node_has_error(ts_tree_root_node(tree))) return tree;
    GString *mended = reader->rewritten;
    if (b->text != mended->str) g_string_append_len(mended, b->text, (gssize)length);
    bool longer = close_brackets(mended, b->tokens);
    b->text = mended->str;
    TSTree *second = longer ? parse(reader->parser, b->lang, mended->str, mended->len) : NULL;
    if (!second) return tree;
    ts_tree_delete(tree);
    return second;
}

/* A grammar may skip nearly all of a text that it cannot read. The tokens then say more. */
static node *build_tree(builder *b, const TSTree *tree) {
    if (!tree) return tree_from_tokens(b);
    node *built = tree_from_grammar(b, tree);
    if (!ts_node_has_error(ts_tree_root_node(tree))) return built;
    int code = 0;
    for (size_t i = 0; i < b->tokens->count; i++) code += token_is_code(b->tokens->at[i].kind);
    return node_fits(built, code / MOST_TOKENS_PER_NODE) ? tree_from_tokens(b) : built;
}

syntax syntax_read(syntax_reader *reader, const akin_file *file, pool *nodes,
                   uint32_t first_token) {
    const language *lang = language_load(file->language);
    token_list *tokens = &reader->tokens;
    tokens->count = 0;
    g_string_chunk_clear(reader->texts);
    lex(tokens, lang, file->text);
    if (lang->has_macros) expand_macros(tokens, lang, reader->texts);
    mark_imports(tokens, lang);

    list_reserve(&reader->offsets, tokens->count);
    builder b = {lang, nodes, tokens, first_token, file->text, .offsets = reader->offsets.at};
    size_t length = file->length;
    if (rewrite_for_grammar(reader->rewritten, reader->offsets.at, tokens, file)) {
        b.text = reader->rewritten->str;
        length = reader->rewritten->len;
    }

    TSTree *tree = lang->grammar && tokens->count ? parse_and_mend(reader, &b, length) : NULL;
    syntax result = {
        .tokens = tokens->at,
        .token_count = tokens->count,
        .tree = build_tree(&b, tree),
        .over_budget = lang->grammar && tokens->count && !tree,
    };
    ts_tree_delete(tree);
    return result;
}
