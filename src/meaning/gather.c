/* Each point has one unit of pull to share among its neighbours in each language, and may leave it
 * unspent. Balancing those shares (Sinkhorn's method) makes the pull adapt: a lone twin gets all of
 * it, thirty twins share it, and a program that is a little like many gets next to none.
 *
 * That can leave one task's solutions in several clumps. So where crowds are the rule, each point
 * then moves towards as many of its nearest as most of a typical crowd. */
#include "meaning/gather.h"

#include "base/greatest.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "meaning/kinship.h"

#include <math.h>

enum { NEIGHBOURS = 40, ROUNDS = 2, BALANCINGS = 4, LARGEST_CROWD = 40 };

static const float AS_GOOD_AS_NONE = 0.3F; /* The cosine that draws as much as keeping the pull. */
static const float SOFTNESS = 0.07F;       /* So much more cosine draws e times as much. */
static const float WITHIN_LANGUAGE =
    0.25F; /* Such programs are also alike by idiom and template. */
static const float LEAST_PULL = 0.005F;
static const float CROWDED = 0.75F; /* After the first rounds, points this near are of one crowd. */
/* Near copies say nothing of how alike different solutions are, or of how many there are. */
static const float COPIED = 0.9F;
static const float CROWD_PULL = 0.25F;

typedef struct {
    uint32_t other, edge;
    float pull;   /* Of the other, on the point whose tie this is. */
    bool is_copy; /* The two were nearly equal before any move. */
} tie;

typedef struct {
    const uint8_t *languages;
    set_pair_list edges; /* Scored by their cosines. */
    size_t *starts;      /* Point p has ties[starts[p]] up to ties[starts[p + 1]]. */
    tie *ties;
    const space *from, *to;
} graph;

static void tie_points(graph *g, size_t count) {
    /* starts[p + 1] is where p's list is filled, and so ends as the start of the next. */
    g->starts = g_new0(size_t, count + 2);
    g->ties = g_new0(tie, 2 * g->edges.count + 1);
    for (const set_pair *e = g->edges.at; e < g->edges.at + g->edges.count; e++) {
        g->starts[e->a + 2]++;
        g->starts[e->b + 2]++;
    }
    for (size_t p = 2; p <= count; p++) g->starts[p] += g->starts[p - 1];
    for (uint32_t i = 0; i < g->edges.count; i++) {
        set_pair e = g->edges.at[i];
        g->ties[g->starts[e.a + 1]++] = (tie){e.b, i, 0, e.score > COPIED};
        g->ties[g->starts[e.b + 1]++] = (tie){e.a, i, 0, e.score > COPIED};
    }
}

static size_t purse(const graph *g, uint32_t owner, uint32_t other) {
    return owner * language_source_count + g->languages[other];
}

/* Uses up the cosines. */
static void balance_pulls(const graph *g, size_t count) {
    size_t purses = count * language_source_count;
    g_autofree float *unspent = g_new(float, purses), *asked = g_new(float, purses);
    set_pair *first = g->edges.at, *end = first + g->edges.count;
    for (set_pair *e = first; e < end; e++)
        e->score = expf((e->score - AS_GOOD_AS_NONE) / SOFTNESS);
    for (size_t i = 0; i < purses; i++) unspent[i] = asked[i] = 1;
    for (int round = 0; round < BALANCINGS; round++) {
        for (const set_pair *e = first; e < end; e++) {
            asked[purse(g, e->a, e->b)] += e->score * unspent[purse(g, e->b, e->a)];
            asked[purse(g, e->b, e->a)] += e->score * unspent[purse(g, e->a, e->b)];
        }
        for (size_t i = 0; i < purses; i++) {
            unspent[i] = sqrtf(unspent[i] / asked[i]);
            asked[i] = 1;
        }
    }
    for (set_pair *e = first; e < end; e++) {
        e->score *= unspent[purse(g, e->a, e->b)] * unspent[purse(g, e->b, e->a)];
        if (g->languages[e->a] == g->languages[e->b]) e->score *= WITHIN_LANGUAGE;
    }
    for (tie *t = g->ties; t < g->ties + g->starts[count]; t++) t->pull = first[t->edge].score;
}

static float *find_nearest(const graph *g, size_t count) {
    float *nearest = g_new0(float, count);
    for (size_t p = 0; p < count; p++)
        for (const tie *t = g->ties + g->starts[p]; t < g->ties + g->starts[p + 1]; t++)
            if (!t->is_copy) nearest[p] = MAX(nearest[p], g->edges.at[t->edge].score);
    return nearest;
}

/* How many others the middle point has in its crowd. */
static size_t typical_crowd(const graph *g, size_t count) {
    size_t points_with[LARGEST_CROWD + 1] = {0}, size = 0;
    for (size_t p = 0; p < count; p++) {
        size_t near = 0;
        for (const tie *t = g->ties + g->starts[p]; t < g->ties + g->starts[p + 1]; t++)
            near += !t->is_copy && g->edges.at[t->edge].score > CROWDED;
        points_with[MIN(near, LARGEST_CROWD)]++;
    }
    for (size_t seen = points_with[0]; 2 * seen <= count; seen += points_with[++size]) continue;
    return size;
}

static void pull_to_nearest(const graph *g, size_t count, size_t nearest) {
    for (size_t p = 0; p < count; p++) {
        float best[LARGEST_CROWD] = {0};
        tie *first = g->ties + g->starts[p], *end = g->ties + g->starts[p + 1];
        for (const tie *t = first; t < end; t++)
            keep_greatest(best, nearest, g->edges.at[t->edge].score);
        for (tie *t = first; t < end; t++)
            t->pull = g->edges.at[t->edge].score >= MAX(best[nearest - 1], AS_GOOD_AS_NONE)
                          ? CROWD_PULL
                          : 0;
    }
}

VECTORISED static void add_point(float *restrict sum, const space *s, size_t index, float pull) {
    const int8_t *bytes = s->bytes[index];
    float scale = pull * s->scales[index];
    for (size_t k = 0; k < VECTOR_WIDTH; k++) sum[k] += scale * (float)bytes[k];
}

static void move_point(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const graph *g = context;
    float sum[VECTOR_WIDTH] = {0};
    add_point(sum, g->from, index, 1);
    for (const tie *t = g->ties + g->starts[index]; t < g->ties + g->starts[index + 1]; t++)
        if (t->pull >= LEAST_PULL) add_point(sum, g->from, t->other, t->pull);
    point moved = point_from(sum);
    space_put(g->to, index, &moved);
}

/* The points go back and forth between the two spaces. */
static void move_points(graph *g, const space two[2], const akin_options *options) {
    g->to = g->from == &two[0] ? &two[1] : &two[0];
    parallel_run(&(parallel_loop){NULL, g->to->count, g, .each = move_point}, options);
    g->from = g->to;
    space_measure(g->from, g->edges.at, g->edges.count, options);
}

gathering gather(const space *points, const uint8_t *languages, const akin_options *options) {
    size_t count = points->count;
    graph g = {languages, space_nearest(points, NEIGHBOURS, NULL, options), .from = points};
    space two[2] = {space_new(count), space_new(count)};
    space_measure(points, g.edges.at, g.edges.count, options);
    tie_points(&g, count);
    gathering made = {points, languages, .nearest = find_nearest(&g, count)};
    for (size_t p = 0; p < count; p++) {
        made.nearness += made.nearest[p] / (float)count;
        made.loners += loneliness_of(made.nearest[p]) / (float)count;
    }
    for (int round = 0; round < ROUNDS; round++) {
        balance_pulls(&g, count);
        move_points(&g, two, options);
    }
    /* One project's files run together into a crowd that means nothing. */
    made.kinship = kinship_in(points, options);
    made.crowd = (size_t)((float)typical_crowd(&g, count) * MAX(1 - made.kinship / 0.08F, 0));
    size_t nearest = made.crowd * 7 / 10;
    for (int round = 0; round < ROUNDS && nearest; round++) {
        pull_to_nearest(&g, count, nearest);
        move_points(&g, two, options);
    }
    space_clear(&two[g.from == &two[0]]);
    g_free(g.starts);
    g_free(g.ties);
    made.moved = *g.from;
    made.edges = g.edges;
    return made;
}

void gathering_clear(gathering *g) {
    space_clear(&g->moved);
    g_free(g->edges.at);
    g_free(g->nearest);
}
