/* The training loop: steps, validations, early stopping and checkpoints. A step must depend on its
 * number alone, so that a run that is resumed, or has more threads, ends with the same model. */
#pragma once
#include "learn/checkpoint.h"

#include <akin/train.h>

enum { LEAST_GROUPS_TO_TEACH = 4 };

typedef struct {
    void *context;
    uint64_t setup; /* A hash of the data and the start. */
    /* `pace` is the share of the full rate. False if the training has diverged. */
    bool (*learn)(void *context, size_t step, float pace);
    akin_validation (*validate)(void *context);
    void (*keep)(void *context); /* The model as it was just validated is the best so far. */
    state_parts (*state)(void *context);
} course;

/* Whether the output can be a model, and no checkpoint is in the way or missing. */
akin_status course_check(const akin_training *t, akin_error *err);
/* `t->steps` is not 0. */
akin_status course_follow(const course *c, const akin_training *t, const akin_options *options,
                          akin_error *err);
bool course_is_unfinished(const akin_training *t);
/* Removes the checkpoint, once the model is written. */
void course_forget(const akin_training *t);
