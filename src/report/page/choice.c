#include "report/page/choice.h"

#include "represent/cohort/ranking.h"

/* docs/limits.md and docs/formats.md state these. */
enum { MOST_PAIRS = 10000, MOST_CODE = 200 << 20, LEAST_MISSES = 10, MOST_MISSES = 200 };

static void tally(choice *c, akin_pair pair, uint64_t times) {
    uint32_t bin = millionths_of(pair.score) / (MILLION / SCORE_BINS);
    c->bins[pair.flagged][MIN(bin, SCORE_BINS - 1)] += times;
    c->closest[pair.a] = MAX(c->closest[pair.a], pair.score);
    c->closest[pair.b] = MAX(c->closest[pair.b], pair.score);
}

/* Of huge sets, each member is paired only with the other side's first. */
static void gather_members(choice *c, const akin_result *r, set_pair sets) {
    bool judged = !is_too_short(r, sets.a, sets.b);
    if (!judged && r->summary.select == AKIN_SELECT_FLAGGED) return;
    const program_set *a = &r->cohort.sets[sets.a], *b = &r->cohort.sets[sets.b];
    bool whole = (uint64_t)a->member_count * b->member_count <= 2 * (uint64_t)MOST_PAIRS;
    for (uint32_t i = 0; i < a->member_count; i++) {
        for (uint32_t k = a == b ? i + 1 : 0; k < b->member_count && (whole || !i || !k); k++) {
            uint32_t x = a->members[i], y = b->members[k];
            if (!cohort_may_pair(&r->cohort, x, y)) continue;
            akin_pair pair = {MIN(x, y), MAX(x, y), sets.score,
                              judged ? AKIN_PAIR_SCORED : AKIN_PAIR_TOO_SHORT,
                              is_flagged(r, sets.a, sets.b, sets.score)};
            *list_push(&c->pairs) = pair;
            /* The first's pair with a member also counts for that member's other pairs. */
            uint64_t times = whole || i ? whole : a == b ? k : a->member_count;
            if (judged) tally(c, pair, times);
        }
    }
}

/* Ranks the pairs. Keeps the flagged pairs, the nearest misses, and as many as the result selects.
 */
static void drop_distant(choice *c, const akin_result *r) {
    rank_pairs(c->pairs.at, c->pairs.count, r->cohort.count);
    if (r->summary.select == AKIN_SELECT_ALL) return;
    size_t misses = CLAMP(r->summary.compared / 2, LEAST_MISSES, MOST_MISSES), kept = 0;
    size_t selected = r->summary.select == AKIN_SELECT_TOP ? r->listed.count : 0;
    for (size_t i = 0; i < c->pairs.count; i++) {
        akin_pair pair = c->pairs.at[i];
        bool near = !pair.flagged && pair.state == AKIN_PAIR_SCORED && pair.score > 0 && misses;
        misses -= near;
        if (pair.flagged || near || i < selected) c->pairs.at[kept++] = pair;
    }
    c->pairs.count = kept;
}

static bool lists_exactly_the_selection(const akin_result *r) {
    size_t n = r->cohort.count;
    return r->summary.select == AKIN_SELECT_PAIRS ||
           (r->summary.select == AKIN_SELECT_ALL && n * (n - 1) / 2 <= MOST_PAIRS);
}

static size_t code_to_add(const choice *c, const akin_result *r, uint32_t submission) {
    const akin_submission *s = r->cohort.programs[submission].submission;
    size_t size = 0;
    for (size_t i = 0; !c->listed[submission] && i < s->file_count; i++) size += s->files[i].length;
    return size;
}

/* With `spreads`, each submission's best flagged pair is served first, so that one large group
 * cannot crowd out all the others. */
static void fit(choice *c, const akin_result *r, size_t most, bool spreads) {
    g_autofree bool *kept = g_new0(bool, c->pairs.count + 1);
    size_t count = 0, code = 0;
    for (int round = spreads ? 0 : 1; round < 2; round++) {
        for (size_t i = 0; i < c->pairs.count && count < most; i++) {
            akin_pair p = c->pairs.at[i];
            if (kept[i] || (!round && (!p.flagged || (c->listed[p.a] && c->listed[p.b])))) continue;
            size_t more = code_to_add(c, r, p.a) + code_to_add(c, r, p.b);
            if (count && code + more > MOST_CODE) continue;
            kept[i] = c->listed[p.a] = c->listed[p.b] = true;
            code += more;
            count++;
        }
    }
    count = 0;
    for (size_t i = 0; i < c->pairs.count; i++)
        if (kept[i]) c->pairs.at[count++] = c->pairs.at[i];
    c->pairs.count = count;
}

choice choose_pairs(const akin_result *r, size_t most) {
    size_t n = r->cohort.count;
    choice c = {.closest = g_new(float, n), .listed = g_new0(bool, n)};
    for (size_t i = 0; i < n; i++) c.closest[i] = -1;
    for (uint32_t s = 0; s < r->cohort.set_count; s++) gather_members(&c, r, (set_pair){s, s, 1});
    for (size_t i = 0, room = n + MOST_PAIRS; i < r->scored.count; i++) {
        gather_members(&c, r, r->scored.at[i]);
        if (c.pairs.count < room) continue;
        drop_distant(&c, r);
        room = 2 * c.pairs.count + n + MOST_PAIRS;
    }
    if (lists_exactly_the_selection(r)) {
        c.pairs.count = 0;
        akin_pair pair;
        for (uint64_t cursor = 0; akin_result_next(&pair, r, &cursor);) *list_push(&c.pairs) = pair;
    } else {
        drop_distant(&c, r);
    }
    fit(&c, r, most ? MIN(most, MOST_PAIRS) : MOST_PAIRS, !most);
    return c;
}

void choice_clear(choice *c) {
    g_free(c->pairs.at);
    g_free(c->closest);
    g_free(c->listed);
}
