/* Character 3-grams: the cosine of their counts. See docs/published.md. */
#include "compare/methods/common/detector.h"

static void describe(term_list *out, const program *p) { count_trigrams(out, p, 0); }

const measure c3g_measure = {describe, .count = 1};

const method c3g_method = DETECTOR_METHOD("c3g", "The cosine of character 3-grams.", NULL,
                                          MEASURES(&c3g_measure), .learners = threshold_learner);
