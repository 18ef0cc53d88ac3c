#include "report/skips.h"

#include "base/order.h"

#include <glib.h>
#include <string.h>

typedef enum { FIRST_LOSS, LOSS, ALL_THERE_IS, ORDINARY, CLUTTER } weight;

static bool is_clutter(const char *reason) {
    static const char *const reasons[] = {"hidden", "made by a tool", "the platform's own file",
                                          NULL};
    return g_strv_contains(reasons, reason);
}

/* The first of the sorted notices whose path is not before `path`. */
static size_t first_from(const akin_notice *notices, size_t count, const char *path) {
    return FIRST_WHERE(i, 0, count, strcmp(notices[i].path, path) >= 0);
}

akin_notice *skips_by_weight(const akin_collection *collection, size_t *count, size_t *clutter) {
    const akin_notice *skipped = akin_collection_skipped(collection, count);
    size_t submission_count;
    const akin_submission *all = akin_collection_submissions(collection, &submission_count);
    g_autofree weight *weights = g_new(weight, *count + 1);
    *clutter = 0;
    for (size_t i = 0; i < *count; i++) {
        weights[i] = skipped[i].is_loss ? LOSS : is_clutter(skipped[i].reason) ? CLUTTER : ORDINARY;
        *clutter += weights[i] == CLUTTER;
    }
    for (const akin_submission *s = all; s < all + submission_count; s++) {
        bool has_lost = false;
        for (size_t i = first_from(skipped, *count, s->path);
             i < *count && g_str_has_prefix(skipped[i].path, s->path); i++) {
            if (weights[i] == ORDINARY && !s->file_count) weights[i] = ALL_THERE_IS;
            if (weights[i] == LOSS && !has_lost) weights[i] = FIRST_LOSS;
            has_lost |= weights[i] == FIRST_LOSS;
        }
    }
    akin_notice *ordered = g_new0(akin_notice, *count + 1), *next = ordered;
    for (weight w = FIRST_LOSS; w <= CLUTTER; w++)
        for (size_t i = 0; i < *count; i++)
            if (weights[i] == w) *next++ = skipped[i];
    return ordered;
}
