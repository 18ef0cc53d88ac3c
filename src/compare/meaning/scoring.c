/* A crowd of hundreds has far more pairs than its points have ties. So the points that stand in
 * crowds are searched once more, where they have moved to, for as many as a budget allows. */
#include "compare/meaning/scoring.h"

#include "base/order.h"
#include "compare/meaning/odds.h"
#include "compare/meaning/pairing.h"
#include "learn/logistic.h"

enum {
    CROWD_PAIRS = 4000000, /* The budget, */
    FEWEST_MORE = 16,      /* and what each point may get of it. */
    MOST_MORE = 1000,
    LEAST_CROWD = 3,
    PAIRS_AT_ONCE = 512,
    OWNERS_AT_ONCE = 64,
};

enum { BEFORE, MOVED, DESCRIBED, SPACES };

typedef struct {
    const model *model;
    const gathering *gathered;
    const described_points *described;
    const space *spaces[SPACES];
    size_t space_count;
    stage *found[2]; /* Dealt links, or NULL. */
    link_list wanted;
    float threshold;
    size_t top;
    bool is_sweeping; /* Every pair is scored. */
    bool keeps_all;
} scoring;

static void score_pairs(const scoring *job, set_pair *pairs, size_t count,
                        float *const cosines[SPACES]) {
    for (size_t done = 0; done < count; done += PAIRS_AT_ONCE) {
        size_t batch = MIN(PAIRS_AT_ONCE, count - done);
        measured_pairs some = {pairs + done, cosines[BEFORE] + done, cosines[MOVED] + done, batch};
        float odds[PAIRS_AT_ONCE];
        find_log_odds(odds, job->model, job->gathered, some);
        for (size_t i = 0; i < batch; i++) pairs[done + i].score = logistic(odds[i]);
    }
    if (job->space_count > DESCRIBED)
        score_described(pairs, cosines[DESCRIBED], count, job->described);
}

/* Frees the links. */
static set_pair_list score_links(const scoring *job, link_list links) {
    links_tidy(&links);
    set_pair_list pairs = {g_new(set_pair, links.count), links.count, links.count};
    for (size_t i = 0; i < links.count; i++)
        pairs.at[i] = (set_pair){owner_of(links.at[i]), other_of(links.at[i]), 0};
    float *cosines[SPACES] = {0};
    for (size_t s = 0; s < job->space_count; s++)
        cosines[s] = links_measure(job->spaces[s], links.at, links.count);
    score_pairs(job, pairs.at, pairs.count, cosines);
    for (size_t s = 0; s < SPACES; s++) g_free(cosines[s]);
    g_free(links.at);
    return pairs;
}

static int best_first(const void *a, const void *b) {
    return ORDER(((const set_pair *)b)->score, ((const set_pair *)a)->score);
}

/* Keeps each owner's best and those that reach a score, which it returns. */
static float keep_best(set_pair_list *pairs, const scoring *job, point_range own) {
    float least = job->keeps_all ? 0 : job->threshold;
    if (job->top) {
        list_sort(pairs, best_first);
        least = MIN(least, job->top < pairs->count ? pairs->at[job->top - 1].score : 0);
    }
    least -= 2e-6F; /* Scores are rounded before they are judged and ranked. */
    g_autofree float *best = g_new0(float, own.count);
    for (size_t i = 0; i < pairs->count; i++) {
        float *owners = &best[pairs->at[i].a - own.first];
        *owners = MAX(*owners, pairs->at[i].score);
    }
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++)
        if (pairs->at[i].score >= MIN(least, best[pairs->at[i].a - own.first]))
            pairs->at[kept++] = pairs->at[i];
    pairs->count = kept;
    return least;
}

/* A line of `width` for each owner: its cosines with all points from the first owner on. */
static void measure_onwards(float *lines, size_t width, const space *s, point_range owners) {
    g_auto(part_reader) own_reader = {0}, reader = {0};
    const point *own = space_read(&own_reader, s, &owners), *queries[OWNERS_AT_ONCE];
    for (size_t q = 0; q < owners.count; q++) queries[q] = &own[q];
    for (point_range tile = {owners.first, 0}; (tile.first += tile.count) < s->count;) {
        tile.count = MIN(TILE, s->count - tile.first);
        const point *others = space_read(&reader, s, &tile);
        float cosines[OWNERS_AT_ONCE][TILE];
        cosine_table(cosines, queries, owners.count, others, tile.count);
        for (size_t q = 0; q < owners.count; q++)
            memcpy(lines + q * width + tile.first - owners.first, cosines[q],
                   tile.count * sizeof *lines);
    }
}

/* Appends, in order, all pairs of these points with later ones that reach `least`. */
static void sweep(set_pair_list *pairs, const scoring *job, point_range owners, float least) {
    size_t width = job->spaces[BEFORE]->count - owners.first, size = owners.count * width;
    g_autofree float *lines = g_new(float, job->space_count *size);
    for (size_t s = 0; s < job->space_count; s++)
        measure_onwards(lines + s * size, width, job->spaces[s], owners);
    for (uint32_t q = 0, a = owners.first; q < owners.count; q++, a++) {
        size_t count = width - q - 1;
        float *cosines[SPACES] = {0};
        for (size_t s = 0; s < job->space_count; s++)
            cosines[s] = lines + s * size + q * width + q + 1;
        list_reserve(pairs, pairs->count + count + 1);
        set_pair *fresh = pairs->at + pairs->count;
        for (uint32_t i = 0; i < count; i++) fresh[i] = (set_pair){a, a + 1 + i, 0};
        score_pairs(job, fresh, count, cosines);
        for (size_t i = 0; i < count; i++)
            if (fresh[i].score >= least) pairs->at[pairs->count++] = fresh[i];
    }
}

static void score_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const scoring *job = context;
    const space *s = job->spaces[BEFORE];
    point_range own = block_range(s, block);
    set_pair_list pairs = {0};
    float least = 0;
    if (job->is_sweeping && job->keeps_all) {
        list_reserve(&pairs, own.count * (s->count - own.first));
    } else {
        link_list near = {0}, wanted = {0};
        add_own_ties(&near, job->gathered->ties, s, block);
        for (size_t i = 0; i < G_N_ELEMENTS(job->found); i++)
            if (job->found[i]) list_append_parts(&near, job->found[i], block);
        pairs = score_links(job, near);
        least = keep_best(&pairs, job, own);
        add_own_links(&wanted, job->wanted.at, job->wanted.count, own);
        set_pair_list more = score_links(job, wanted);
        list_append(&pairs, more.at, more.count);
        g_free(more.at);
    }
    for (uint32_t done = 0; job->is_sweeping && done < own.count; done += OWNERS_AT_ONCE)
        sweep(&pairs, job, (point_range){own.first + done, MIN(OWNERS_AT_ONCE, own.count - done)},
              least);
    hand_in_pairs(out, pairs, &job->gathered->cells);
}

static stage *search_crowds(const gathering *g, const akin_options *options) {
    LIST(uint32_t) members = {0};
    for (uint32_t p = 0; p < g->moved.count; p++)
        if (g->places[p].crowd >= LEAST_CROWD) *list_push(&members) = p;
    size_t share = CROWD_PAIRS / MAX(members.count, 1);
    search_request request = {CLAMP(share, FEWEST_MORE, MOST_MORE), CROWDED, .within = &g->moved};
    stage *found = find_nearest_among(members.at, members.count, request, options);
    g_free(members.at);
    return found;
}

set_pair_list score_gathered(const model *m, const gathering *g, const described_points *described,
                             const set_pair_list *wanted, float threshold,
                             const akin_options *options) {
    scoring job = {
        m,
        g,
        described,
        {&g->cells.points, &g->moved, &described->points},
        described->points.count ? SPACES : DESCRIBED,
        .wanted = links_of_pairs(wanted, &g->cells),
        .threshold = threshold,
        .top = options->select == AKIN_SELECT_TOP ? options->top : 0,
        .is_sweeping = !g->signatures || options->exhaustive,
        .keeps_all = !g->signatures || options->select == AKIN_SELECT_ALL,
    };
    if (!job.is_sweeping) job.found[0] = search_crowds(g, options);
    if (!job.is_sweeping) job.found[1] = search_described(described, options);
    work_note(options, (size_t[]){job.top, job.keeps_all}, 2 * sizeof(size_t));
    size_t lines = job.is_sweeping ? SPACES * OWNERS_AT_ONCE * sizeof(float) * g->moved.count : 0;
    stage *scored = for_blocks(&g->moved, "scoring", LINKED_BYTES + lines / g->moved.block_size,
                               score_block, &job, options);
    for (size_t i = 0; i < G_N_ELEMENTS(job.found); i++) stage_spend(job.found[i]);
    g_free(job.wanted.at);
    return collect_pairs(scored, options);
}
