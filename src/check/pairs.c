/* Turns the scores of sets into pairs of submissions. */
#include "check/result.h"

#include <math.h>
#include <stdlib.h>

/* Past this many pairs from one set or one pair of sets, each member is listed only with the other
 * side's first. The groups stay whole, and AKIN_SELECT_ALL lists every pair. */
enum { MOST_PAIRS_OF_SETS = 1000000 };

static bool is_too_short(const akin_result *r, uint32_t a, uint32_t b) {
    return cohort_is_short(&r->cohort, a) || cohort_is_short(&r->cohort, b);
}

bool is_flagged(const akin_result *r, uint32_t a, uint32_t b, float score) {
    return score >= (float)r->summary.threshold && !is_too_short(r, a, b);
}

static akin_pair pair_of(const akin_result *r, uint32_t a, uint32_t b, float score) {
    uint32_t x = r->cohort.set_of[a], y = r->cohort.set_of[b];
    return (akin_pair){MIN(a, b), MAX(a, b), score,
                       is_too_short(r, x, y) ? AKIN_PAIR_TOO_SHORT : AKIN_PAIR_SCORED,
                       is_flagged(r, x, y, score)};
}

static void list_members(akin_result *r, set_pair sets) {
    const program_set *a = &r->cohort.sets[sets.a], *b = &r->cohort.sets[sets.b];
    size_t count = (size_t)a->member_count * b->member_count, before = r->listed.count;
    if (a == b) count = (count - a->member_count) / 2;
    bool flagged = is_flagged(r, sets.a, sets.b, sets.score);
    if (flagged) r->summary.flagged_pairs += count;
    if (!flagged && r->select == AKIN_SELECT_FLAGGED) return;

    bool whole = count <= MOST_PAIRS_OF_SETS || r->select == AKIN_SELECT_ALL;
    for (uint32_t i = 0; i < a->member_count; i++)
        for (uint32_t k = a == b ? i + 1 : 0; k < b->member_count && (whole || !i || !k); k++)
            *list_push(&r->listed) = pair_of(r, a->members[i], b->members[k], sets.score);
    if (flagged) r->summary.unlisted_pairs += count - (r->listed.count - before);
}

static int best_first(const void *a, const void *b) {
    const akin_pair *x = a, *y = b;
    if (x->score != y->score) return x->score > y->score ? -1 : 1;
    return x->a != y->a ? (x->a > y->a) - (x->a < y->a) : (x->b > y->b) - (x->b < y->b);
}

void list_pairs(akin_result *r) {
    for (uint32_t s = 0; s < r->cohort.set_count; s++) list_members(r, (set_pair){s, s, 1});
    for (size_t i = 0; i < r->scored.count; i++) {
        /* What is printed is what is ranked and judged. */
        set_pair *sets = &r->scored.at[i];
        sets->score = (float)(fmin(round(sets->score * 1e6), 999999) / 1e6);
        list_members(r, *sets);
    }
    if (r->listed.count) qsort(r->listed.at, r->listed.count, sizeof(akin_pair), best_first);
}

static bool is_scored(const akin_result *r, uint32_t a, uint32_t b) {
    uint32_t x = r->cohort.set_of[a], y = r->cohort.set_of[b];
    set_pair key = {MIN(x, y), MAX(x, y), 0};
    return x == y || (r->scored.count &&
                      bsearch(&key, r->scored.at, r->scored.count, sizeof key, set_pair_order));
}

/* Past the listed pairs, the cursor counts through the square of all submissions. */
bool akin_result_next(akin_pair *out, const akin_result *r, uint64_t *cursor) {
    size_t listed = r->listed.count, n = r->cohort.count;
    if (*cursor < (r->select == AKIN_SELECT_TOP ? MIN(listed, r->top) : listed)) {
        *out = r->listed.at[(*cursor)++];
        return true;
    }
    while (r->select == AKIN_SELECT_ALL && *cursor - listed < n * n) {
        uint32_t a = (*cursor - listed) / n, b = (*cursor - listed) % n;
        *cursor += b > a ? 1 : a + 1 - b;
        if (b <= a) continue;
        bool compared = cohort_can_compare(&r->cohort, a, b);
        if (compared && is_scored(r, a, b)) continue;
        *out = (akin_pair){a, b, 0, compared ? AKIN_PAIR_PRUNED : AKIN_PAIR_NOT_COMPARED, false};
        return true;
    }
    return false;
}
