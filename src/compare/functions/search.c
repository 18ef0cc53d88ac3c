/* One stage proposes pairs, the next scores them, and a last one joins them into stars. */
#include "compare/functions/search.h"

#include "compare/functions/copies.h"
#include "compare/functions/nearest.h"
#include "compare/functions/score.h"
#include "compare/functions/twins.h"
#include "represent/source/errand.h"

enum { PART_OF_COPIES, PART_OF_TWINS };

/* What a task of scoring needs for each of its forms. */
enum { SCORING_BYTES = 3 * MEANING_WIDTH };

typedef struct {
    const catalogue *catalogue;
    float threshold;
    bool wants_pairs;
    const stage *nearest, *scored;
} search;

/* Adds each pair of these forms with a later one that reaches the threshold. */
static void add_all_copies(set_pair_list *copies, const search *job, const referee *r,
                           const errand *e) {
    const catalogue *c = job->catalogue;
    for (uint32_t a = e->first; a < e->end; a++) {
        for (uint32_t b = a + 1; b < c->forms.count && !form_first(c, a)->is_small; b++) {
            if (form_first(c, b)->is_small) continue;
            set_pair p = {a, b, copy_score(r, form_first(c, a), form_first(c, b))};
            if (p.score >= job->threshold) *list_push(copies) = p;
        }
    }
    set_pairs_tidy(copies);
}

static void score_forms(void *context, const errand *e) {
    const search *job = context;
    const catalogue *c = job->catalogue;
    g_auto(referee) r = referee_new(c, e->sources);
    set_pair_list copies = nearest_pairs(job->nearest, e->task, false);
    for (size_t i = 0; i < copies.count; i++)
        copies.at[i].score =
            copy_score(&r, form_first(c, copies.at[i].a), form_first(c, copies.at[i].b));
    if (is_exhaustive(c->shelf->options)) add_all_copies(&copies, job, &r, e);
    set_pair_list twins = nearest_pairs(job->nearest, e->task, true);
    twins_measure(&twins, &r);
    summarise_counts(e->out, copies.count, twins.count);
    add_list(e->out, &copies);
    add_list(e->out, &twins);
}

typedef struct {
    referee *referee;
    twin_levels levels;
} judge;

static float score_copy(void *context, uint32_t a, uint32_t b) {
    const referee *r = ((const judge *)context)->referee;
    return copy_score(r, form_first(r->catalogue, a), form_first(r->catalogue, b));
}

static float score_twin(void *context, uint32_t a, uint32_t b) {
    const judge *j = context;
    const catalogue *c = j->referee->catalogue;
    return twin_score(j->referee, j->levels, form_first(c, a), form_first(c, b));
}

/* For each form, the centre of the first star that it is in, or itself. */
static uint32_t *kin_of(const ray_list *stars, size_t count) {
    uint32_t *kin = indices_new(count);
    for (size_t i = 0, centre = 0; i < stars->count; i++) {
        if (stars->at[i].is_centre) centre = stars->at[i].item;
        kin[stars->at[i].item] = kin[centre];
    }
    return kin;
}

static set_pair_list pairs_of(const stage *s, size_t part, size_t count) {
    set_pair_list pairs = {0};
    list_reserve(&pairs, count);
    list_append_parts(&pairs, s, part);
    return pairs;
}

static void hand_over(const search *job, shard *out, set_pair_list pairs) {
    if (job->wants_pairs) shard_add(out, pairs.at, list_bytes(&pairs));
    if (!job->wants_pairs) g_free(pairs.at);
}

/* The summary has the stars, and then a ray whose item is the count of those of copies. */
static void join_forms(void *context, const errand *e) {
    const search *job = context;
    size_t count = job->catalogue->forms.count;
    g_auto(referee) r = referee_new(job->catalogue, e->sources);
    judge j = {.referee = &r};
    ray_list stars = {0};
    set_pair_list pairs =
        pairs_of(job->scored, PART_OF_COPIES, total_count(job->scored, PART_OF_COPIES));
    stars_form(&stars, &(star_rules){count, &pairs, job->threshold, score_copy, &j});
    hand_over(job, e->out, pairs);
    ray of_copies = {.item = stars.count};

    g_autofree uint32_t *kin = kin_of(&stars, count);
    pairs = pairs_of(job->scored, PART_OF_TWINS, total_count(job->scored, PART_OF_TWINS));
    j.levels = twins_score(&pairs, &r, kin);
    stars_form(&stars, &(star_rules){count, &pairs, job->threshold, score_twin, &j});
    hand_over(job, e->out, pairs);
    *list_push(&stars) = of_copies;
    summarise_list(e->out, &stars);
}

static stage *score_pairs(search *job) {
    const catalogue *c = job->catalogue;
    g_autoptr(stage) nearest = nearest_find(c);
    if (!(job->nearest = nearest)) return NULL;
    return errands_run(&(errand_plan){"comparing", c->forms.count, job, score_forms,
                                      .task_bytes = errand_share(c->forms.count) * SCORING_BYTES},
                       c->shelf);
}

bool search_catalogue(search_result *out, const catalogue *c, bool wants_pairs) {
    *out = (search_result){0};
    const akin_options *options = c->shelf->options;
    search job = {c, threshold_of(options), .wants_pairs = wants_pairs};
    float settings[] = {job.threshold, is_exhaustive(options), wants_pairs};
    work_note(options, settings, sizeof settings);
    stage *scored = score_pairs(&job);
    if (!(job.scored = scored)) return false;
    size_t copies = total_count(scored, PART_OF_COPIES), twins = total_count(scored, PART_OF_TWINS);
    size_t needed = (2 * copies + twins) * sizeof(set_pair) + twins * sizeof(float) +
                    c->forms.count * STAR_BYTES;
    stage *joined =
        errands_run(&(errand_plan){"joining", 1, &job, join_forms, .task_bytes = needed}, c->shelf);
    stage_spend(scored);
    bool is_done = joined && list_append_summaries(&out->stars, joined, c->shelf);
    if (is_done) out->of_copies = out->stars.at[--out->stars.count].item;
    if (is_done && wants_pairs && work_reserve(options, (copies + twins) * sizeof(set_pair))) {
        out->copies = pairs_of(joined, PART_OF_COPIES, copies);
        out->twins = pairs_of(joined, PART_OF_TWINS, twins);
    }
    (wants_pairs ? stage_free : stage_spend)(joined);
    return work_reserve(options, 0);
}

void search_result_clear(search_result *found) {
    g_free(found->stars.at);
    g_free(found->copies.at);
    g_free(found->twins.at);
}
