#include "syntax/syntax.h"

#include "syntax/budget.h"
#include "syntax/build.h"
#include "syntax/macros.h"
#include "syntax/rewrite.h"

enum { MOST_TOKENS_PER_NODE = 6 };

struct syntax_reader {
    TSParser *parser;
    token_list tokens;
    LIST(uint32_t) offsets;
    GString *rewritten;
    GStringChunk *texts;
    bool abridges;
};

syntax_reader *syntax_reader_new(void) {
    syntax_reader *reader = g_new0(syntax_reader, 1);
    reader->parser = ts_parser_new();
    reader->rewritten = g_string_new(NULL);
    reader->texts = g_string_chunk_new(256);
    return reader;
}

syntax_reader *syntax_reader_new_abridging(void) {
    syntax_reader *reader = syntax_reader_new();
    reader->abridges = true;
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

/* Code that is cut short, or lacks a closing brace, gets a second try with its brackets closed. */
static TSTree *parse_and_mend(syntax_reader *reader, builder *b, size_t length) {
    TSTree *tree = parse_within_budget(reader->parser, b->lang->grammar, b->text, length);
    if (!tree || !ts_node_has_error(ts_tree_root_node(tree))) return tree;
    GString *mended = reader->rewritten;
    if (b->text != mended->str) g_string_append_len(mended, b->text, (gssize)length);
    bool longer = close_brackets(mended, b->tokens);
    b->text = mended->str;
    TSTree *second =
        longer ? parse_within_budget(reader->parser, b->lang->grammar, mended->str, mended->len)
               : NULL;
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
    if ((reader->abridges &&
         abridge_for_grammar(reader->rewritten, reader->offsets.at, tokens, file)) ||
        rewrite_for_grammar(reader->rewritten, reader->offsets.at, tokens, file)) {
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
