/* Cognates: words that start alike. See docs/published.md. */
#include "compare/methods/common/detector.h"

enum { STEM = 4 };

static bool has_digit(const char *word, const char *end) {
    while (word < end && !g_ascii_isdigit(*word)) word++;
    return word < end;
}

/* The n-th use of a stem has a key of its own, so a word is the cognate of one other at most. */
static void describe(term_list *out, const program *p) {
    g_autoptr(GString) text = own_text(p, 0);
    key_list keys = {0};
    for (const char *end = text->str, *word; (word = take_word(&end));) {
        if (has_digit(word, end)) {
            *list_push(&keys) = folded_key(word, end);
        } else if (g_utf8_strlen(word, end - word) >= STEM) {
            *list_push(&keys) = folded_key(word, g_utf8_offset_to_pointer(word, STEM));
        }
    }
    term_list stems = {0};
    count_and_free(&stems, keys);
    keys = (key_list){0};
    for (size_t i = 0; i < stems.count; i++)
        for (uint32_t use = 0; use < (uint32_t)stems.at[i].weight; use++)
            *list_push(&keys) = (uint32_t)mix(mix(0, stems.at[i].key), use);
    count_and_free(out, keys);
    g_free(stems.at);
}

const measure cog_measure = {describe, .count = 1, .by = BY_MEAN_SQUARE};

const method cog_method = DETECTOR_METHOD("cog", "The share of words that start alike.", NULL,
                                          MEASURES(&cog_measure), .learners = threshold_learner);
