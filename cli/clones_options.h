/* The options of `akin clones` alone. */
#pragma once
#include <akin/gate.h>

/* Bits. --fail-on skipped is among the general settings. */
enum { GATE_ANY = 1, GATE_NEW = 2, GATE_DRIFT = 4 };

typedef struct {
    akin_duplicates_options wanted;
    bool whole_files, has_unit;
    bool no_cache, no_gitignore, only_tracked, no_config, update_baseline;
    akin_review_format format;
    unsigned gates;
    bool has_gates, has_most_share;
    double most_share;                              /* In percent. */
    const char *baseline, *since, *accept, *reason; /* Each may be NULL. */
} clones_settings;

/* The format that a file's name stands for, if any. */
bool find_review_format(akin_review_format *out, const char *path);
