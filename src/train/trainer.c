#include "train/trainer.h"

#include "base/error.h"

akin_trainer *akin_trainer_new(void) { return g_new0(akin_trainer, 1); }

void akin_trainer_free(akin_trainer *trainer) {
    if (trainer) corpus_clear(&trainer->corpus);
    g_free(trainer);
}

static uint32_t root_of(uint32_t *parents, uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
}

/* Names each submission's problem after one of those that true labels join it to. */
static const char **problems_from(const akin_collection *collection, const akin_labels *labels) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    g_autofree uint32_t *parents = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) parents[i] = i;
    for (const akin_labelled_pair *p = labels->pairs; p < labels->pairs + labels->count; p++) {
        uint32_t a = root_of(parents, p->a), b = root_of(parents, p->b);
        if (p->label) parents[b] = a;
    }
    const char **problems = g_new(const char *, count);
    for (uint32_t i = 0; i < count; i++) problems[i] = submissions[root_of(parents, i)].name;
    return problems;
}

akin_status akin_trainer_add(akin_trainer *trainer, const akin_collection *collection,
                             const akin_labels *labels, const akin_options *options,
                             akin_error *err) {
    bool any_true = !labels;
    for (size_t i = 0; labels && i < labels->count; i++) any_true |= labels->pairs[i].label;
    if (!any_true) return fail(err, AKIN_EINVAL, "no pair is labelled 1, so none can be learned");
    g_autofree const char **problems = labels ? problems_from(collection, labels) : NULL;
    if (corpus_add(&trainer->corpus, collection, problems, options)) return AKIN_OK;
    return fail(err, AKIN_EEMPTY, "too little to learn from: it takes %d problems or functions",
                LEAST_GROUPS_TO_TEACH);
}
