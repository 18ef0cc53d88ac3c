/* The default answer to "was it copied?"; docs/method.md describes it. */
#include "copied/candidates.h"
#include "copied/overlap.h"

#include <math.h>

static set_pair_list score(const cohort *c, const akin_options *options) {
    weighted_view views[VIEW_COUNT];
    weigh_views(views, c, options);
    set_pair_list pairs = find_candidates(c, views, options);
    g_autofree overlap *overlaps = measure_overlaps(&pairs, views, options);
    for (size_t i = 0; i < pairs.count; i++) {
        set_pair *p = &pairs.at[i];
        float sum = 0;
        for (view v = 0; v < VIEW_COUNT; v++)
            sum += overlaps[i].shared[v] /
                   sqrtf((views[v].totals[p->a] + 1) * (views[v].totals[p->b] + 1));
        p->score = sqrtf(sum / VIEW_COUNT);
    }
    weighted_views_clear(views);
    return pairs;
}

const method copied_method = {
    .about = {"default", "Was it copied? Rare shared logic and text, against the class's level."},
    .threshold = 0.5,
    .represent = features_of,
    .score = score,
};
