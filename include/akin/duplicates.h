/* Duplicated functions and fragments in a tree of source files, joined into classes.
 *
 *     akin_collection_read (AKIN_INPUT_FILES) -> akin_duplicates_find
 *
 * The conventions are those of akin.h. */
#ifndef AKIN_DUPLICATES_H
#define AKIN_DUPLICATES_H

#include <akin/evidence.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { AKIN_UNIT_FUNCTION = 1, AKIN_UNIT_FRAGMENT = 2 } akin_unit;

typedef enum {
    AKIN_CLONE_EXACT = 0, /* Only layout and comments differ. */
    AKIN_CLONE_RENAMED,   /* Names and literals differ too. */
    AKIN_CLONE_EDITED,    /* Statements were inserted, deleted, changed or moved. */
    AKIN_CLONE_SAME_BEHAVIOUR,
} akin_clone_kind;

/* Why code that has a copy is no finding. docs/reference.md defines each. */
typedef enum {
    AKIN_QUIET_NONE = 0,
    AKIN_QUIET_MARKED, /* Between CPD-OFF and CPD-ON, or the like. */
    AKIN_QUIET_IMPORTS,
    AKIN_QUIET_TABLE,
    AKIN_QUIET_ACCESSORS,
    AKIN_QUIET_DECLARATIONS,
    AKIN_QUIET_COMMENTS,
    AKIN_QUIET_STRINGS,
    AKIN_QUIET_REPETITION,
    AKIN_QUIET_COINCIDENCE,
    AKIN_QUIET_SHORT,
    AKIN_QUIET_RAGGED,
    AKIN_QUIET_OVERLAP,
} akin_quiet_rule;

/* One word, such as "imports". */
const char *akin_quiet_rule_name(akin_quiet_rule rule);

/* All zeros are the defaults. */
typedef struct {
    unsigned units;                     /* Bits of akin_unit; 0 for both. */
    uint32_t least_tokens, least_lines; /* Of a copy; 0 for 50 and 5. */
    bool list_left_out;                 /* Fill in `left_out`. */
    const char *cache;                  /* A folder, or NULL for none. It never changes a result. */
} akin_duplicates_options;

/* One copy. */
typedef struct {
    akin_region region;
    uint32_t first_token, tokens; /* Among its file's tokens of code. */
    const char *function;         /* The function that it is or lies in, or NULL. */
    uint64_t fingerprint;         /* Of its tokens alone: no place, layout or model is in it. */
    akin_clone_kind kind;         /* How it differs from the first of its class. */
    float score;                  /* How alike the two are, from 0 to 1. */
} akin_clone;

typedef struct {
    const akin_clone *clones; /* Two or more. */
    size_t clone_count;
    akin_unit unit;
    akin_clone_kind kind; /* The loosest among its clones. */
    uint32_t lines_saved; /* By merging them into one. */
    bool in_tests;        /* Fewer than two of its copies lie outside tests. */
} akin_clone_class;

/* For each submission of the collection, which is one file. */
typedef struct {
    const akin_file *file;
    uint32_t lines, tokens;
    uint32_t duplicated_lines, duplicated_tokens; /* In any clone; each counts once. */
    bool is_test;
} akin_file_measures;

/* Code that is no finding because of a rule. */
typedef struct {
    akin_region region;
    akin_quiet_rule rule;
} akin_left_out;

typedef struct {
    const akin_collection *collection;
    const akin_clone_class *classes; /* Most lines saved first; those in tests come last. */
    size_t class_count;
    const akin_file_measures *files;
    size_t file_count;
    const akin_notice *notices; /* Files that were read in a lesser way, and caps that were hit. */
    size_t notice_count;
    const akin_left_out *left_out; /* By file and place. Regions may overlap. */
    size_t left_out_count;
    uint64_t model; /* Tells apart the models that can judge behaviour; 0 if none was used. */
} akin_duplicates;

/* The result borrows `collection`. Either options may be NULL. AKIN_EEMPTY if there is no code. */
akin_status akin_duplicates_find(akin_duplicates **out, const akin_collection *collection,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err);
void akin_duplicates_free(akin_duplicates *duplicates);

#ifdef __cplusplus
}
#endif

#endif
