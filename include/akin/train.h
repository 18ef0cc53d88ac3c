/* Trains the model that answers "does it do the same?". docs/model.md describes it.
 *
 *     akin_trainer_new -> akin_trainer_add, once for each source -> akin_train
 *
 * The conventions are those of akin.h. */
#ifndef AKIN_TRAIN_H
#define AKIN_TRAIN_H

#include <akin/akin.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct akin_trainer akin_trainer;

akin_trainer *akin_trainer_new(void);
void akin_trainer_free(akin_trainer *trainer);

/* Takes what it needs, so the collection may be freed afterwards. Submissions do the same thing if
 * true `labels` join them or, where that is NULL, if their `problem` is equal. AKIN_EEMPTY if there
 * is too little to learn from. */
akin_status akin_trainer_add(akin_trainer *trainer, const akin_collection *collection,
                             const akin_labels *labels, const akin_options *options,
                             akin_error *err);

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

/* Starts from `options->model` if that is not NULL, and else from nothing. */
akin_status akin_train(const akin_trainer *trainer, const akin_training *training,
                       const akin_options *options, akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
