#include "tools/train/trainer.h"

#include "base/error.h"
#include "input/problems.h"
#include "learn/course.h"
#include "tools/train/calibrate.h"

akin_trainer *akin_trainer_new(void) { return g_new0(akin_trainer, 1); }

void akin_trainer_free(akin_trainer *trainer) {
    if (trainer) corpus_clear(&trainer->corpus);
    g_free(trainer);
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
