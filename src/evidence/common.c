/* Finds the windows that most of a language family's programs have, from a sample. */
#include "evidence/tiles.h"

enum { SAMPLE = 48 };

struct common_code {
    GHashTable *windows;
};

/* Each window maps to its count of holders, times SAMPLE, plus the last holder's place. */
static void count_holder(GHashTable *holders, const program *p, unsigned place) {
    for (reading_kind kind = 0; kind < READING_COUNT; kind++) {
        reading r = reading_of(p, kind);
        for (size_t i = 0; i < r.window_count; i++) {
            void *key = GUINT_TO_POINTER(r.windows[i]);
            unsigned seen = GPOINTER_TO_UINT(g_hash_table_lookup(holders, key));
            if (seen && seen % SAMPLE == place) continue;
            g_hash_table_insert(holders, key,
                                GUINT_TO_POINTER((seen / SAMPLE + 1) * SAMPLE + place));
        }
        reading_clear(&r);
    }
}

static void add_family(common_code *common, const cohort *c, size_t family) {
    const program *sample[SAMPLE];
    unsigned count = 0;
    for (size_t s = 0; s < c->set_count && count < SAMPLE; s++)
        if (cohort_program(c, s)->families[0] == family && !cohort_is_short(c, s))
            sample[count++] = cohort_program(c, s);
    if ((float)count < common_from(count)) return;

    g_autoptr(GHashTable) holders = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < count; i++) count_holder(holders, sample[i], i);
    GHashTableIter each;
    g_hash_table_iter_init(&each, holders);
    for (void *window, *seen; g_hash_table_iter_next(&each, &window, &seen);) {
        unsigned holder_count = GPOINTER_TO_UINT(seen) / SAMPLE;
        if ((float)holder_count >= common_from(count)) g_hash_table_add(common->windows, window);
    }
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
