#pragma once
#include "explain/reasons/background.h"
#include "represent/cohort/method.h"

struct akin_result {
    const akin_collection *collection;
    const method *method;
    void *context; /* The method's. */
    /* The method's, unless the user gave a threshold. */
    bool (*flags)(const void *context, const cohort *c, set_pair pair);
    cohort cohort;
    akin_summary summary;

    set_pair_list scored; /* Ordered by a, then b. */
    /* Best first: the selected pairs; of all pairs, those that are scored. */
    LIST(akin_pair) listed;
    LIST(akin_group) groups;
    uint32_t *group_members;
    LIST(akin_notice) notices;
    common_code *common;
    background **background; /* Made when the first case is asked for. */
    akin_options later;      /* Its threads and work, for that. */
};

/* pairs.c: fills in `listed` and the summary's counts of pairs. */
void list_pairs(akin_result *r, const akin_options *options);

/* The entry of `scored` for two different sets, or NULL. */
const set_pair *find_scored(const akin_result *r, uint32_t a, uint32_t b);

static inline bool is_too_short(const akin_result *r, uint32_t a, uint32_t b) {
    return cohort_is_short(&r->cohort, a) || cohort_is_short(&r->cohort, b);
}

/* Whether the members of sets `a` and `b`, which may be one set, are flagged at this score. */
static inline bool is_flagged(const akin_result *r, uint32_t a, uint32_t b, float score) {
    if (is_too_short(r, a, b)) return false;
    if (!r->flags) return score >= (float)r->summary.threshold;
    return a == b || r->flags(r->context, &r->cohort, (set_pair){MIN(a, b), MAX(a, b), score});
}

/* groups.c */
void find_groups(akin_result *r);
