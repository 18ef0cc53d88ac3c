/* Each source goes through its seeds in order, and is aligned with the earlier neighbours of each
 * in the index. It passes over the seeds within a reported function or a fragment that it has
 * found, so the work grows with the amount of code, and not with the number of pairs of copies. */
#include "compare/fragments/pairs.h"

#include "base/label.h"
#include "base/radix.h"
#include "compare/fragments/pieces.h"
#include "compare/fragments/seeds.h"
#include "represent/source/errand.h"

enum {
    DIAGONALS = 1024,
    PART_OF_STATEMENT = 100, /* In tokens. */
    /* The first seeds within a finding are still tried. Its start may be a statement that only a
     * few of the copies share, and those would be all that its seed leads to. */
    SECOND_LOOKS = 3,
    /* How often the average token is aligned before such tokens are passed over. */
    MOST_PASSES = 8,
};

typedef struct {
    const shelf *shelf;
    turn_order turns;
    reported_code reported;
    stage *leads;
    bool explain;
} search;

/* A stretch of one source was aligned with another at a fixed distance, up to token `end`. */
typedef struct {
    uint32_t source, other, offset, end;
} diagonal;

typedef struct {
    const source_set *sources;
    LIST(fragment) pairs;
    quiet_list quiet;
    alignment aligned;
    cutter cutter;
    diagonal diagonals[DIAGONALS];
    uint32_t source;
    uint32_t found_until;   /* The seeds before this token lie in a finding. */
    uint32_t found_at;      /* One past the seed that found it. */
    uint32_t aligned_until; /* Those before this one lie in an alignment. */
    uint64_t effort;        /* The tokens of all alignments of this source. */
} scanner;

static bool are_twins(const void *reported, const uint32_t in[2], const uint32_t at[2]) {
    uint32_t class = reported_class(reported, in[0], at[0]);
    return class && class == reported_class(reported, in[1], at[1]);
}

static diagonal *diagonal_of(scanner *sc, uint32_t other, uint32_t offset) {
    return &sc->diagonals[mix(other, (uint64_t)offset << 20) % DIAGONALS];
}

static void remember(scanner *sc) {
    const alignment *a = &sc->aligned;
    for (const step *st = a->steps.at; st + 1 < a->steps.at + a->steps.count; st++) {
        uint32_t offset = st->at[1] - st->at[0];
        if (!st->is_gap && st[1].is_gap)
            *diagonal_of(sc, a->sources[1], offset) =
                (diagonal){sc->source, a->sources[1], offset, st[1].at[0]};
    }
}

static bool was_aligned(scanner *sc, uint32_t own_token, uint32_t other, uint32_t other_token) {
    uint32_t offset = other_token - own_token;
    const diagonal *d = diagonal_of(sc, other, offset);
    return d->source == sc->source && d->other == other && d->offset == offset &&
           own_token < d->end;
}

static void leave_out(scanner *sc, const stretch sides[2], akin_quiet_rule rule) {
    for (int side = 0; side < 2; side++) *list_push(&sc->quiet) = (found_quiet){sides[side], rule};
}

/* Widens two equal stretches by the equal tokens beside them, in statements that match in part. */
static void widen_equals(stretch sides[2], const alignment *a) {
    const source *x = a->sides[0], *y = a->sides[1];
    for (int n = 0; n < PART_OF_STATEMENT && sides[0].first && sides[1].first &&
                    x->labels[sides[0].first - 1] == y->labels[sides[1].first - 1];
         n++)
        sides[0].first--, sides[1].first--;
    for (int n = 0; n < PART_OF_STATEMENT && sides[0].end < x->count && sides[1].end < y->count &&
                    x->labels[sides[0].end] == y->labels[sides[1].end];
         n++)
        sides[0].end++, sides[1].end++;
}

/* The runs that are the same on both sides are left out by this rule, if by no other. */
static void leave_out_equals(scanner *sc, akin_quiet_rule rule) {
    const alignment *a = &sc->aligned;
    size_t first = 0;
    for (size_t n = 0; n < a->steps.count; n++) {
        if (!a->steps.at[n].is_gap && stretches_equal(sc->sources, alignment_side(a, 0, n, n + 1),
                                                      alignment_side(a, 1, n, n + 1)))
            continue;
        if (first < n) {
            stretch sides[2] = {alignment_side(a, 0, first, n), alignment_side(a, 1, first, n)};
            widen_equals(sides, a);
            leave_out(sc, sides, rule);
        }
        first = n + 1;
    }
}

static void add_fragment(scanner *sc, stretch s) {
    uint64_t family = g_str_hash(source_at(sc->sources, s.source)->lang->about.family);
    *list_push(&sc->pairs) =
        (fragment){stretch_fingerprint(sc->sources, s) + family, s, stretch_lines(sc->sources, s)};
}

static void compare(const search *job, scanner *sc, uint32_t own_token, uint32_t other,
                    uint32_t other_token) {
    const uint32_t in[2] = {sc->source, other}, at[2] = {own_token, other_token};
    if (was_aligned(sc, own_token, other, other_token) || are_twins(&job->reported, in, at)) return;
    alignment *a = &sc->aligned;
    align(a, sc->sources, in, at);
    remember(sc);
    sc->effort += a->matched;
    bool is_short = a->matched < sc->sources->least_tokens;
    if (job->explain) leave_out_equals(sc, is_short ? AKIN_QUIET_SHORT : AKIN_QUIET_RAGGED);
    if (is_short) return;
    sc->aligned_until = MAX(sc->aligned_until, a->steps.at[a->steps.count - 1].at[0]);
    cut_pieces(&sc->cutter, a, sc->sources, (twin_test){are_twins, &job->reported});
    for (size_t i = 0; i < sc->cutter.pieces.count; i++) {
        const piece *p = &sc->cutter.pieces.at[i];
        if (p->rule && job->explain) leave_out(sc, p->sides, p->rule);
        if (p->rule) continue;
        for (int side = 0; side < 2; side++) add_fragment(sc, p->sides[side]);
        /* A shorter fragment may be followed by another that has as many copies. */
        stretch own = p->sides[0];
        if (own.first <= own_token && own_token < own.end &&
            (sc->found_at != own_token + 1 || own.end < sc->found_until)) {
            sc->found_at = own_token + 1;
            sc->found_until = own.end;
        }
    }
}

/* In a file that repeats itself, a seed's neighbours are its own repeats. */
static void compare_with_last(const search *job, scanner *sc, uint32_t turn) {
    const shelf *all = job->shelf;
    uint32_t before = job->turns.sources.at[turn - !!turn];
    if (turn && all->cards[before].count == all->cards[sc->source].count &&
        all->files[before]->language == all->files[sc->source]->language)
        compare(job, sc, 0, before, 0);
}

/* Returns the end of this turn's leads. */
static const lead *scan_source(const search *job, scanner *sc, uint32_t turn, const lead *l,
                               const lead *end) {
    sc->source = job->turns.sources.at[turn];
    sc->found_until = sc->found_at = sc->aligned_until = sc->effort = 0;
    compare_with_last(job, sc, turn);
    for (uint32_t looks = 0; l < end && l->turn == turn;) {
        uint32_t at = l->token, reach = at + seed_length(job->shelf);
        looks = reach > sc->found_until ? 0 : looks + 1;
        bool is_new = reach > sc->aligned_until;
        bool is_tired = sc->effort > (uint64_t)MOST_PASSES * sc->aligned_until;
        bool tries = is_tired ? is_new : looks <= SECOND_LOOKS;
        for (; l < end && l->turn == turn && l->token == at; l++)
            if (tries && l->other != NO_SOURCE && (is_new || !l->is_weak))
                compare(job, sc, at, l->other, l->other_token);
    }
    return l;
}

/* By turn and token. */
static lead_list leads_of(const search *job, const errand *e) {
    lead_list mixed = {0}, sorted = {0};
    list_append_parts(&mixed, job->leads, e->task);
    g_autofree uint32_t *offsets = g_new0(uint32_t, e->end - e->first + 1);
    for (uint32_t i = 0; i < e->end - e->first; i++)
        offsets[i + 1] = offsets[i] + job->shelf->cards[job->turns.sources.at[e->first + i]].count;
    unsigned bits = g_bit_storage(offsets[e->end - e->first]);
    g_autofree uint64_t *order = g_new(uint64_t, 2 * mixed.count + 1);
    for (size_t i = 0; i < mixed.count; i++) {
        uint64_t place = offsets[mixed.at[i].turn - e->first] + mixed.at[i].token;
        order[i] = place << (64 - bits) | i;
    }
    sort_by_top_bits(order, order + mixed.count, mixed.count, bits);
    list_reserve(&sorted, mixed.count + 1);
    for (size_t i = 0; i < mixed.count; i++) *list_push(&sorted) = mixed.at[(uint32_t)order[i]];
    g_free(mixed.at);
    return sorted;
}

static void scan_sources(void *context, const errand *e) {
    const search *job = context;
    g_autofree scanner *sc = g_new0(scanner, 1);
    sc->sources = e->sources;
    lead_list leads = leads_of(job, e);
    const lead *next = leads.at;
    for (uint32_t turn = e->first; turn < e->end; turn++)
        next = scan_source(job, sc, turn, next, leads.at + leads.count);
    summarise_counts(e->out, sc->pairs.count, sc->quiet.count);
    add_list(e->out, &sc->pairs);
    add_list(e->out, &sc->quiet);
    g_free(leads.at);
    g_free(sc->aligned.steps.at);
    cutter_free(&sc->cutter);
}

stage *pairs_find(const findings *found, const shelf *from, bool explain) {
    size_t needed = found->copies.count * 2 * sizeof(reported_function) +
                    from->count * (sizeof(uint32_t) + 2 * sizeof(uint64_t));
    if (!work_reserve(from->options, needed)) return NULL;
    search job = {from, .reported = reported_in(found, from->count), .explain = explain};
    stage *scanned = NULL;
    if (turns_order(&job.turns, from)) job.leads = leads_find(from, &job.turns, &job.reported);
    if (job.leads) {
        size_t most = leads_most(job.leads, &job.turns) * 4 * sizeof(lead);
        scanned = errands_run(
            &(errand_plan){"matching", 0, &job, scan_sources, &job.turns.tasks, most}, from);
    }
    stage_spend(job.leads);
    turns_clear(&job.turns);
    reported_clear(&job.reported);
    work_release(from->options, needed);
    return scanned;
}
