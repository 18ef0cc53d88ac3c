/* The search for duplicated functions as a method, so that a check can rank pairs by its scores.
 * Each submission is taken for one function. */
#include "compare/functions/copies.h"
#include "compare/functions/score.h"
#include "compare/functions/search.h"
#include "compare/functions/twins.h"
#include "compare/meaning/same.h"
#include "compare/meaning/shared.h"
#include "input/largest.h"
#include "represent/source/errand.h"

/* In a larger collection, only each form's nearest are scored. */
enum { SCORED_WHOLE = 500 };

typedef struct {
    const catalogue *catalogue;
    const search_result *found;
    const set_pair_list *wanted;
    uint32_t *entry_of, *form_of; /* For each set. */
    set_pair_list pairs;
} scoring;

static void *represent(G_GNUC_UNUSED const void *context, G_GNUC_UNUSED const program *p,
                       G_GNUC_UNUSED const node *normal_form) {
    return NULL;
}

static size_t size_of(G_GNUC_UNUSED const void *representation) { return 0; }

/* A pair that the user names is judged alone. Any other is flagged as twins only if the search
 * found it to be. */
static float score_pair(const scoring *job, referee *r, set_pair p) {
    const catalogue *c = job->catalogue;
    const function_entry *a = &c->functions.at[job->entry_of[p.a]],
                         *b = &c->functions.at[job->entry_of[p.b]];
    uint32_t x = job->form_of[p.a], y = job->form_of[p.b];
    const set_pair *known = pair_among(&job->found->twins, x, y);
    float as_twins = job->wanted->count ? twin_score(r, TWIN_LEVELS_ALONE, a, b)
                     : known            ? known->score
                                        : twin_score(r, (twin_levels){1, 1}, a, b);
    bool may_be_known = a->family == b->family && a == form_first(c, x) && b == form_first(c, y);
    known = may_be_known ? pair_among(&job->found->copies, x, y) : NULL;
    float as_copies = known ? known->score : copy_score(r, a, b);
    return MIN(MAX(as_copies, as_twins), NOT_EXACT);
}

static void score_pairs(void *context, const errand *e) {
    const scoring *job = context;
    g_auto(referee) r = referee_new(job->catalogue, e->sources);
    LIST(float) scores = {0};
    for (size_t i = e->first; i < e->end; i++)
        *list_push(&scores) = score_pair(job, &r, job->pairs.at[i]);
    summarise_list(e->out, &scores);
}

static void add_pair(scoring *job, const function_entry *a, const function_entry *b) {
    *list_push(&job->pairs) = (set_pair){a->where.source, b->where.source, 0};
}

/* The first function of each form stands for it. */
static void add_found_pairs(scoring *job) {
    const catalogue *c = job->catalogue;
    const set_pair_list *lists[] = {&job->found->copies, &job->found->twins};
    for (size_t k = 0; k < G_N_ELEMENTS(lists); k++)
        for (size_t i = 0; i < lists[k]->count; i++)
            add_pair(job, form_first(c, lists[k]->at[i].a), form_first(c, lists[k]->at[i].b));
    for (uint32_t i = 0; i < c->forms.count; i++)
        for (uint32_t k = 1; k < c->forms.at[i].count; k++)
            add_pair(job, form_first(c, i), form_first(c, i) + k);
    set_pairs_tidy(&job->pairs);
}

static void place_sets(scoring *job) {
    const catalogue *c = job->catalogue;
    for (uint32_t i = 0; i < c->forms.count; i++) {
        for (uint32_t k = c->forms.at[i].first; k < c->forms.at[i].first + c->forms.at[i].count;
             k++) {
            job->entry_of[c->functions.at[k].where.source] = k;
            job->form_of[c->functions.at[k].where.source] = i;
        }
    }
}

static set_pair_list score_catalogue(const catalogue *c, const set_pair_list *wanted) {
    const shelf *from = c->shelf;
    g_auto(search_result) found = {0};
    if (!wanted->count && !search_catalogue(&found, c, true)) return (set_pair_list){0};
    size_t most = wanted->count + found.copies.count + found.twins.count + from->count;
    if (!work_reserve(from->options, most * (2 * sizeof(set_pair) + sizeof(float))))
        return (set_pair_list){0};
    g_autofree uint32_t *entry_of = g_new(uint32_t, from->count + 1),
                        *form_of = g_new(uint32_t, from->count + 1);
    scoring job = {c, &found, wanted, entry_of, .form_of = form_of};
    place_sets(&job);
    if (wanted->count) {
        list_append(&job.pairs, wanted->at, wanted->count);
    } else if (from->count > SCORED_WHOLE) {
        list_reserve(&job.pairs, most);
        add_found_pairs(&job);
    } else {
        job.pairs = set_pairs_all(from->count);
    }
    g_autoptr(stage) scored =
        errands_run(&(errand_plan){"scoring", job.pairs.count, &job, .each = score_pairs}, from);
    for (size_t i = 0, share = errand_share(job.pairs.count); scored && i < job.pairs.count; i++)
        job.pairs.at[i].score = ((const float *)stage_summary(scored, i / share).at)[i % share];
    size_t kept = job.pairs.count * sizeof(set_pair);
    work_release(from->options, most * (2 * sizeof(set_pair) + sizeof(float)) +
                                    list_bytes(&found.copies) + list_bytes(&found.twins));
    work_reserve(from->options, kept);
    return job.pairs;
}

static set_pair_list score(const void *context, cohort *sets, const set_pair_list *wanted,
                           const akin_options *options) {
    cohort_spend(sets);
    file_list files = {0};
    for (size_t s = 0; s < sets->set_count; s++)
        *list_push(&files) = largest_file(cohort_program(sets, s)->submission);
    g_auto(shelf) sources = {0};
    g_auto(catalogue) c = {0};
    akin_duplicates_options any_size = {.least_tokens = 1, .least_lines = 1};
    if (!shelf_read_files(&sources, files, &any_size, options) ||
        !catalogue_read(&c, &sources, (entries_rules){context, UNITS_WHOLE, NULL}))
        return (set_pair_list){0};
    return score_catalogue(&c, wanted);
}

static akin_evidence *explain(const void *context, const program *a, const program *b) {
    return share_a_family(a, b) ? NULL : find_shared(context, a, b);
}

const method functions_method = {
    .about = {"functions", "Are two functions duplicates? Copied and edited, or doing the same.",
              .question = AKIN_DOES_IT_DO_THE_SAME},
    .threshold = USUAL_THRESHOLD,
    .rules = {represent, .least_tokens = 1, .across_families = true, .equals = EQUAL_BUT_FOR_LAYOUT,
              .size_of = size_of},
    .open = open_model,
    .close = close_model,
    .score = score,
    .explain = explain,
};
