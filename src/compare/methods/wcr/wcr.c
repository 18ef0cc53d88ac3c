/* Word count ratio: the shorter program's words over the longer one's. See
 * docs/published.md. */
#include "compare/methods/common/detector.h"

static void describe(term_list *out, const program *p) {
    g_autoptr(GString) text = own_text(p, 0);
    size_t words = 0;
    for (const char *at = text->str; take_word(&at);) words++;
    *list_push(out) = (term){1, (float)words};
}

const measure wcr_measure = {describe, .count = 1, .by = BY_LARGER_SQUARE};

const method wcr_method = DETECTOR_METHOD("wcr", "The ratio of the two numbers of words.", NULL,
                                          MEASURES(&wcr_measure), .learners = threshold_learner);
