/* Samples tell code that is much the same as it was. They are hashes of short runs of tokens, blind
 * to names and literals, and whether a run is taken depends only on the tokens near it. Baselines
 * hold them, so a change to them needs a new version of that format. */
#pragma once
#include "decide/gate/baseline.h"

enum { SAMPLE_BYTES = 3 };

typedef struct {
    uint32_t hash;
    uint32_t start, end; /* Bytes of the file. */
    bool is_in_copy;
    const baseline_entry *owner; /* The entry that vouches for it, or NULL. */
} sample;

typedef LIST(sample) sample_list;

/* In the order of the file. */
sample_list samples_of(const akin_file *file);
