/* An input, checked and made ready for reading. */
#pragma once
#include "input/entry.h"

#include <akin/akin.h>

typedef struct {
    const akin_input *input;
    const akin_language *language; /* NULL to go by each file. */
    akin_globs *include, *exclude;
    unsigned keep;
    bool is_stored;  /* It is an index. */
    entry *tree;     /* Owns all entries. NULL for text in memory. */
    entry *root;     /* What the input's path names. */
    entry *beside;   /* If that is a list of files, the folder that holds them. Owned. */
    const char *how; /* How it was split into submissions, or NULL if it was not. */
} source;

/* The caller closes `s` whatever this returns. */
akin_status source_open(source *s, const akin_input *input, akin_error *err);
void source_close(source *s);

static inline bool source_is(const source *s, akin_input_role role) {
    return s->input->role == role;
}

static inline bool source_holds_many(const source *s) {
    return !source_is(s, AKIN_INPUT_SUBMISSION) && !source_is(s, AKIN_INPUT_BASE);
}

/* Why the caller's globs or filter leave an entry out, or NULL. It lives as long as the process. */
const char *source_excludes(const source *s, const entry *e);
