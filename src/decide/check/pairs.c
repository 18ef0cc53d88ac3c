/* Turns the scores of sets into the selected pairs of submissions. */
#include "decide/check/result.h"
#include "represent/cohort/ranking.h"

#include <stdlib.h>

/* Flagged pairs are listed in full up to so many, and so many more for each submission. Past that,
 * in the largest sets of equals each member is listed only with the other side's first. The groups
 * stay whole, and the other selections are exact. */
enum { MOST_PAIRS = 1000000, PAIRS_A_SUBMISSION = 4 };

typedef struct {
    akin_result *result;
    size_t top;          /* How many pairs to keep, */
    size_t room;         /* and how many to gather before the rest are dropped. */
    size_t most_of_sets; /* Two sets that make more flagged pairs are not listed in full. */
    akin_pair worst;     /* No pair that ranks after this one is kept. */
} listing;

static inline akin_pair pair_of(const akin_result *r, uint32_t a, uint32_t b, set_pair sets) {
    return (akin_pair){MIN(a, b), MAX(a, b), sets.score,
                       is_too_short(r, sets.a, sets.b) ? AKIN_PAIR_TOO_SHORT : AKIN_PAIR_SCORED,
                       is_flagged(r, sets.a, sets.b, sets.score)};
}

static void keep_best(listing *l) {
    akin_result *r = l->result;
    rank_pairs(r->listed.at, r->listed.count, r->cohort.count);
    r->listed.count = MIN(r->listed.count, l->top);
    if (r->listed.count) l->worst = r->listed.at[r->listed.count - 1];
}

static bool ranks_after(akin_pair x, akin_pair y) {
    if (x.score != y.score) return x.score < y.score;
    return x.a != y.a ? x.a > y.a : x.b > y.b;
}

static void list_members(listing *l, set_pair sets) {
    akin_result *r = l->result;
    akin_selection select = r->summary.select;
    const program_set *a = &r->cohort.sets[sets.a], *b = &r->cohort.sets[sets.b];
    size_t count = cohort_member_pairs(&r->cohort, sets.a, sets.b), before = r->listed.count;
    bool flagged = is_flagged(r, sets.a, sets.b, sets.score);
    if (flagged) r->summary.flagged_pairs += count;
    if (flagged && r->flags) r->summary.threshold = MIN(r->summary.threshold, sets.score);
    if (!count || select == AKIN_SELECT_PAIRS || (select == AKIN_SELECT_FLAGGED && !flagged))
        return;

    bool whole = count <= l->most_of_sets;
    for (uint32_t i = 0; i < a->member_count; i++) {
        for (uint32_t k = a == b ? i + 1 : 0; k < b->member_count && (whole || !i || !k); k++) {
            akin_pair pair = pair_of(r, a->members[i], b->members[k], sets);
            if (ranks_after(pair, l->worst)) break; /* So do the rest, as members ascend. */
            if (!cohort_may_pair(&r->cohort, pair.a, pair.b)) continue;
            *list_push(&r->listed) = pair;
            if (r->listed.count == l->room) keep_best(l);
        }
    }
    if (!whole) r->summary.unlisted_pairs += count - (r->listed.count - before);
}

const set_pair *find_scored(const akin_result *r, uint32_t a, uint32_t b) {
    set_pair key = {MIN(a, b), MAX(a, b), 0};
    return r->scored.count
               ? bsearch(&key, r->scored.at, r->scored.count, sizeof key, set_pair_order)
               : NULL;
}

/* Any two submissions, with a < b. */
static akin_pair look_up(const akin_result *r, uint32_t a, uint32_t b) {
    if (!cohort_may_pair(&r->cohort, a, b)) return (akin_pair){a, b, 0, AKIN_PAIR_EXEMPT, false};
    if (!cohort_can_compare(&r->cohort, a, b))
        return (akin_pair){a, b, 0, AKIN_PAIR_NOT_COMPARED, false};
    uint32_t x = r->cohort.set_of[a], y = r->cohort.set_of[b];
    const set_pair *found = x == y ? &(set_pair){x, y, 1} : find_scored(r, x, y);
    return found ? pair_of(r, a, b, *found) : (akin_pair){a, b, 0, AKIN_PAIR_PRUNED, false};
}

static void list_wanted(akin_result *r, const akin_labelled_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++)
        *list_push(&r->listed) =
            look_up(r, MIN(pairs[i].a, pairs[i].b), MAX(pairs[i].a, pairs[i].b));
    rank_pairs(r->listed.at, count, r->cohort.count);
    r->listed.count = 0;
    for (akin_pair *all = r->listed.at, *p = all; count--; p++)
        if (p == all || ranks_after(*p, all[r->listed.count - 1])) all[r->listed.count++] = *p;
}

/* The flagged pairs, by the number of bits in how many their two sets make. */
typedef struct {
    size_t whole[64], cut[64];
} census;

static void count_flagged(census *counts, const akin_result *r, set_pair sets) {
    if (!is_flagged(r, sets.a, sets.b, sets.score)) return;
    size_t count = cohort_member_pairs(&r->cohort, sets.a, sets.b);
    size_t members = r->cohort.sets[sets.a].member_count + r->cohort.sets[sets.b].member_count;
    counts->whole[g_bit_storage(count)] += count;
    counts->cut[g_bit_storage(count)] += MIN(count, members);
}

/* Sets `most_of_sets`, and returns about how many pairs are then listed. */
static size_t limit_sets(listing *l) {
    const akin_result *r = l->result;
    census counts = {0};
    for (uint32_t s = 0; s < r->cohort.set_count; s++)
        count_flagged(&counts, r, (set_pair){s, s, 1});
    for (size_t i = 0; i < r->scored.count; i++) count_flagged(&counts, r, r->scored.at[i]);
    size_t listed = 0, bits = G_N_ELEMENTS(counts.whole) - 1;
    for (size_t i = 0; i <= bits; i++) listed += counts.whole[i];
    for (; bits > 1 && listed > MOST_PAIRS + PAIRS_A_SUBMISSION * r->cohort.count; bits--)
        listed -= counts.whole[bits] - counts.cut[bits];
    l->most_of_sets = ((size_t)1 << bits) - 1;
    return listed;
}

void list_pairs(akin_result *r, const akin_options *options) {
    /* What is printed is what is ranked and judged. */
    for (size_t i = 0; i < r->scored.count; i++)
        r->scored.at[i].score = as_printed(r->scored.at[i].score);
    listing l = {r, SIZE_MAX, SIZE_MAX, SIZE_MAX, {.score = -1}};
    if (options->select == AKIN_SELECT_TOP && options->top < SIZE_MAX / 4) {
        l.top = options->top;
        l.room = 2 * l.top + r->cohort.count + 1024;
    }
    size_t expected = options->select == AKIN_SELECT_FLAGGED ? limit_sets(&l)
                      : options->select == AKIN_SELECT_PAIRS ? options->pair_count
                                                             : MIN(l.room, r->scored.count);
    if (!work_reserve(options, 2 * expected * sizeof(akin_pair)))
        return; /* Sorting takes a copy. */
    list_reserve(&r->listed, expected);
    for (uint32_t s = 0; s < r->cohort.set_count; s++) list_members(&l, (set_pair){s, s, 1});
    for (size_t i = 0; i < r->scored.count; i++) list_members(&l, r->scored.at[i]);
    if (options->select == AKIN_SELECT_PAIRS)
        list_wanted(r, options->pairs, options->pair_count);
    else
        keep_best(&l);
}

/* Past the listed pairs, the cursor counts through the square of all submissions. */
bool akin_result_next(akin_pair *out, const akin_result *r, uint64_t *cursor) {
    size_t listed = r->listed.count, n = r->cohort.count, sets = r->cohort.set_count;
    if (*cursor < listed) {
        *out = r->listed.at[(*cursor)++];
        return true;
    }
    if (r->summary.select != AKIN_SELECT_ALL || listed == n * (n - 1) / 2) return false;
    bool none_pruned = r->scored.count == sets * (sets - 1) / 2;
    while (*cursor - listed < n * n) {
        uint32_t a = (*cursor - listed) / n, b = (*cursor - listed) % n;
        *cursor += b > a ? 1 : a + 1 - b;
        if (b <= a || (none_pruned && cohort_can_compare(&r->cohort, a, b))) continue;
        *out = look_up(r, a, b);
        if (out->state == AKIN_PAIR_PRUNED || out->state == AKIN_PAIR_NOT_COMPARED) return true;
    }
    return false;
}
