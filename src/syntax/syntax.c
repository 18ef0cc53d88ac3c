#include "syntax/syntax.h"

#include "syntax/budget.h"
#include "syntax/macros.h"
#include "syntax/rewrite.h"
#include "syntax/salvage.h"

/* The files of a program share their steps, so that many bad ones cost little more than one. A file
 * adds STEPS_PER_TOKEN if it is parsed, and one if not. While the program is in debt, none is. */
enum { PROGRAM_STEPS = 2000000, STEPS_PER_TOKEN = 16, SALVAGE_STEPS = 300000 };

struct syntax_reader {
    TSParser *parser;
    token_list tokens;
    LIST(uint32_t) offsets;
    GString *rewritten;
    GStringChunk *texts;
    int64_t steps; /* That the program has left. */
    uint64_t salvage_steps;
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
static TSTree *parse_and_mend(syntax_reader *reader, builder *b, size_t length, uint64_t *steps) {
    const TSLanguage *grammar = b->lang->grammar;
    TSTree *tree = parse_within_budget(reader->parser, grammar, b->text, length, steps);
    if (!tree || !ts_node_has_error(ts_tree_root_node(tree))) return tree;
    GString *mended = reader->rewritten;
    if (b->text != mended->str) g_string_append_len(mended, b->text, (gssize)length);
    bool longer = close_brackets(mended, b->tokens);
    b->text = mended->str;
    TSTree *second =
        longer ? parse_within_budget(reader->parser, grammar, mended->str, mended->len, steps)
               : NULL;
    if (!second) return tree;
    ts_tree_delete(tree);
    return second;
}

/* Unlike a header with one odd line, whose declarations leave few nodes too. */
static bool is_mostly_error(const TSTree *parsed, size_t length) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(parsed));
    size_t skipped = 0;
    for (bool more = ts_tree_cursor_goto_first_child(&cursor); more;
         more = ts_tree_cursor_goto_next_sibling(&cursor)) {
        TSNode n = ts_tree_cursor_current_node(&cursor);
        if (ts_node_is_error(n)) skipped += ts_node_end_byte(n) - ts_node_start_byte(n);
    }
    ts_tree_cursor_delete(&cursor);
    return ts_node_is_error(ts_tree_root_node(parsed)) || 2 * skipped > length;
}

static void build_tree(syntax *out, syntax_reader *reader, builder *b, size_t length) {
    int64_t tokens = (int64_t)b->tokens->count;
    uint64_t steps = reader->steps + STEPS_PER_TOKEN * tokens;
    bool is_tried = reader->steps >= 0 && fits_a_parser(b->tokens);
    TSTree *parsed = is_tried ? parse_and_mend(reader, b, length, &steps) : NULL;
    reader->steps = (int64_t)steps - (parsed ? 0 : (STEPS_PER_TOKEN - 1) * tokens);
    out->tree = tree_if_sound(b, parsed);
    out->over_budget = !parsed || (!out->tree && b->tokens->count > LEAST_SALVAGED &&
                                   is_mostly_error(parsed, length));
    ts_tree_delete(parsed);
    if (out->over_budget)
        out->tree = salvage_tree(b, reader->parser, length, &reader->salvage_steps);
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

    if (!first_token) {
        reader->steps = PROGRAM_STEPS;
        reader->salvage_steps = SALVAGE_STEPS;
    }
    syntax result = {.tokens = tokens->at, .token_count = tokens->count};
    if (lang->grammar && tokens->count) build_tree(&result, reader, &b, length);
    if (!result.tree) result.tree = tree_from_tokens(&b);
    return result;
}
