#include "functions/search.h"

#include "base/parallel.h"
#include "functions/copies.h"

typedef struct {
    const catalogue *catalogue;
    aligner *aligner;
    twin_levels levels;
} judge;

static float score_copy(void *context, uint32_t a, uint32_t b) {
    const judge *j = context;
    return copy_score(j->aligner, j->catalogue, form_first(j->catalogue, a),
                      form_first(j->catalogue, b));
}

static float score_twin(void *context, uint32_t a, uint32_t b) {
    const judge *j = context;
    return twin_score(j->aligner, j->catalogue, j->levels, form_first(j->catalogue, a),
                      form_first(j->catalogue, b));
}

/* For each form, the centre of the first star that it is in, or itself. */
static uint32_t *kin_of(const star_list *stars, size_t count) {
    uint32_t *kin = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) kin[i] = i;
    for (const star *s = stars->at; s < stars->at + stars->count; s++)
        for (size_t i = 1; i < s->count; i++) kin[s->at[i].item] = kin[s->at->item];
    return kin;
}

typedef struct {
    const catalogue *catalogue;
    set_pair_list pairs[2][2]; /* Two lists of copies, and two of twins. */
} proposals;

static void propose(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    proposals *p = context;
    p->pairs[index / 2][index % 2] =
        (index / 2 ? twins_propose : copies_propose)(p->catalogue, index % 2);
}

static set_pair_list join(set_pair_list lists[2]) {
    for (size_t i = 0; i < lists[1].count; i++) *list_push(&lists[0]) = lists[1].at[i];
    g_free(lists[1].at);
    set_pairs_tidy(&lists[0]);
    return lists[0];
}

search_result search_catalogue(const catalogue *c, float threshold, const akin_options *options) {
    proposals proposed = {.catalogue = c};
    parallel_run(&(parallel_loop){"searching", 4, &proposed, .each = propose}, options);
    judge j = {c, .aligner = aligner_new()};
    size_t count = c->forms.count;
    likenesses copies = {.pairs = join(proposed.pairs[0])},
               twins = {.pairs = join(proposed.pairs[1])};
    copies_score(&copies.pairs, c, options);
    copies.stars = stars_form(&(star_rules){count, &copies.pairs, threshold, score_copy, &j});
    g_autofree uint32_t *kin = kin_of(&copies.stars, count);
    j.levels = twins_score(&twins.pairs, c, kin);
    twins.stars = stars_form(&(star_rules){count, &twins.pairs, threshold, score_twin, &j});
    aligner_free(j.aligner);
    return (search_result){copies, twins, j.levels};
}

void search_result_clear(search_result *found) {
    g_free(found->copies.pairs.at);
    g_free(found->twins.pairs.at);
    stars_free(&found->copies.stars);
    stars_free(&found->twins.stars);
}
