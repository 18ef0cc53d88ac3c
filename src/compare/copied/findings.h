/* Takes a cohort through the stages, up to the facts of each set's nearest. No fitted weight has a
 * part in this. */
#pragma once
#include "compare/copied/signals.h"

typedef struct {
    layout layout;
    stage *profiles;
    stage *measured; /* See read_finds. */
    float *levels;   /* By party. */
} findings;

/* False if the work has failed. Either way the caller clears them. */
bool gather_findings(findings *out, cohort *c, const set_pair_list *wanted,
                     const akin_options *options);
void findings_clear(findings *f);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(findings, findings_clear)

typedef struct {
    uint32_t a, b;
    pair_facts facts; /* Without their level. */
} find;

/* The candidates whose `a` is in the block, ordered by a, then b. */
const find *read_finds(size_t *count, part_reader *reader, const findings *f, size_t block);

/* Calls `take` for each pair, in no useful order. Each `a` is in the block. */
void measure_pairs(const findings *f, size_t block, const set_pair_list *pairs,
                   void (*take)(void *context, size_t index, const pair_facts *facts),
                   void *context);
