/* Finds the windows that most of a language family's programs have, from a sample; or, if the user
 * gives a limit, those that pass it. */
#include "explain/evidence/spread.h"
#include "explain/evidence/tiles.h"

#include <math.h>

enum { SAMPLE = 48, ENOUGH_STUDENTS = 10 };

struct common_code {
    LIST(spread *) families;
};

/* Reference work may be many answers from one source, so the class alone decides where it can. */
static bool shows_what_is_common(const cohort *c, size_t set) {
    return !cohort_is_short(c, set) &&
           (!c->sets[set].is_reference || c->sets[set].students < ENOUGH_STUDENTS);
}

static void add_family(common_code *common, const cohort *c, size_t family,
                       const akin_options *options) {
    holding_list sample = {0};
    uint32_t parties = 0;
    for (size_t s = 0; s < c->set_count && (parties < SAMPLE || c->most_holders); s++) {
        if (c->sets[s].family != family || !shows_what_is_common(c, s)) continue;
        parties += !sample.count || sample.at[sample.count - 1].holder != c->sets[s].party;
        *list_push(&sample) = (held_program){c->sets[s].members[0], c->sets[s].party};
    }
    uint32_t least = c->most_holders ? c->most_holders + 1 : (uint32_t)ceilf(common_from(parties));
    if (parties >= least)
        *list_push(&common->families) = spread_new(c, &sample, NULL, least, options);
    g_free(sample.at);
}

common_code *common_code_new(const cohort *c, const akin_options *options) {
    common_code *common = g_new0(common_code, 1);
    for (size_t family = 0; family < language_source_count; family++)
        add_family(common, c, family, options);
    return common;
}

void common_code_free(common_code *common) {
    if (!common) return;
    for (size_t i = 0; i < common->families.count; i++) spread_free(common->families.at[i]);
    g_free(common->families.at);
    g_free(common);
}

bool is_common(const common_code *common, uint32_t window) {
    for (size_t i = 0; common && i < common->families.count; i++)
        if (spread_of(common->families.at[i], window)) return true;
    return false;
}
