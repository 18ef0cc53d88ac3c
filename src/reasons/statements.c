/* Statements are told by their tokens, so that this works without a grammar: one ends at a brace or
 * a semicolon, after the head of an `if` or a loop, or at a line's end where it can. */
#include "reasons/statements.h"

#include <string.h>

/* Past this many pairs of statements, only the equal ends of a passage are lined up. */
enum { MOST_CELLS = 1 << 22 };

static bool is_one_of(const program *p, uint32_t i, const char *symbols) {
    return p->tokens.at[i].kind == TOKEN_SYMBOL && strchr(symbols, *program_text_of(p, i));
}

static bool ends_before(const program *p, const statement *s, uint32_t next) {
    const program_token *last = &p->tokens.at[s->span.last], *t = &p->tokens.at[next];
    if (is_one_of(p, s->span.last, ";")) return true;
    if (t->kind == TOKEN_SYMBOL) return false;
    if (is_one_of(p, s->span.last, ")") && p->tokens.at[s->span.first].kind == TOKEN_KEYWORD)
        return true;
    bool could_end = last->kind != TOKEN_SYMBOL || is_one_of(p, s->span.last, ")]:");
    return could_end && t->start > last->start &&
           memchr(program_text_of(p, s->span.last), '\n', t->start - last->start);
}

static bool shares_a_line(const program *p, uint32_t first) {
    const program_token *t = &p->tokens.at[first];
    return program_file_of(p, first) == program_file_of(p, first + 1) && t[1].start >= t->start &&
           !memchr(program_text_of(p, first), '\n', t[1].start - t->start);
}

/* A match may start or end within a statement. */
static token_span whole_lines(const program *p, token_span span) {
    enum { MOST_TOKENS = 40 };
    for (int n = 0; n < MOST_TOKENS && span.first && shares_a_line(p, span.first - 1); n++)
        span.first--;
    for (int n = 0;
         n < MOST_TOKENS && span.last + 1 < p->tokens.count && shares_a_line(p, span.last); n++)
        span.last++;
    return span;
}

static void split(statement_list *out, const program *p, token_span span) {
    span = whole_lines(p, span);
    statement *s = NULL;
    int depth = 0;
    for (uint32_t i = span.first; i <= span.last; i++) {
        const program_token *t = &p->tokens.at[i];
        if (t->is_brace || t->in_base) s = NULL;
        if (!is_in_statement(t)) continue;
        if (!s || (depth <= 0 && ends_before(p, s, i))) {
            *(s = list_push(out)) = (statement){{i, i}, .partner = UNPAIRED};
            depth = 0;
        }
        depth += is_one_of(p, i, "([") - is_one_of(p, i, ")]");
        s->span.last = i;
        s->shape = mix(s->shape, token_blind(t));
        s->text = mix(s->text, t->label);
        s->tokens++;
        s->is_whole = !depth && !is_one_of(p, s->span.first, ".,)]=%/<>|&");
    }
}

static unsigned gain(const statement *a, const statement *b) {
    return a->shape != b->shape ? 0 : a->tokens * (a->text == b->text ? 3 : 2);
}

static void join(statement_list lists[2], size_t a, size_t b) {
    lists[0].at[a].partner = b;
    lists[1].at[b].partner = a;
}

static void join_most(statement_list lists[2], size_t a, size_t a_end, size_t b, size_t b_end) {
    size_t rows = a_end - a + 1, stride = b_end - b + 1;
    if (rows * stride > MOST_CELLS) {
        for (; a < a_end && b < b_end && gain(&lists[0].at[a], &lists[1].at[b]); a++, b++)
            join(lists, a, b);
        while (a < a_end-- && b < b_end-- && gain(&lists[0].at[a_end], &lists[1].at[b_end]))
            join(lists, a_end, b_end);
        return;
    }
    const statement *x = lists[0].at + a, *y = lists[1].at + b;
    /* best[i * stride + k] is the most that the statements from i and from k onwards can gain. */
    g_autofree unsigned *best = g_new0(unsigned, rows *stride);
    for (size_t i = rows - 1; i--;) {
        for (size_t k = stride - 1; k--;) {
            unsigned *here = &best[i * stride + k];
            *here = MAX(here[stride + 1] + gain(&x[i], &y[k]), MAX(here[1], here[stride]));
        }
    }
    for (size_t i = 0, k = 0; i + 1 < rows && k + 1 < stride;) {
        const unsigned *here = &best[i * stride + k];
        if (gain(&x[i], &y[k]) && *here == here[stride + 1] + gain(&x[i], &y[k]))
            join(lists, a + i++, b + k++);
        else if (*here == here[stride])
            i++;
        else
            k++;
    }
}

static void number_gaps(statement_list *list, size_t from, int side) {
    for (size_t i = from, previous = SIZE_MAX; i < list->count; i++) {
        if (list->at[i].partner == UNPAIRED) continue;
        for (size_t k = previous + 1; k && k < i; k++)
            list->at[k].gap = side ? list->at[i].partner : i;
        previous = i;
    }
}

void line_up_statements(statement_list lists[2], const program *const sides[2], const passage *p) {
    size_t a = lists[0].count, b = lists[1].count;
    split(&lists[0], sides[0], p->side[0]);
    split(&lists[1], sides[1], p->side[1]);
    join_most(lists, a, lists[0].count, b, lists[1].count);
    number_gaps(&lists[0], a, 0);
    number_gaps(&lists[1], b, 1);
}
