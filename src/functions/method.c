/* The search for duplicated functions as a method, so that a check can rank pairs by its scores.
 * Each submission is taken for one function. */
#include "base/parallel.h"
#include "functions/copies.h"
#include "functions/score.h"
#include "functions/search.h"
#include "input/largest.h"
#include "meaning/same.h"
#include "meaning/shared.h"

#include <stdlib.h>

/* In a larger collection, only each form's nearest are scored. */
enum { SCORED_WHOLE = 500 };

typedef struct {
    const catalogue *catalogue;
    search_result found;
    const set_pair_list *wanted;
    uint32_t *entry_of, *form_of; /* For each set. */
    set_pair_list pairs;
} scoring;

static void *represent(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED const program *p,
                       G_GNUC_UNUSED const node *normal_form) {
    return NULL;
}

static const set_pair *look_up(const set_pair_list *pairs, uint32_t a, uint32_t b) {
    set_pair key = {MIN(a, b), MAX(a, b), 0};
    return pairs->count ? bsearch(&key, pairs->at, pairs->count, sizeof key, set_pair_order) : NULL;
}

/* A pair that the user names is judged alone. Any other is flagged as twins only if the search
 * found it to be. */
static void score_pair(void *context, void *al, size_t index) {
    const scoring *job = context;
    const catalogue *c = job->catalogue;
    set_pair *p = &job->pairs.at[index];
    const function_entry *a = &c->functions.at[job->entry_of[p->a]],
                         *b = &c->functions.at[job->entry_of[p->b]];
    const set_pair *known =
        look_up(&job->found.twins.pairs, job->form_of[p->a], job->form_of[p->b]);
    float as_twins = job->wanted->count ? twin_score(al, c, TWIN_LEVELS_ALONE, a, b)
                     : known            ? known->score
                                        : twin_score(al, c, (twin_levels){1, 1}, a, b);
    float as_copies = copy_score(al, c, a, b);
    p->score = MIN(MAX(as_copies, as_twins), NOT_EXACT);
}

static void add_pair(scoring *job, const function_entry *a, const function_entry *b) {
    *list_push(&job->pairs) = (set_pair){a->where.source, b->where.source, 0};
}

/* The first function of each form stands for it. */
static void add_found_pairs(scoring *job) {
    const catalogue *c = job->catalogue;
    const set_pair_list *lists[] = {&job->found.copies.pairs, &job->found.twins.pairs};
    for (size_t k = 0; k < G_N_ELEMENTS(lists); k++)
        for (size_t i = 0; i < lists[k]->count; i++)
            add_pair(job, form_first(c, lists[k]->at[i].a), form_first(c, lists[k]->at[i].b));
    for (uint32_t i = 0; i < c->forms.count; i++)
        for (uint32_t k = 1; k < c->forms.at[i].count; k++)
            add_pair(job, form_first(c, i), form_first(c, i) + k);
    set_pairs_tidy(&job->pairs);
}

static set_pair_list score(const void *context, cohort *sets, const set_pair_list *wanted,
                           const akin_options *options) {
    size_t count = sets->set_count;
    source_set sources = {g_new(source, count), count, .least_tokens = 1, .least_lines = 1};
    for (size_t s = 0; s < count; s++)
        sources.at[s] = source_read(largest_file(cohort_program(sets, s)->submission), "");
    catalogue c;
    catalogue_read(&c, &sources, context, UNITS_WHOLE, NULL, options);
    g_autofree uint32_t *entry_of = g_new(uint32_t, count), *form_of = g_new(uint32_t, count);
    scoring job = {&c, .wanted = wanted, .entry_of = entry_of, .form_of = form_of};
    for (uint32_t i = 0; i < c.forms.count; i++) {
        for (uint32_t k = c.forms.at[i].first; k < c.forms.at[i].first + c.forms.at[i].count; k++) {
            entry_of[c.functions.at[k].where.source] = k;
            form_of[c.functions.at[k].where.source] = i;
        }
    }
    if (wanted->count) {
        for (size_t i = 0; i < wanted->count; i++) *list_push(&job.pairs) = wanted->at[i];
        set_pairs_tidy(&job.pairs);
    } else {
        job.found = search_catalogue(&c, threshold_of(options), options);
        if (count > SCORED_WHOLE) add_found_pairs(&job);
        if (count <= SCORED_WHOLE) job.pairs = set_pairs_all(count);
    }
    parallel_run(
        &(parallel_loop){NULL, job.pairs.count, &job, score_pair, aligner_begin, aligner_end},
        options);
    search_result_clear(&job.found);
    catalogue_clear(&c);
    sources_free(&sources);
    return job.pairs;
}

static akin_evidence *explain(const void *context, const program *a, const program *b) {
    return share_a_family(a, b) ? NULL : find_shared(context, a, b);
}

const method functions_method = {
    .about = {"functions", "Are two functions duplicates? Copied and edited, or doing the same.",
              .question = AKIN_DOES_IT_DO_THE_SAME},
    .threshold = USUAL_THRESHOLD,
    .rules = {represent, .least_tokens = 1, .across_families = true,
              .equals = EQUAL_BUT_FOR_LAYOUT},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
};
