/* Parses the sources as a stage, and lists the functions that no quiet rule hides. */
#pragma once
#include "compare/fragments/found.h"
#include "compare/functions/profile.h"

typedef struct {
    uint64_t form; /* A hash of its wording and its family. */
    uint64_t fingerprint;
    stretch where;
    uint32_t place;      /* Among all entries, in the order of their sources. */
    uint32_t body, name; /* These four are as in its profile. */
    float scale;
    uint16_t logic;
    uint8_t family;       /* Of its language; less than `family_count`. */
    bool is_small : 1;    /* It may only have twins in other languages. */
    bool only_stores : 1; /* It is a long row of stores, so only an exact copy is a finding. */
    bool is_plain : 1;
    bool is_slight : 1; /* It is plain or mostly a list, so only its wording says anything. */
} function_entry;

/* What the task for each batch of sources makes. Its summary counts the first two. */
typedef enum {
    PART_OF_ENTRIES,  /* With no places yet. */
    PART_OF_NAMES,    /* Each named_function. */
    PART_OF_UNPARSED, /* The numbers of the sources that were too hard to parse. */
    /* The rest have an item for each entry. */
    PART_OF_SHAPES,
    PART_OF_WORDS,
    PART_OF_SIGNS,
    PART_OF_MEANINGS,
    PART_OF_STATEMENTS, /* As idioms_list has them. */
} entries_part;

typedef struct {
    const model *model;
    unit_scope scope;  /* With UNITS_WHOLE, no rule hides any. */
    const char *cache; /* A folder, or NULL. */
} entries_rules;

/* NULL if the work has failed. It also counts the families that have functions. */
stage *entries_read(size_t *family_count, const shelf *from, entries_rules rules);
