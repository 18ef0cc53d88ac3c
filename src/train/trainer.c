#include "train/trainer.h"

#include "base/error.h"
#include "base/forest.h"
#include "train/calibrate.h"

akin_trainer *akin_trainer_new(void) { return g_new0(akin_trainer, 1); }

void akin_trainer_free(akin_trainer *trainer) {
    if (trainer) corpus_clear(&trainer->corpus);
    g_free(trainer);
}

akin_status find_problems(const char **out, const akin_submission *submissions, size_t count,
                          const akin_labels *labels, akin_error *err) {
    g_autofree uint32_t *parents = forest_new(count);
    const akin_labelled_pair *end = labels->pairs + labels->count;
    bool any_true = false;
    for (const akin_labelled_pair *p = labels->pairs; p < end; p++) {
        uint32_t a = forest_root(parents, p->a), b = forest_root(parents, p->b);
        if (p->label) parents[b] = a;
        any_true |= p->label;
    }
    if (!any_true) return fail(err, AKIN_EINVAL, "no pair is labelled 1, so none can be learned");
    for (uint32_t i = 0; i < count; i++) out[i] = submissions[forest_root(parents, i)].name;
    for (const akin_labelled_pair *p = labels->pairs; p < end; p++)
        if (!p->label && out[p->a] == out[p->b])
            return fail(err, AKIN_EINVAL,
                        "%s and %s are labelled 0, but pairs labelled 1 join them",
                        submissions[p->a].name, submissions[p->b].name);
    return AKIN_OK;
}

akin_status akin_trainer_add(akin_intake *out, akin_trainer *trainer,
                             const akin_collection *collection, const akin_labels *labels,
                             const akin_options *options, akin_error *err) {
    size_t count, too_large;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    g_autofree const char **problems = labels ? g_new0(const char *, count + 1) : NULL;
    akin_status status =
        labels ? find_problems(problems, submissions, count, labels, err) : AKIN_OK;
    if (status) return status;
    if (!corpus_add(&trainer->corpus, &too_large, collection, problems, options))
        return fail(
            err, AKIN_EEMPTY, "too little to learn from: it takes %d problems or functions%s",
            LEAST_GROUPS_TO_TEACH, too_large ? ", and some programs are too large to count" : "");
    const source *s = &trainer->corpus.at[trainer->corpus.count - 1];
    if (out)
        *out = (akin_intake){s->taught.count + s->held_out.count, s->held_out.count,
                             s->examples.count, too_large};
    return AKIN_OK;
}

bool akin_trainer_can_calibrate(const akin_trainer *trainer) {
    return can_calibrate(&trainer->corpus);
}
