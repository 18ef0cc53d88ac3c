#include "explain/reasons/case.h"

#include "base/holders.h"
#include "base/order.h"
#include "explain/evidence/tiles.h"
#include "explain/reasons/reasons.h"

enum { MOST_PASSAGES = 3, LEAST_SAMPLE = 5 };

static uint32_t *matches_by_token(const draft_case *d, int side) {
    uint32_t *match_of = g_new0(uint32_t, d->sides[side]->tokens.count);
    for (uint32_t m = 0; m < d->made.evidence->match_count; m++)
        for (uint32_t i = d->passages[m].side[side].first; i <= d->passages[m].side[side].last; i++)
            match_of[i] = m + 1;
    return match_of;
}

/* Whoever has a passage has each window that its two sides share, so the count of any window errs
 * towards more holders. So does taking the greater of the two readings. The middle count also holds
 * for those who have the passage with a few edits, and is given unless it would make a rare passage
 * of usual parts look common. */
static void count_others(draft_case *d, reading_kind kind) {
    const uint32_t *match_of = d->match_of[0];
    size_t count = d->made.evidence->match_count;
    LIST(uint32_t) *counts = g_malloc0_n(count, sizeof *counts);
    reading a = reading_of(d->sides[0], kind), b = reading_of(d->sides[1], kind);
    holder_count in_b = {0};
    holders_add(&in_b, 0, b.windows, b.window_count);
    for (size_t i = 0; i < a.window_count; i++) {
        uint32_t m = match_of[a.items.at[i].token];
        if (m && m == match_of[a.items.at[i + a.width - 1].token] &&
            holders_with(&in_b, a.windows[i]))
            *list_push(&counts[m - 1]) = background_others(d->class, a.windows[i]);
    }
    for (size_t m = 0; m < count; m++) {
        if (!counts[m].count) continue;
        list_sort(&counts[m], by_value);
        d->usual[m] = MAX(d->usual[m], counts[m].at[counts[m].count / 2]);
        d->fewest[m] = MAX(d->fewest[m], counts[m].at[counts[m].count / 20]);
        d->others[m] = d->usual[m] > 2 * d->fewest[m] + 2 ? d->fewest[m] : d->usual[m];
        g_free(counts[m].at);
    }
    g_free(counts);
    holders_clear(&in_b);
    reading_clear(&a);
    reading_clear(&b);
}

static int most_telling_first(const void *a, const void *b, void *context) {
    const draft_case *d = context;
    double worth[2];
    for (int i = 0; i < 2; i++) {
        uint32_t m = *(const uint32_t *)(i ? b : a);
        const akin_match *match = &d->made.evidence->matches[m];
        worth[i] = MIN(match->a_tokens, match->b_tokens) / (d->others[m] + 1.0);
    }
    return ORDER(worth[1], worth[0]);
}

bool is_telling(const draft_case *d, size_t match) {
    return d->others[match] != AKIN_UNCOUNTED &&
           d->fewest[match] <= 1 + background_people(d->class) / 10;
}

/* A sentence after a space, or nothing. */
static char *rarity_of(draft_case *d, uint32_t m) {
    uint32_t people = background_people(d->class), others = d->others[m];
    if (people <= 2 || others == AKIN_UNCOUNTED) return g_strdup("");
    const char *bound = others && people > 3 ? "At most " : "", *have = others_have(d, others);
    if (others < d->usual[m])
        return g_strdup_printf(" %s%s all of it, though parts of it are in the work of %u.", bound,
                               have, d->usual[m]);
    return g_strdup_printf(" %s%s it%s.", bound, have, others ? "" : ", even under other names");
}

static void add_passages(draft_case *d) {
    const akin_evidence *e = d->made.evidence;
    g_autofree uint32_t *order = indices_new(e->match_count);
    g_qsort_with_data(order, (int)e->match_count, sizeof *order, most_telling_first, d);
    for (size_t i = 0; i < MIN(e->match_count, MOST_PASSAGES); i++) {
        uint32_t m = order[i];
        if (i && !is_telling(d, m)) continue;
        const akin_match *match = &e->matches[m];
        uint32_t lines = MIN(match->a.last_line - match->a.first_line,
                             match->b.last_line - match->b.first_line) +
                         1;
        g_autofree char *rarity = rarity_of(d, m);
        add_reason(d, AKIN_REASON_PASSAGE, &d->passages[m].side[0], &d->passages[m].side[1],
                   "Match %u is a passage of %u line%s (%u tokens).%s", m + 1, lines,
                   lines == 1 ? "" : "s", MIN(match->a_tokens, match->b_tokens), rarity);
    }
}

static void add_class(draft_case *d) {
    usual_share usual = background_share(d->class, d->sides[0]->families[0], d->shows_common);
    if (usual.pairs < LEAST_SAMPLE) return;
    add_reason(
        d, AKIN_REASON_CLASS, NULL, NULL,
        "%u%% of this pair's code is matched. Of %u sampled pairs that are not flagged, half "
        "have at most %u%%, and nine in ten at most %u%%.",
        matched_percent(d->made.evidence), usual.pairs, usual.median, usual.ninth_decile);
}

static uint32_t tokens_of_file(const program *p, const akin_file *file) {
    const uint32_t *first = &p->file_tokens[file - p->submission->files];
    return tokens_in_span(p, (token_span){first[0], first[1] - 1});
}

static int by_files(const void *left, const void *right) {
    const akin_file_pair *x = left, *y = right;
    return ORDER(x->a, y->a) ?: ORDER(x->b, y->b);
}

static int most_matched_first(const void *left, const void *right) {
    const akin_file_pair *x = left, *y = right;
    uint32_t a = x->a_matched + x->b_matched, b = y->a_matched + y->b_matched;
    return ORDER(b, a) ?: by_files(x, y);
}

static void pair_files(draft_case *d) {
    const akin_evidence *e = d->made.evidence;
    for (const akin_match *m = e->matches; m < e->matches + e->match_count; m++)
        *list_push(&d->files) =
            (akin_file_pair){m->a.file, m->b.file, m->a_tokens, .b_matched = m->b_tokens};
    list_sort(&d->files, by_files);
    akin_file_pair *last = d->files.at;
    for (const akin_file_pair *f = last + 1; f < d->files.at + d->files.count; f++) {
        if (by_files(f, last)) {
            *++last = *f;
        } else {
            last->a_matched += f->a_matched;
            last->b_matched += f->b_matched;
        }
    }
    d->files.count = last + 1 - d->files.at;
    for (akin_file_pair *f = d->files.at; f <= last; f++) {
        f->a_tokens = tokens_of_file(d->sides[0], f->a);
        f->b_tokens = tokens_of_file(d->sides[1], f->b);
        f->score = (float)(f->a_matched + f->b_matched) / (float)(f->a_tokens + f->b_tokens);
    }
    list_sort(&d->files, most_matched_first);
}

static void place_matches(draft_case *d) {
    const akin_evidence *e = d->made.evidence;
    d->passages = g_new(passage, e->match_count);
    d->usual = g_new0(uint32_t, e->match_count);
    d->fewest = g_new0(uint32_t, e->match_count);
    for (size_t m = 0; m < e->match_count; m++)
        d->passages[m] = (passage){{span_of_region(d->sides[0], &e->matches[m].a),
                                    span_of_region(d->sides[1], &e->matches[m].b)},
                                   0};
    for (int s = 0; s < 2; s++) d->match_of[s] = matches_by_token(d, s);
    for (reading_kind kind = 0; kind < READING_COUNT; kind++) count_others(d, kind);
}

/* `equals` counts the two themselves. */
static void add_equality(draft_case *d, uint32_t equals) {
    g_autofree char *more = equals > 2
                                ? g_strdup_printf(" %u more submission%s that close to them.",
                                                  equals - 2, equals == 3 ? " is" : "s are")
                                : g_strdup(background_people(d->class) > 2
                                               ? " No other submission is that close to them."
                                               : "");
    add_reason(d, AKIN_REASON_EQUAL, NULL, NULL,
               "The two differ in nothing but names, layout and comments, if at all.%s", more);
}

/* `equals` is 0 unless the two are. */
static void add_reasons(draft_case *d, uint32_t equals) {
    const akin_evidence *e = d->made.evidence;
    bool has_passages = e->match_count && !e->matches->kind;
    if (equals)
        add_equality(d, equals);
    else if (d->shows_common)
        add_reason(d, AKIN_REASON_CLASS, NULL, NULL, "%s",
                   has_passages
                       ? "Each passage that the two share is common in this class, so none is "
                         "evidence by itself."
                       : "The two share no passage: the score rests on smaller likenesses.");
    if (has_passages) {
        place_matches(d);
        add_passages(d);
        pair_files(d);
    }
    add_look_alikes(d);
    add_quirks(d);
    if (!has_passages) return;
    add_edits(d);
    add_class(d);
}

static void end_draft(draft_case *d) {
    g_free(d->passages);
    g_free(d->usual);
    g_free(d->fewest);
    for (int s = 0; s < 2; s++) {
        g_free(d->match_of[s]);
        g_clear_pointer(&d->origins[s], g_hash_table_unref);
    }
}

akin_case *case_new(const case_facts *facts) {
    draft_case *d = g_new(draft_case, 1);
    *d = (draft_case){.made.evidence = facts->evidence,
                      .others = g_new(uint32_t, facts->evidence->match_count),
                      .strings = g_string_chunk_new(1024),
                      .class = facts->class,
                      .sides = {facts->sides[0], facts->sides[1]},
                      .shows_common = facts->shows_common};
    for (size_t m = 0; m < facts->evidence->match_count; m++) d->others[m] = AKIN_UNCOUNTED;
    if (d->class) add_reasons(d, facts->equals);
    end_draft(d);
    d->made = (akin_case){d->made.evidence, d->others,          d->reasons.at, d->reasons.count,
                          d->renamings.at,  d->renamings.count, d->files.at,   d->files.count};
    return &d->made;
}

void akin_case_free(akin_case *c) {
    draft_case *d = (draft_case *)c;
    if (!d) return;
    akin_evidence_free((akin_evidence *)c->evidence);
    g_free(d->reasons.at);
    g_free(d->renamings.at);
    g_free(d->files.at);
    g_free(d->others);
    g_string_chunk_free(d->strings);
    g_free(d);
}
