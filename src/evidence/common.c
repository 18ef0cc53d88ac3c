/* Finds the windows that most of a language family's programs have, from a sample; or, if the user
 * gives a limit, those that pass it. */
#include "base/holders.h"
#include "evidence/tiles.h"

enum { SAMPLE = 48, ENOUGH_STUDENTS = 10 };

struct common_code {
    GHashTable *windows;
};

/* Reference work may be many answers from one source, so the class alone decides where it can. */
static bool shows_what_is_common(const cohort *c, size_t set) {
    return !cohort_is_short(c, set) &&
           (!c->sets[set].is_reference || c->sets[set].students < ENOUGH_STUDENTS);
}

static void add_family(common_code *common, const cohort *c, size_t family) {
    holder_count holders = {0};
    uint32_t parties = 0, latest = NO_SET;
    for (size_t s = 0; s < c->set_count && (parties < SAMPLE || c->most_holders); s++) {
        if (cohort_program(c, s)->families[0] != family || !shows_what_is_common(c, s)) continue;
        parties += c->sets[s].party != latest;
        latest = c->sets[s].party;
        for (reading_kind kind = 0; kind < READING_COUNT; kind++) {
            reading r = reading_of(cohort_program(c, s), kind);
            holders_add(&holders, latest, r.windows, r.window_count);
            reading_clear(&r);
        }
    }
    float least = c->most_holders ? (float)c->most_holders + 1 : common_from(parties);
    for (size_t i = 0; holders.held.count && i <= holders.hashes.mask; i++) {
        numbered slot = holders.hashes.slots[i];
        if (slot.hash && (float)holders.held.at[slot.number].count >= least)
            g_hash_table_add(common->windows, GUINT_TO_POINTER(slot.hash));
    }
    holders_clear(&holders);
}

common_code *common_code_new(const cohort *c) {
    common_code *common = g_new(common_code, 1);
    common->windows = g_hash_table_new(NULL, NULL);
    for (size_t family = 0; family < language_source_count; family++) add_family(common, c, family);
    return common;
}

void common_code_free(common_code *common) {
    if (common) g_hash_table_unref(common->windows);
    g_free(common);
}

bool is_common(const common_code *common, uint32_t window) {
    return common && g_hash_table_contains(common->windows, GUINT_TO_POINTER(window));
}
