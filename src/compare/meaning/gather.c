/* Each point has one unit of pull to share among its neighbours in each language, and may leave it
 * unspent. Balancing those shares (Sinkhorn's method) makes the pull adapt: a lone twin gets all of
 * it, thirty twins share it, and a program that is a little like many gets next to none.
 *
 * That can leave one task's solutions in several clumps. So where crowds are the rule, each point
 * then moves towards as many of its nearest as most of a typical crowd. */
#include "compare/meaning/gather.h"

#include "base/greatest.h"
#include "compare/meaning/kinship.h"

#include <math.h>

enum { NEIGHBOURS = 40, ROUNDS = 2, BALANCINGS = 4, LARGEST_CROWD = 40, LEVEL_RANK = 10 };

static const float AS_GOOD_AS_NONE = 0.3F; /* The cosine that draws as much as keeping the pull. */
static const float SOFTNESS = 0.07F;       /* So much more cosine draws e times as much. */
static const float WITHIN_LANGUAGE =
    0.25F; /* Such programs are also alike by idiom and template. */
static const float LEAST_PULL = 0.005F;
/* Near copies say nothing of how alike different solutions are, or of how many there are. */
static const float COPIED = 0.9F;
static const float CROWD_PULL = 0.25F;
static const float VOUCHING = 0.25F; /* So much shared logic vouches for a tie. */

typedef struct {
    gathering *made;
    size_t language_count;
    const space *from;  /* Where the points are now. */
    stage *first, *now; /* The cosines of the ties before any move, and in `from`. */
    stage *unspent;     /* For each point and language: what is left of its pull. NULL for all. */
} graph;

/* One block's. */
typedef struct {
    part_reader readers[3];
    point_range own;
    size_t count;
    const point_link *links;
    const float *now;
} ties;

static void ties_read(ties *t, const graph *g, size_t block) {
    t->own = block_range(g->from, block);
    shard_part links = stage_read(&t->readers[0], g->made->ties, block, 0);
    t->links = links.at;
    t->count = links.size / sizeof *t->links;
    if (g->now) t->now = stage_read(&t->readers[1], g->now, block, 0).at;
}

static void ties_clear(ties *t) {
    for (size_t i = 0; i < G_N_ELEMENTS(t->readers); i++) part_reader_clear(&t->readers[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ties, ties_clear)

static size_t place_of(const ties *t, size_t tie) { return owner_of(t->links[tie]) - t->own.first; }

static stage *for_ties(graph *g, const char *name, void (*each)(void *, void *, size_t, shard *),
                       const akin_options *options) {
    return for_blocks(g->from, name, LINKED_BYTES, each, g, options);
}

static void measure_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const graph *g = context;
    g_auto(ties) t = {0};
    ties_read(&t, g, block);
    shard_add(out, links_measure(g->from, t.links, t.count), t.count * sizeof(float));
}

/* A large collection has crowds that mean nothing: the functions of one project, which share their
 * words, but seldom their logic, and have one language. */
static bool counts_in_crowd(const gathering *g, point_link link, float first) {
    if (!g->signatures) return first <= COPIED;
    uint32_t a = owner_of(link), b = other_of(link);
    float logic = shared_logic(&g->signatures[a], &g->signatures[b]);
    if (g->languages[a] == g->languages[b]) return logic > MAX(VOUCHING, 0.55F * first);
    return logic + MAX(first - VOUCHING, 0) > VOUCHING;
}

static void survey_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const graph *g = context;
    g_auto(ties) t = {0};
    ties_read(&t, g, block);
    const float *first = stage_read(&t.readers[2], g->first, block, 0).at;
    surroundings *found = g_new0(surroundings, t.own.count);
    g_autofree float(*best)[LEVEL_RANK] = g_malloc0_n(t.own.count, sizeof *best);
    for (size_t i = 0; i < t.count; i++) {
        surroundings *own = &found[place_of(&t, i)];
        if (first[i] <= COPIED) own->nearest = MAX(own->nearest, first[i]);
        if (t.now[i] > CROWDED && counts_in_crowd(g->made, t.links[i], first[i])) own->crowd++;
        keep_greatest(best[place_of(&t, i)], LEVEL_RANK, first[i]);
    }
    for (size_t p = 0; p < t.own.count; p++) found[p].level = best[p][LEVEL_RANK - 1];
    shard_summarise(out, found, t.own.count * sizeof *found);
}

static float draw_of(float cosine) { return expf((cosine - AS_GOOD_AS_NONE) / SOFTNESS); }

/* What `owner` has left for the language of `other`. */
static float unspent_on(const graph *g, uint32_t owner, uint32_t other) {
    if (!g->unspent) return 1;
    uint32_t size = g->from->block_size;
    const float *purses = stage_summary(g->unspent, owner / size).at;
    return purses[owner % size * g->language_count + g->made->languages[other]];
}

static void balance_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const graph *g = context;
    g_auto(ties) t = {0};
    ties_read(&t, g, block);
    size_t purses = t.own.count * g->language_count;
    float *asked = g_new(float, purses);
    for (size_t i = 0; i < purses; i++) asked[i] = 1;
    for (size_t i = 0; i < t.count; i++) {
        uint32_t other = other_of(t.links[i]);
        asked[place_of(&t, i) * g->language_count + g->made->languages[other]] +=
            draw_of(t.now[i]) * unspent_on(g, other, owner_of(t.links[i]));
    }
    const float *before = g->unspent ? stage_summary(g->unspent, block).at : NULL;
    for (size_t i = 0; i < purses; i++) asked[i] = sqrtf((before ? before[i] : 1) / asked[i]);
    shard_summarise(out, asked, purses * sizeof *asked);
}

static void balanced_pulls(float *pulls, const graph *g, const ties *t) {
    for (size_t i = 0; i < t->count; i++) {
        uint32_t a = owner_of(t->links[i]), b = other_of(t->links[i]);
        pulls[i] = draw_of(t->now[i]) * (unspent_on(g, a, b) * unspent_on(g, b, a));
        if (g->made->languages[a] == g->made->languages[b]) pulls[i] *= WITHIN_LANGUAGE;
    }
}

/* How many of its nearest pull a point. A large collection may have crowds in some parts alone. */
static size_t pullers_of(const gathering *g, uint32_t p) {
    size_t own = g->signatures ? MIN((size_t)g->places[p].crowd, LARGEST_CROWD) : 0;
    return MAX(own, g->crowd) * 7 / 10;
}

static void pulls_of_nearest(float *pulls, const gathering *g, const ties *t) {
    g_autofree float(*best)[LARGEST_CROWD] = g_malloc0_n(t->own.count, sizeof *best);
    for (size_t i = 0; i < t->count; i++) {
        size_t most = pullers_of(g, owner_of(t->links[i]));
        if (most) keep_greatest(best[place_of(t, i)], most, t->now[i]);
    }
    for (size_t i = 0; i < t->count; i++) {
        size_t most = pullers_of(g, owner_of(t->links[i]));
        bool pulls_it = most && t->now[i] >= MAX(best[place_of(t, i)][most - 1], AS_GOOD_AS_NONE);
        pulls[i] = pulls_it ? CROWD_PULL : 0;
    }
}

static void move_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const graph *g = context;
    g_auto(ties) t = {0};
    ties_read(&t, g, block);
    g_autofree float *pulls = g_new(float, t.count);
    if (g->unspent)
        balanced_pulls(pulls, g, &t);
    else
        pulls_of_nearest(pulls, g->made, &t);
    g_autofree point_link *pulling = g_new(point_link, t.count);
    size_t count = 0;
    for (size_t i = 0; i < t.count; i++)
        if (pulls[i] >= LEAST_PULL) pulls[count] = pulls[i], pulling[count++] = t.links[i];

    g_autofree float(*sums)[VECTOR_WIDTH] = g_malloc0_n(t.own.count, sizeof *sums);
    const point *own = space_block(&t.readers[2], g->from, block);
    for (size_t p = 0; p < t.own.count; p++) point_add(sums[p], &own[p], 1);
    g_auto(link_reader) others = {0};
    for (size_t i = 0; i < count; i++)
        point_add(sums[owner_of(pulling[i]) - t.own.first],
                  link_follow(&others, g->from, pulling + i, pulling + count), pulls[i]);
    point *moved = g_new(point, t.own.count);
    for (size_t p = 0; p < t.own.count; p++) moved[p] = point_from(sums[p]);
    shard_add(out, moved, t.own.count * sizeof *moved);
}

static void replace(stage **old, stage *by) {
    stage_spend(*old);
    *old = by;
}

static void move_points(graph *g, const akin_options *options) {
    replace(&g->made->moved.blocks, for_ties(g, "moving", move_block, options));
    replace(&g->unspent, NULL);
    if (g->now != g->first) stage_spend(g->now);
    g->now = NULL;
    g->from = &g->made->moved;
}

static void measure_ties(graph *g, const akin_options *options) {
    g->now = for_ties(g, "measuring", measure_block, options);
}

static void move_in_balance(graph *g, const akin_options *options) {
    size_t purses = 2 * g->from->count * g->language_count * sizeof(float);
    work_reserve(options, purses);
    measure_ties(g, options);
    g->first = g->now;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < BALANCINGS; i++)
            replace(&g->unspent, for_ties(g, NULL, balance_block, options));
        move_points(g, options);
        measure_ties(g, options);
    }
    work_release(options, purses);
}

/* How many others the middle point has in its crowd. */
static size_t typical_crowd(const surroundings *places, size_t count) {
    size_t points_with[LARGEST_CROWD + 1] = {0}, size = 0;
    for (size_t p = 0; p < count; p++) points_with[MIN((size_t)places[p].crowd, LARGEST_CROWD)]++;
    for (size_t seen = points_with[0]; 2 * seen <= count; seen += points_with[++size]) continue;
    return size;
}

/* Its ties then say nothing of the other programs. */
static bool has_only_copies(const surroundings *place) {
    return place->nearest == 0 && place->level > COPIED;
}

static void sum_up(gathering *g, const akin_options *options) {
    size_t count = g->moved.count, telling = 0;
    for (size_t p = 0; p < count; p++) telling += !has_only_copies(&g->places[p]);
    g->nearness = telling ? 0 : COPIED;
    for (size_t p = 0; p < count; p++) {
        if (has_only_copies(&g->places[p])) continue;
        g->nearness += g->places[p].nearest / (float)telling;
        g->loners += loneliness_of(g->places[p].nearest) / (float)telling;
    }
    /* One project's files run together into a crowd that means nothing. */
    g->kinship = kinship_in(&g->cells.points, options);
    g->crowd = (size_t)((float)typical_crowd(g->places, count) * MAX(1 - g->kinship / 0.08F, 0));
}

/* From 0, with no gaps. Returns how many there are. */
static size_t renumber(uint8_t *languages, size_t count) {
    uint8_t numbers[UINT8_MAX] = {0}, known = 0;
    for (size_t p = 0; p < count; p++) {
        if (!numbers[languages[p]]) numbers[languages[p]] = ++known;
        languages[p] = numbers[languages[p]] - 1;
    }
    return known;
}

bool gather(gathering *made, const akin_options *options) {
    const space *points = &made->cells.points;
    made->moved = space_for(points->count);
    made->ties = tie_nearest(&made->cells, NEIGHBOURS, NULL, options);
    graph g = {made, renumber(made->languages, points->count), .from = points};
    move_in_balance(&g, options);
    made->places = table_from(for_ties(&g, NULL, survey_block, options));
    replace(&g.first, NULL);
    if (made->places) sum_up(made, options);
    bool has_crowds = made->places && (made->signatures || pullers_of(made, 0));
    for (int round = 0; round < ROUNDS && has_crowds; round++) {
        if (round) measure_ties(&g, options);
        move_points(&g, options);
    }
    stage_spend(g.now);
    return made->places;
}

void gathering_clear(gathering *g) {
    cells_clear(&g->cells);
    space_spend(&g->moved);
    stage_spend(g->ties);
    g_free(g->languages);
    g_free(g->signatures);
    g_free(g->places);
}
