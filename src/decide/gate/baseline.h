/* A baseline knows copies, not classes or lines: each entry vouches for one copy of some code. */
#pragma once
#include "base/list.h"

#include <akin/gate.h>

typedef struct {
    const char *path;              /* From the root. */
    const char *function, *reason; /* Each may be NULL. */
    uint64_t fingerprint;
    uint32_t *samples; /* See samples.h. Less those of an entry that it overlaps. */
    size_t sample_count;
} baseline_entry;

struct akin_baseline {
    LIST(baseline_entry) entries;
    uint64_t model;
    GStringChunk *texts;
};

akin_baseline *baseline_new(uint64_t model);
/* Copies what `entry` points to. */
void baseline_add(akin_baseline *b, baseline_entry entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_baseline, akin_baseline_free)

/* What akin_baseline_write writes. */
akin_baseline *baseline_record(const akin_duplicates *found, const akin_baseline_edit *edit);
