/* What a class is like, against which a pair is unusual. */
#pragma once
#include "explain/evidence/evidence.h"

typedef struct background background;

/* Reads the whole cohort. `flagged` says whether two sets are. */
background *background_new(const cohort *c, const common_code *common,
                           bool (*flagged)(const void *context, uint32_t a, uint32_t b),
                           const void *context, const akin_options *options);
void background_free(background *class);

/* The people whose work is compared. A student's attempts count once. */
uint32_t background_people(const background *class);
/* How many of them, besides two, have a window of tokens or steps, or a quirk. */
uint32_t background_others(const background *class, uint32_t key);

/* The matched shares of a sample of the pairs that are not flagged, in percent. */
typedef struct {
    unsigned pairs, median, ninth_decile;
} usual_share;

usual_share background_share(const background *class, uint8_t family, bool with_common);

/* Something small that an author chose. */
typedef struct {
    akin_reason_kind kind; /* A typo is any word that may be one. */
    uint32_t key, token;
    uint64_t words; /* A longer hash, which tells two of one key apart. */
    const char *start, *end;
} quirk;

/* Calls `visit` for each quirk outside the starter code. */
void each_quirk(const program *p, void (*visit)(void *context, const quirk *q), void *context);
