#include "tools/train/calibrate.h"

#include "compare/meaning/odds.h"
#include "learn/logistic.h"
#include "syntax/languages.h"
#include "tools/train/batch.h"

typedef struct {
    uint32_t groups, each;
    uint32_t loners; /* More groups, of one each: those that the source has left, then another's. */
    uint32_t trials;
    float share; /* Of the loss, roughly, however many pairs it has. */
} shape;

/* What users bring. */
static const shape shapes[] = {
    {1, 2, 0, 900, 1},  {2, 1, 0, 1800, 3}, /* Two files. */
    {4, 2, 0, 300, 1},  {12, 1, 0, 180, 1}, /* A few. */
    {150, 1, 0, 60, 1},                     /* Unrelated ones. */
    {100, 2, 0, 60, 1}, {60, 5, 0, 60, 1},  /* A twin or a few for each. */
    {6, 12, 0, 60, 1},  {30, 32, 0, 48, 4}, /* Many for each. */
    {8, 20, 60, 60, 2},                     /* Many for some. */
};

/* With groups this large, a source is sure of what does the same. Small groups are mostly answers
 * to a loose question. */
static const double SURE_SIZE = 8;
/* Towards the weights that came in. */
static const double PULL = 1e-4;

/* Of so many unrelated pairs in a trial, all count; of more, a sample. */
enum { MOST_UNRELATED = 4000, LEAST_HELD_OUT = 8 };

typedef struct {
    LIST(const example *) examples;
    LIST(const example *) groups; /* Of each example: the first of its group. */
    bool one_a_language;          /* In each group. */
} trial;

typedef struct {
    LIST(clues) clues;
    LIST(bool) truths;
    LIST(float) counts;
} record;

/* Takes code in two languages only, if `two` is not NULL, as a user who checks a port would. */
static void take_from(trial *t, const source *s, example_group g, uint32_t most,
                      const akin_language *const *two, GRand *random) {
    uint32_t start = below(random, g.count), taken = 0;
    uint64_t seen = 0; /* Languages, by number. */
    for (uint32_t i = 0; i < g.count && taken < most; i++) {
        const example *e = &s->examples.at[g.first + (start + i * 7919ULL) % g.count];
        if (!e->language || (two && e->language != two[0] && e->language != two[1])) continue;
        uint64_t own = UINT64_C(1) << language_number(e->language) % 64;
        if (t->one_a_language && seen & own) continue;
        seen |= own;
        *list_push(&t->examples) = e;
        *list_push(&t->groups) = &s->examples.at[g.first];
        taken++;
    }
}

static trial draw_trial(const source *s, const source *other, shape wanted, GRand *random) {
    const akin_language *two[2];
    for (int i = 0; i < 2; i++) two[i] = s->examples.at[below(random, s->examples.count)].language;
    bool narrow = two[0] && two[1] && g_rand_boolean(random);
    trial t = {.one_a_language = wanted.each < 10 && g_rand_boolean(random)};
    uint32_t start = below(random, s->held_out.count), i = 0, all = wanted.groups + wanted.loners;
    for (; i < MIN(all, s->held_out.count); i++)
        take_from(&t, s, s->held_out.at[(start + i) % s->held_out.count],
                  i < wanted.groups ? wanted.each : 1, narrow ? two : NULL, random);
    for (uint32_t k = 0; wanted.loners && other != s && i < all && k < other->held_out.count;
         i++, k++)
        take_from(&t, other, other->held_out.at[(start + k) % other->held_out.count], 1, NULL,
                  random);
    return t;
}

static void run_trial(record *r, const trial *t, const model *m, float count, GRand *random,
                      const akin_options *options) {
    size_t n = t->examples.count;
    g_autofree point *points = g_new(point, n);
    /* In memory, and in one cell, so that the points keep their numbers. */
    const akin_options whole = {.jobs = options->jobs, .exhaustive = true};
    g_auto(gathering) seen = {.languages = g_new(uint8_t, n)};
    for (size_t i = 0; i < n; i++) {
        points[i] = point_of_bag(m, t->examples.at[i]->bag);
        seen.languages[i] = language_number(t->examples.at[i]->language);
    }
    uint32_t one_in = n * n / 2 / MOST_UNRELATED + 1;
    set_pair_list pairs = {0};
    for (uint32_t a = 0; a < n; a++) {
        for (uint32_t b = a + 1; b < n; b++) {
            bool same = t->groups.at[a] == t->groups.at[b];
            uint32_t stands_for = same ? one_in / 16 + 1 : one_in;
            if (below(random, stands_for)) continue;
            *list_push(&pairs) = (set_pair){a, b, 0};
            *list_push(&r->truths) = same;
            *list_push(&r->counts) = count * (float)stands_for;
        }
    }
    cells_make(&seen.cells, (point_source){n, points, read_from_array, NULL}, PROBES, &whole);
    gather(&seen, &whole);
    g_autofree float *before = g_new(float, pairs.count), *moved = g_new(float, pairs.count);
    for (size_t i = 0; i < pairs.count; i++) {
        before[i] = cosine_of_points(&points[pairs.at[i].a], &points[pairs.at[i].b]);
        moved[i] = space_cosine(&seen.moved, pairs.at[i].a, pairs.at[i].b);
    }
    list_reserve(&r->clues, r->truths.count + 1);
    find_clues(r->clues.at + r->clues.count, &seen,
               (measured_pairs){pairs.at, before, moved, pairs.count});
    r->clues.count = r->truths.count;
    g_free(pairs.at);
}

/* The trials need both crowds and a long list of strangers. */
bool can_calibrate(const corpus *c) {
    size_t sure = 0, all = 0;
    for (const source *s = c->at; s < c->at + c->count; s++) {
        all += s->held_out.count;
        if (group_size_in(s) >= SURE_SIZE) sure = MAX(sure, s->held_out.count);
    }
    return sure >= 20 && all >= 150;
}

void calibrate(float weights[CLUE_COUNT], const model *m, const corpus *c, uint64_t seed,
               const akin_options *options) {
    g_autoptr(GRand) random = random_from(seed);
    record r = {0};
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        for (uint32_t i = 0; i < shapes[s].trials; i++) {
            const source *from = draw_source(c, random);
            bool is_sure = group_size_in(from) >= SURE_SIZE;
            if (from->held_out.count < LEAST_HELD_OUT || (shapes[s].each > 1 && !is_sure)) continue;
            trial t = draw_trial(from, draw_source(c, random), shapes[s], random);
            float count =
                shapes[s].share / (float)(shapes[s].trials * t.examples.count * shapes[s].each);
            if (t.examples.count > 1) run_trial(&r, &t, m, count, random, options);
            g_free(t.examples.at);
            g_free(t.groups.at);
        }
    }
    fit_logistic(
        weights,
        (cases){(const float *)r.clues.at, r.truths.at, r.counts.at, r.clues.count, CLUE_COUNT},
        PULL);
    g_free(r.clues.at);
    g_free(r.truths.at);
    g_free(r.counts.at);
}
