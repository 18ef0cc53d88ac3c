/* Each source goes through its seeds in order, and is aligned with the earlier neighbours of each
 * in the index. It passes over the seeds within a reported function or a fragment that it has
 * found, so the work grows with the amount of code, and not with the number of pairs of copies. */
#include "duplicates/pairs.h"

#include "base/label.h"
#include "base/parallel.h"
#include "duplicates/pieces.h"
#include "duplicates/seeds.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIAGONALS = 1024,
    PART_OF_STATEMENT = 100, /* In tokens. */
    /* The first seeds within a finding are still tried. Its start may be a statement that only a
     * few of the copies share, and those would be all that its seed leads to. */
    SECOND_LOOKS = 3,
    RARE_SHAPE = 4, /* Seeds of a shape that has fewer are compared however they go on. */
    MOST_PASSES =
        8, /* How often the average token is aligned before such tokens are passed over. */
};

typedef struct {
    stretch where;
    uint32_t class; /* From 1. */
} reported_function;

typedef struct {
    pair_list pairs;
    LIST(found_quiet) quiet;
    LIST(reported_function) functions; /* In order. */
} source_work;

typedef struct {
    const source_set *sources;
    seed_index seeds;
    source_work *work; /* By source. */
    bool explain;
} search;

/* A stretch of one source was aligned with another at a fixed distance, up to token `end`. */
typedef struct {
    uint32_t source, other, offset, end;
} diagonal;

typedef struct {
    alignment aligned;
    cutter cutter;
    diagonal diagonals[DIAGONALS];
    uint32_t source;
    uint32_t found_until;   /* The seeds before this token lie in a finding. */
    uint32_t found_at;      /* One past the seed that found it. */
    uint32_t aligned_until; /* Those before this one lie in an alignment. */
    uint64_t effort;        /* The tokens of all alignments of this source. */
} scanner;

static uint32_t class_at(const source_work *work, uint32_t token_index) {
    size_t low = 0, high = work->functions.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const reported_function *f = &work->functions.at[middle];
        if (token_index >= f->where.first && token_index < f->where.end) return f->class;
        if (token_index < f->where.first) high = middle;
        if (token_index >= f->where.end) low = middle + 1;
    }
    return 0;
}

static bool are_twins(const void *context, const uint32_t in[2], const uint32_t at[2]) {
    const search *job = context;
    const source *all = job->sources->at;
    if (!(all[in[0]].marks[at[0]] & all[in[1]].marks[at[1]] & MARK_REPORTED)) return false;
    const source_work *work = job->work;
    uint32_t class = class_at(&work[in[0]], at[0]);
    return class && class == class_at(&work[in[1]], at[1]);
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

static void leave_out(source_work *work, const stretch sides[2], akin_quiet_rule rule) {
    for (int side = 0; side < 2; side++)
        *list_push(&work->quiet) = (found_quiet){sides[side], rule};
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
static void leave_out_equals(source_work *work, const source_set *sources, const alignment *a,
                             akin_quiet_rule rule) {
    size_t first = 0;
    for (size_t n = 0; n < a->steps.count; n++) {
        if (!a->steps.at[n].is_gap && stretches_equal(sources, alignment_side(a, 0, n, n + 1),
                                                      alignment_side(a, 1, n, n + 1)))
            continue;
        if (first < n) {
            stretch sides[2] = {alignment_side(a, 0, first, n), alignment_side(a, 1, first, n)};
            widen_equals(sides, a);
            leave_out(work, sides, rule);
        }
        first = n + 1;
    }
}

static void compare(const search *job, scanner *sc, uint32_t own_token, uint32_t other,
                    uint32_t other_token) {
    const uint32_t in[2] = {sc->source, other}, at[2] = {own_token, other_token};
    if (was_aligned(sc, own_token, other, other_token) || are_twins(job, in, at)) return;
    alignment *a = &sc->aligned;
    source_work *work = &job->work[sc->source];
    align(a, job->sources, in, at);
    remember(sc);
    sc->effort += a->matched;
    bool is_short = a->matched < job->sources->least_tokens;
    if (job->explain)
        leave_out_equals(work, job->sources, a, is_short ? AKIN_QUIET_SHORT : AKIN_QUIET_RAGGED);
    if (is_short) return;
    sc->aligned_until = MAX(sc->aligned_until, a->steps.at[a->steps.count - 1].at[0]);
    cut_pieces(&sc->cutter, a, job->sources, (twin_test){are_twins, job});
    for (size_t i = 0; i < sc->cutter.pieces.count; i++) {
        const piece *p = &sc->cutter.pieces.at[i];
        if (p->rule && job->explain) leave_out(work, p->sides, p->rule);
        if (p->rule) continue;
        *list_push(&work->pairs) = (fragment_pair){{p->sides[0], p->sides[1]}};
        /* A shorter fragment may be followed by another that has as many copies. */
        stretch own = p->sides[0];
        if (own.first <= own_token && own_token < own.end &&
            (sc->found_at != own_token + 1 || own.end < sc->found_until)) {
            sc->found_at = own_token + 1;
            sc->found_until = own.end;
        }
    }
}

static void try_seed(const search *job, scanner *sc, uint32_t rank) {
    const seed *sorted = job->seeds.sorted, *own = &sorted[rank];
    size_t first = rank, end = rank + 1;
    while (first && rank - first < SEED_REACH && sorted[first - 1].shape == own->shape) first--;
    while (end < job->seeds.count && end - rank <= SEED_REACH && sorted[end].shape == own->shape)
        end++;
    bool rare = end - first < RARE_SHAPE;
    bool only_exact = own->token + job->seeds.length <= sc->aligned_until && !rare;
    for (const seed *other = sorted + first; other < sorted + end; other++) {
        bool promising =
            other->text == own->text || (!only_exact && (rare || other->further == own->further));
        bool is_earlier = other->is_reported || other->turn < own->turn ||
                          (other->turn == own->turn && other->token < own->token);
        if (is_earlier && promising)
            compare(job, sc, own->token, job->seeds.order[other->turn], other->token);
    }
}

static int by_token(const void *a, const void *b) {
    return ((const seed_place *)a)->token < ((const seed_place *)b)->token ? -1 : 1;
}

static void scan_source(void *context, void *scratch, size_t index) {
    const search *job = context;
    scanner *sc = scratch;
    size_t turn = job->sources->count - 1 - index;
    sc->source = job->seeds.order[turn];
    sc->found_until = sc->found_at = sc->aligned_until = sc->effort = 0;
    /* In a file that repeats itself, a seed's neighbours are its own repeats. */
    const source *all = job->sources->at;
    uint32_t before = job->seeds.order[turn - !!turn];
    if (turn && all[before].count == all[sc->source].count &&
        all[before].lang == all[sc->source].lang)
        compare(job, sc, 0, before, 0);
    seed_place *places = job->seeds.places + job->seeds.first[turn];
    size_t count = job->seeds.first[turn + 1] - job->seeds.first[turn];
    qsort(places, count, sizeof *places, by_token);
    uint32_t looks = 0;
    for (const seed_place *p = places; p < places + count; p++) {
        uint32_t reach = p->token + job->seeds.length;
        looks = reach > sc->found_until ? 0 : looks + 1;
        bool is_tired = sc->effort > (uint64_t)MOST_PASSES * sc->aligned_until;
        if (is_tired ? reach > sc->aligned_until : looks <= SECOND_LOOKS)
            try_seed(job, sc, p->rank);
    }
}

static void *scanner_new(void *context) {
    (void)context;
    return g_new0(scanner, 1);
}

static void scanner_free(void *scratch) {
    scanner *sc = scratch;
    g_free(sc->aligned.steps.at);
    cutter_free(&sc->cutter);
    g_free(sc);
}

static int by_place(const void *a, const void *b) {
    const reported_function *x = a, *y = b;
    int order = stretch_order(x->where, y->where);
    return order ? order : (x->class > y->class) - (x->class < y->class);
}

static void keep_outermost(source_work *work) {
    reported_function *all = work->functions.at;
    if (!all) return;
    qsort(all, work->functions.count, sizeof *all, by_place);
    size_t kept = 1;
    for (size_t i = 1; i < work->functions.count; i++)
        if (!stretches_overlap(all[i].where, all[kept - 1].where)) all[kept++] = all[i];
    work->functions.count = kept;
}

static void note_functions(search *job, const findings *found) {
    for (size_t c = 0; c < found->classes.count; c++) {
        const found_class *class = &found->classes.at[c];
        for (size_t i = class->first; i < class->first + class->count; i++) {
            stretch where = found->copies.at[i].where;
            *list_push(&job->work[where.source].functions) = (reported_function){where, c + 1};
            uint8_t *marks = job->sources->at[where.source].marks;
            for (uint32_t k = where.first; k < where.end; k++) marks[k] |= MARK_REPORTED;
        }
    }
    for (size_t i = 0; i < job->sources->count; i++) keep_outermost(&job->work[i]);
}

pair_list pairs_find(findings *found, const source_set *sources, bool explain,
                     const akin_options *options) {
    search job = {sources, .work = g_new0(source_work, sources->count), .explain = explain};
    note_functions(&job, found);
    job.seeds = seeds_index(sources, options);
    parallel_run(
        &(parallel_loop){"matching", sources->count, &job, scan_source, scanner_new, scanner_free},
        options);
    seeds_free(&job.seeds);
    pair_list all = {0};
    for (source_work *w = job.work; w < job.work + sources->count; w++) {
        for (size_t i = 0; i < w->pairs.count; i++) *list_push(&all) = w->pairs.at[i];
        for (size_t i = 0; i < w->quiet.count; i++) *list_push(&found->quiet) = w->quiet.at[i];
        g_free(w->pairs.at);
        g_free(w->quiet.at);
        g_free(w->functions.at);
    }
    g_free(job.work);
    return all;
}
