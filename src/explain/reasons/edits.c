/* How the two sides of the matched passages differ. Nothing here says which side came first. */
#include "base/order.h"
#include "explain/reasons/reasons.h"
#include "explain/reasons/statements.h"
#include "represent/program/statements.h"

enum { MOST_TOLD = 3, LEAST_TOKENS = 3 };

/* Two names in the same place of two statements. */
typedef struct {
    uint32_t labels[2], tokens[2], uses;
} counterpart;

typedef LIST(counterpart) counterpart_list;

static void add_counterparts(counterpart_list *out, const draft_case *d, token_span a,
                             token_span b) {
    const program_token *x = d->sides[0]->tokens.at, *y = d->sides[1]->tokens.at;
    for (uint32_t i = a.first, k = b.first; i <= a.last; i++) {
        if (!is_in_statement(&x[i])) continue;
        while (k < b.last && !is_in_statement(&y[k])) k++;
        if (x[i].kind == TOKEN_NAME)
            *list_push(out) = (counterpart){{x[i].label, y[k].label}, {i, k}, 1};
        k += k < b.last;
    }
}

static int by_labels(const void *left, const void *right) {
    const counterpart *a = left, *b = right;
    int order = ORDER(a->labels[0], b->labels[0]) ?: ORDER(a->labels[1], b->labels[1]);
    return order ?: ORDER(a->tokens[0], b->tokens[0]);
}

static int most_used_first(const void *left, const void *right) {
    const counterpart *a = left, *b = right;
    return ORDER(b->uses, a->uses) ?: ORDER(a->tokens[0], b->tokens[0]);
}

static void add_up(counterpart_list *list) {
    list_sort(list, by_labels);
    size_t kept = 1;
    for (const counterpart *c = list->at + 1; c < list->at + list->count; c++) {
        counterpart *last = &list->at[kept - 1];
        if (c->labels[0] == last->labels[0] && c->labels[1] == last->labels[1])
            last->uses++;
        else
            list->at[kept++] = *c;
    }
    list->count = kept;
    list_sort(list, most_used_first);
}

static const char *name_of(draft_case *d, int side, uint32_t index) {
    const program_token *t = &d->sides[side]->tokens.at[index];
    return g_string_chunk_insert_len(d->strings, program_text_of(d->sides[side], index),
                                     t->end - t->start);
}

/* What stands for a name on the other side. Each maps a side's labels to the other's. */
typedef struct {
    GHashTable *of[2];
} counterparts;

/* A renaming is a chosen name's most used counterpart, seen at least twice. */
static void add_renamings(draft_case *d, const statement_list lists[2], counterparts names) {
    counterpart_list found = {0};
    for (size_t i = 0; i < lists[0].count; i++) {
        const statement *s = &lists[0].at[i];
        if (s->partner != UNPAIRED)
            add_counterparts(&found, d, s->span, lists[1].at[s->partner].span);
    }
    if (!found.count) return;
    add_up(&found);
    const counterpart *first = NULL;
    for (const counterpart *c = found.at; c < found.at + found.count; c++) {
        bool is_best = true;
        for (int s = 0; s < 2; s++) {
            void *label = GUINT_TO_POINTER(c->labels[s]);
            if (g_hash_table_contains(names.of[s], label))
                is_best = false;
            else
                g_hash_table_insert(names.of[s], label, GUINT_TO_POINTER(c->labels[!s]));
        }
        if (!is_best || c->uses < 2 || c->labels[0] == c->labels[1] ||
            origin_of(d, 0, c->tokens[0]) == NAME_OF_LIBRARY ||
            origin_of(d, 1, c->tokens[1]) == NAME_OF_LIBRARY)
            continue;
        *list_push(&d->renamings) =
            (akin_renaming){name_of(d, 0, c->tokens[0]), name_of(d, 1, c->tokens[1]), c->uses};
        if (!first) first = c;
    }
    if (first) {
        token_span a = {first->tokens[0], first->tokens[0]},
                   b = {first->tokens[1], first->tokens[1]};
        size_t count = d->renamings.count;
        add_reason(d, AKIN_REASON_RENAMED, &a, &b,
                   "In the matched code, %zu name%s: where A has %s, B has %s, in %u places.",
                   count, count == 1 ? " differs" : "s differ", quoted_tokens(d, 0, a),
                   quoted_tokens(d, 1, b), first->uses);
    }
    g_free(found.at);
}

static bool is_worth_telling(const statement *s) {
    return s->is_whole && s->tokens >= LEAST_TOKENS;
}

static uint64_t text_as_in_b(const program *a, token_span span, GHashTable *in_b) {
    uint64_t text = 0;
    for (const program_token *t = &a->tokens.at[span.first]; t <= &a->tokens.at[span.last]; t++) {
        uint32_t renamed = GPOINTER_TO_UINT(g_hash_table_lookup(in_b, GUINT_TO_POINTER(t->label)));
        if (is_in_statement(t)) text = mix(text, renamed ? renamed : t->label);
    }
    return text;
}

/* From a text to the one statement that has it, or to NULL if several do. */
static GHashTable *by_text(const statement_list *list) {
    GHashTable *table = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (statement *s = list->at; s < list->at + list->count; s++)
        g_hash_table_insert(table, &s->text, g_hash_table_contains(table, &s->text) ? NULL : s);
    return table;
}

/* Pairs the statements that are left over on both sides, and are equal but for the renamings. Two
 * at the ends of different runs may be in the same place. */
static void add_moved_statements(draft_case *d, statement_list lists[2], counterparts names) {
    g_autoptr(GHashTable) in_a = by_text(&lists[0]), in_b = by_text(&lists[1]);
    for (size_t i = 0, told = 0; i < lists[0].count; i++) {
        statement *a = &lists[0].at[i];
        if (a->partner != UNPAIRED || !g_hash_table_lookup(in_a, &a->text)) continue;
        uint64_t text = text_as_in_b(d->sides[0], a->span, names.of[0]);
        statement *b = g_hash_table_lookup(in_b, &text);
        if (!b || b->partner != UNPAIRED) continue;
        a->partner = b - lists[1].at;
        b->partner = i;
        if (is_worth_telling(a) && b->is_whole && (a->run == b->run || a->gap || b->gap) &&
            told++ < MOST_TOLD)
            add_reason(d, AKIN_REASON_MOVED, &a->span, &b->span,
                       "The statement %s of A stands in another place in B.",
                       quoted_tokens(d, 0, a->span));
    }
}

/* The labels of a program, and the shapes of its statements that have no partner. */
static GHashTable *stock_of(const program *p, const statement_list *list) {
    GHashTable *stock = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < p->tokens.count; i++)
        g_hash_table_add(stock, GUINT_TO_POINTER(p->tokens.at[i].label));
    for (const statement *s = list->at; s < list->at + list->count; s++)
        if (s->partner == UNPAIRED) g_hash_table_add(stock, GSIZE_TO_POINTER(s->shape));
    return stock;
}

/* One that is made of what the other side has too may stand there in another form. */
static bool is_new(const program *p, const statement *s, GHashTable *stock, GHashTable *names) {
    if (g_hash_table_contains(stock, GSIZE_TO_POINTER(s->shape))) return false;
    for (const program_token *t = &p->tokens.at[s->span.first]; t <= &p->tokens.at[s->span.last];
         t++) {
        void *label = GUINT_TO_POINTER(t->label);
        if ((t->kind == TOKEN_NAME || t->kind == TOKEN_STRING) &&
            !g_hash_table_contains(stock, label) && !g_hash_table_contains(names, label))
            return true;
    }
    return false;
}

/* A statement that has another in its place was changed, not inserted. */
static void add_extras(draft_case *d, const statement_list lists[2], int side, counterparts names) {
    const statement_list *list = &lists[side], *other = &lists[!side];
    g_autofree bool *is_filled = g_new0(bool, lists[0].count + 1);
    for (size_t i = 0; i < other->count; i++)
        is_filled[other->at[i].gap] |= other->at[i].partner == UNPAIRED;
    g_autoptr(GHashTable) stock = NULL;
    const statement *first = NULL;
    size_t count = 0;
    for (const statement *s = list->at; s < list->at + list->count; s++) {
        if (!s->gap || is_filled[s->gap] || s->partner != UNPAIRED || !is_worth_telling(s))
            continue;
        if (!stock) stock = stock_of(d->sides[!side], other);
        if (is_new(d->sides[side], s, stock, names.of[side]) && !count++) first = s;
    }
    if (!first) return;
    add_reason(d, AKIN_REASON_INSERTED, side ? NULL : &first->span, side ? &first->span : NULL,
               "Amid the matched code, %c has %zu statement%s that %c lacks there%s %s.",
               "AB"[side], count, count == 1 ? "" : "s", "BA"[side], count == 1 ? ":" : ", such as",
               quoted_tokens(d, side, first->span));
}

/* The matches are in A's order, so each step back in B is a change of places. */
static void add_moved_passages(draft_case *d) {
    const akin_evidence *e = d->made.evidence;
    for (size_t i = 1, told = 0; i < e->match_count && told < MOST_TOLD; i++) {
        const akin_match *m = &e->matches[i], *before = m - 1;
        if (m->a.file != before->a.file || m->b.file != before->b.file ||
            m->b.start > before->b.start || !is_telling(d, i) || !is_telling(d, i - 1))
            continue;
        add_reason(d, AKIN_REASON_MOVED, &d->passages[i].side[0], &d->passages[i].side[1],
                   "Two passages stand in opposite order: match %zu follows match %zu in A, and "
                   "comes before it in B.",
                   i + 1, i);
        told++;
    }
}

/* An edit may be what parts two matches. */
static bool follows_closely(const draft_case *d, size_t match) {
    enum { LONGEST_GAP = 40 };
    const akin_match *m = &d->made.evidence->matches[match];
    for (int s = 0; s < 2; s++) {
        token_span before = d->passages[match - 1].side[s], here = d->passages[match].side[s];
        if (here.first <= before.last || here.first > before.last + LONGEST_GAP) return false;
        for (uint32_t i = before.last + 1; i < here.first; i++)
            if (d->match_of[s][i]) return false;
    }
    return m->a.file == m[-1].a.file && m->b.file == m[-1].b.file;
}

void add_edits(draft_case *d) {
    statement_list lists[2] = {0};
    bool *const starts[2] = {statement_starts(d->sides[0]), statement_starts(d->sides[1])};
    for (size_t i = 0, count = d->made.evidence->match_count; i < count;) {
        passage run = d->passages[i];
        while (++i < count && follows_closely(d, i))
            for (int s = 0; s < 2; s++) run.side[s].last = d->passages[i].side[s].last;
        line_up_statements(lists, d->sides, starts, &run);
    }
    counterparts names = {{g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)}};
    add_renamings(d, lists, names);
    add_moved_passages(d);
    add_moved_statements(d, lists, names);
    for (int s = 0; s < 2; s++) add_extras(d, lists, s, names);
    for (int s = 0; s < 2; s++) {
        g_hash_table_unref(names.of[s]);
        g_free(lists[s].at);
        g_free(starts[s]);
    }
}
