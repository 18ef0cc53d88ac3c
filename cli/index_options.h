/* The options of the verbs that keep and ask an index. */
#pragma once
#include <akin/index.h>

typedef struct {
    const char *path; /* Of --index. */
    bool joins;       /* What it stores is compared with the inputs. */
    const char *text, *code, *queries, *language;
    bool exact, replace;
    const char *site;
    bool has_least_score;
    int64_t least_score;
} index_settings;
