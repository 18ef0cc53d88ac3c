/* A detector's model: its classifiers, and their file. docs/formats.md has the format. */
#pragma once
#include "compare/methods/common/detector.h"

typedef struct {
    char family[32]; /* Empty: for each family that has no classifier of its own. */
    size_t learner;  /* Its place among the detector's. */
    classifier classifier;
} model_part;

typedef struct {
    const method *method; /* Of one that was read. */
    uint64_t knowledge;   /* The fingerprint of the knowledge that it was trained with, or 0. */
    LIST(model_part) parts;
} detector_model;

void detector_model_clear(detector_model *trained);

/* NULL if there is none. */
const classifier *classifier_for(const detector_model *trained, const char *family,
                                 size_t learned_by);

/* With no path, the model that akin ships. Every learner then has a classifier for any family. */
akin_status detector_model_read(detector_model *out, const method *m, const char *path,
                                akin_error *err);
akin_status detector_model_write(const detector_model *trained, const method *m, const char *path,
                                 akin_error *err);

/* The name of the detector whose model these bytes are, or NULL. The caller frees it. */
char *owner_of_detector(GBytes *bytes);
