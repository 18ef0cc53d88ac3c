/* Scores every pair, a block at a time, and keeps those that the selection needs: the flagged, the
 * wanted and the best. */
#pragma once
#include "learn/blas.h"
#include "represent/cohort/method.h"

enum { BLOCK_ROWS = 64, SCORE_BANDS = 4096 };

#define NO_FAMILY (-1)

static inline const char *family_name(int family) { return akin_language_at(family)->family; }

/* The family under which two sets are compared: of those that they share, the one that comes first
 * in both. NO_FAMILY if they share none. */
int pair_family(const cohort *c, uint32_t a, uint32_t b);

/* The sets with code in one family, or with NO_FAMILY all of them. */
typedef struct {
    const cohort *cohort;
    int family;
    LIST(uint32_t) sets; /* Ascending. */
} arena;

/* It has no sets if no pair is compared under that family. The caller frees `sets.at`. */
arena arena_for(const cohort *c, int family);

typedef struct {
    const arena *arena;
    void *context;
    /* Fills `out` with the scores of the arena's sets from `first` on, against those from `first`
     * on. Only those right of the diagonal are read. */
    void (*score)(void *context, matrix out, size_t first);
} block_scorer;

typedef struct {
    const set_pair_list *wanted;
    const akin_options *options;
    bool (*flags)(const void *context, const cohort *c, set_pair pair); /* The method's. */
    const void *context;
    /* The rest starts as zeros. */
    set_pair_list kept;
    size_t in_band[SCORE_BANDS], lowest_band;
} harvest;

/* Adds an arena's pairs to `h->kept`, which stays ordered by a, then b. */
void sweep(harvest *h, const block_scorer *scorer);
