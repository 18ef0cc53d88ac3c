/* All kinds of likeness have one scale, from 0 to 1. */
#pragma once
#include <akin/base.h>
#include <glib.h>

/* The least score of a finding, unless the user sets another. */
#define USUAL_THRESHOLD 0.7F
/* The best score of two that are not exact copies. */
#define NOT_EXACT 0.99F

static inline float threshold_of(const akin_options *options) {
    return options && options->has_threshold ? (float)options->threshold : USUAL_THRESHOLD;
}

static inline bool is_exhaustive(const akin_options *options) {
    return options && options->exhaustive;
}

/* From 0 at `from` to 1 at `to`. */
static inline float ramp(float value, float from, float to) {
    return CLAMP((value - from) / (to - from), 0, 1);
}

/* Puts a measure from 0 to 1 on the scale, with `needed` at the usual threshold. */
static inline float score_against(float measure, float needed) {
    float rise = (NOT_EXACT - USUAL_THRESHOLD) * ramp(measure, needed, MAX(1, needed + 0.01F));
    float share = ramp(measure, 0, needed);
    return USUAL_THRESHOLD * share * share + rise;
}
