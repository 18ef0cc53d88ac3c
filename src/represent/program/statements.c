/* In a file that ends its statements with semicolons, layout plays no part. In any other, a line's
 * end is a statement's wherever it can be. */
#include "represent/program/statements.h"

typedef struct {
    const char *text;
    bool has_semicolons;
    const program_token *first, *last; /* Of the statement so far. */
    unsigned tokens;
    int depth, tables; /* Its open brackets, and the braces among them. */
    bool is_over;
} scan;

static bool ends_blocks_with_semicolons(const program_token *tokens, size_t count,
                                        const char *text) {
    bool after_one = false;
    for (const program_token *t = tokens; t < tokens + count; t++) {
        if (after_one && t->is_brace && text[t->start] == '}') return true;
        if (token_is_code(t->kind)) after_one = token_among(t, text, ";");
    }
    return false;
}

static bool is_whole_head(const scan *s) {
    if (s->first->kind != TOKEN_KEYWORD) return false;
    if (token_among(s->last, s->text, ":")) return s->tokens <= 3; /* As in `case 1:`. */
    if (!token_among(s->last, s->text, ")")) return token_spells(s->first, s->text, "else");
    return token_spells(s->first, s->text, "if") || token_spells(s->first, s->text, "for") ||
           token_spells(s->first, s->text, "while");
}

static bool ends_before(const scan *s, const program_token *next) {
    if (s->is_over) return true;
    if (s->depth > 0 || token_among(next, s->text, ";")) return false;
    if (token_among(s->last, s->text, ";")) return true;
    if (s->has_semicolons) return is_whole_head(s);
    bool could_end = s->last->kind != TOKEN_SYMBOL || token_among(s->last, s->text, ")]}:") ||
                     token_spells(s->last, s->text, "++") || token_spells(s->last, s->text, "--");
    return could_end && (next->kind != TOKEN_SYMBOL || token_among(next, s->text, "([@*")) &&
           next->start > s->last->start &&
           memchr(s->text + s->last->start, '\n', next->start - s->last->start);
}

/* Whether a brace is that of a list or a map, not of a block. */
static bool is_of_table(const scan *s, const program_token *brace) {
    if (s->is_over) return false;
    if (s->text[brace->start] == '}') return s->tables > 0;
    return token_among(s->last, s->text, s->tables ? "=,([{:" : "=,([") ||
           token_spells(s->last, s->text, "return") ||
           (s->has_semicolons && token_among(s->last, s->text, "]"));
}

void find_statements(bool *starts, const program_token *tokens, size_t count, const char *text) {
    bool has_semicolons = ends_blocks_with_semicolons(tokens, count, text);
    scan s = {.is_over = true};
    for (const program_token *t = tokens; t < tokens + count; t++) {
        if (!token_is_code(t->kind)) continue;
        if (t->is_brace && !is_of_table(&s, t)) s.is_over = true;
        if (s.is_over && (t->is_brace || token_among(t, text, ");"))) continue;
        if (!t->is_brace && ends_before(&s, t)) {
            starts[t - tokens] = true;
            s = (scan){text, has_semicolons, .first = t};
        }
        int step = token_among(t, text, "([{") - token_among(t, text, ")]}");
        s.depth += step;
        s.tables += t->is_brace ? step : 0;
        s.last = t;
        s.tokens++;
    }
}

bool *statement_starts(const program *p) {
    bool *starts = g_new0(bool, p->tokens.count + 1);
    for (size_t f = 0; f < p->submission->file_count; f++) {
        uint32_t first = p->file_tokens[f], count = p->file_tokens[f + 1] - first;
        if (count)
            find_statements(starts + first, p->tokens.at + first, count,
                            p->submission->files[f].text);
    }
    starts[p->tokens.count] = true;
    return starts;
}
