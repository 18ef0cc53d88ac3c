/* How much each step of an alignment says for a copy, and what a run of steps amounts to. */
#pragma once
#include "compare/fragments/align.h"
#include "compare/fragments/likeness.h"

/* How deeply a place lies in brackets, from the start of the alignment, and in indentation. */
typedef struct {
    int32_t depth, indent;
} level;

typedef struct {
    int64_t total; /* The weights of the steps before it. */
    int32_t weight;
    uint32_t key;    /* A hash of its text if that is the same on both sides, else of its shapes. */
    uint32_t tokens; /* Those that match and count towards a fragment's size. */
    uint32_t active; /* Those of them that are under no rule. */
    int32_t term_cost;                  /* What its changed terms take from its weight. */
    int32_t literal_cost;               /* The same for its changed literals. */
    uint32_t kept_terms, changed_terms; /* Those that first occur in it. */
    int32_t texts;      /* What its unchanged strings say for a copy, beyond being tokens. */
    bool is_consistent; /* It matches, and breaks no renaming. */
    bool identical;
    level before[2];   /* On each side. */
    int32_t lowest[2]; /* The least depth within it. */
} weighed_step;

/* What one thread reuses from alignment to alignment. All zeros is a new one. */
typedef struct {
    const alignment *aligned;
    LIST(weighed_step) steps;
    LIST(uint32_t) seen;
    renaming names;
} scales;

/* Tells whether two tokens lie in functions that are already reported as copies of each other. */
typedef struct {
    bool (*holds)(const void *context, const uint32_t sources[2], const uint32_t at[2]);
    const void *context;
} twin_test;

void scales_weigh(scales *s, const alignment *a, uint32_t least_tokens, twin_test twins);
/* The rule that keeps these steps from being a finding, or AKIN_QUIET_NONE. */
akin_quiet_rule scales_judge(scales *s, const source_set *sources, uint32_t first, uint32_t end);
void scales_free(scales *s);
