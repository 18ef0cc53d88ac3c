/* A detector is a method that passes the scores of some measures to a learned classifier. */
#pragma once
#include "compare/methods/common/measure.h"
#include "compare/methods/methods.h"
#include "learn/classifier.h"

typedef struct {
    const char *variant; /* NULL ends a list. */
    learner *learn;
} named_learner;

typedef struct detector {
    const measure *const *measures; /* Ends with NULL. */
    const named_learner *learners;  /* The first is the default. */
    bool takes_all_pairs; /* It learns from all honest pairs, not from as many as are copied. */
    bool uses_knowledge;
} detector;

/* How many scores its measures give. */
size_t detector_width(const detector *d);

/* The members of the method. */
void *detector_represent(const void *context, const program *p, const node *form);
akin_status detector_open(void **context, const akin_options *options, akin_error *err);
void detector_close(void *context);
akin_status detector_prepare(void *context, const cohort *c, const akin_options *options,
                             akin_error *err);
set_pair_list detector_score(const void *context, cohort *c, const set_pair_list *wanted,
                             const akin_options *options);
bool detector_flags(const void *context, const cohort *c, set_pair pair);

/* The arguments after the variants initialise the detector. */
#define DETECTOR_METHOD(name, summary, variants, ...)                                              \
    {                                                                                              \
        .about = {name, summary, AKIN_WAS_IT_COPIED, variants, .is_published = true},              \
        .rules = {detector_represent, .equals = EQUAL_IN_TEXT}, .open = detector_open,             \
        .close = detector_close, .prepare = detector_prepare, .score = detector_score,             \
        .flags = detector_flags, .detector = &(const detector){__VA_ARGS__},                       \
    }

#define MEASURES(...) ((const measure *const[]){__VA_ARGS__, NULL})

/* The one learner of a detector with one score. */
extern const named_learner threshold_learner[];
