#include "explain/reasons/statements.h"

/* Past this many pairs of statements, only the equal ends of a passage are lined up. */
enum { MOST_CELLS = 1 << 22 };

static bool ends_a_statement(const program *p, const bool *starts, uint32_t i) {
    while (!starts[++i])
        if (is_in_statement(&p->tokens.at[i])) return false;
    return true;
}

static void split(statement_list *out, const program *p, const bool *starts, token_span span,
                  uint32_t run) {
    statement *s = NULL;
    for (uint32_t i = span.first; i <= span.last; i++) {
        const program_token *t = &p->tokens.at[i];
        if (starts[i]) s = NULL;
        if (!is_in_statement(t)) continue;
        if (!s)
            *(s = list_push(out)) =
                (statement){{i, i}, .is_whole = starts[i], .run = run, .partner = UNPAIRED};
        s->span.last = i;
        s->shape = mix(s->shape, token_blind(t));
        s->text = mix(s->text, t->label);
        s->tokens++;
    }
    if (s) s->is_whole &= ends_a_statement(p, starts, span.last);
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
        for (; a < lists[0].count; a++) lists[0].at[a].is_whole = false;
        for (; b < lists[1].count; b++) lists[1].at[b].is_whole = false;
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

void line_up_statements(statement_list lists[2], const program *const sides[2],
                        bool *const starts[2], const passage *p) {
    size_t a = lists[0].count, b = lists[1].count;
    for (int s = 0; s < 2; s++) split(&lists[s], sides[s], starts[s], p->side[s], a);
    join_most(lists, a, lists[0].count, b, lists[1].count);
    number_gaps(&lists[0], a, 0);
    number_gaps(&lists[1], b, 1);
}
