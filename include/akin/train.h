/* Trains models. docs/research.md describes the one that answers "does it do the same?".
 *
 *     akin_trainer_new -> akin_trainer_add, once for each source -> akin_train
 *
 * The conventions are those of akin.h. */
#ifndef AKIN_TRAIN_H
#define AKIN_TRAIN_H

#include <akin/akin.h>
#include <akin/eval.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct akin_trainer akin_trainer;

akin_trainer *akin_trainer_new(void);
void akin_trainer_free(akin_trainer *trainer);

typedef struct {
    size_t problems, held_out; /* The second are among the first. A function counts as a problem. */
    size_t examples;           /* Programs and descriptions. */
    size_t too_large;          /* Programs that are left out. */
} akin_intake;

/* Takes what it needs, so the collection may be freed afterwards. Submissions do the same thing if
 * true `labels` join them or, where that is NULL, if their `problem` is equal. AKIN_EEMPTY if there
 * is too little to learn from. `out` may be NULL. */
akin_status akin_trainer_add(akin_intake *out, akin_trainer *trainer,
                             const akin_collection *collection, const akin_labels *labels,
                             const akin_options *options, akin_error *err);

typedef struct {
    size_t step, steps;
    bool is_validated; /* Enough groups are held out for the next two to mean something. */
    double loss;
    double accuracy; /* The share of held-out examples that pick their partner out of a batch. */
    bool is_best;    /* So far. The best is the one that is written in the end. */
} akin_validation;

typedef struct {
    const char *output; /* The model's file. It is replaced in one step, at the end. */
    uint32_t seed;
    size_t steps; /* 0 to go by the amount of data. */
    bool resume;  /* Go on from the checkpoint, which is `output` with ".checkpoint" added. */
    void (*report)(const akin_validation *latest, void *context); /* Optional. */
    void *report_context;
} akin_training;

/* Whether there are enough large groups to calibrate the probability anew. If not, it stays that of
 * the model to start from, or is a rough guess. */
bool akin_trainer_can_calibrate(const akin_trainer *trainer);

/* Starts from `options->model` if that is not NULL, and else from nothing, which takes a hundred
 * problems. Unless it resumes, it refuses to replace a checkpoint. */
akin_status akin_train(const akin_trainer *trainer, const akin_training *training,
                       const akin_options *options, akin_error *err);

/* The published answers to "was it copied?". docs/research.md describes their models. */

typedef struct {
    size_t copied, honest; /* The pairs that a model learned from. */
} akin_lesson;

/* Trains `options->method` on the labelled pairs. Of `training` it takes the output and the seed.
 * AKIN_EINVAL unless some pairs are copied and some are not. `out` may be NULL. */
akin_status akin_train_detector(akin_lesson *out, const akin_collection *collection,
                                const akin_truth *truth, const akin_training *training,
                                const akin_options *options, akin_error *err);

/* Writes the collection's files as a file for `options->knowledge`, and counts those that it took.
 */
akin_status akin_train_knowledge(size_t *concepts, const akin_collection *collection,
                                 const char *output, akin_error *err);

/* Writes a model for the method simon, learned from the collection's descriptions, and counts the
 * different ones. AKIN_EEMPTY if they are too few. */
akin_status akin_train_simon(size_t *descriptions, const akin_collection *collection,
                             const char *output, const akin_options *options, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
