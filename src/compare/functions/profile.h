/* What is kept of a file's functions once it is parsed. It depends on the file's text and language,
 * the model and the least size alone, and is one block of bytes, so that a cache can hold it. */
#pragma once
#include "compare/functions/outline.h"
#include "compare/functions/signature.h"
#include "compare/meaning/model.h"
#include "syntax/syntax.h"

/* Any unit; see units.h. */
typedef struct {
    uint32_t first, end;           /* Tokens of the file's source. */
    uint32_t name_start, name_end; /* Bytes. */
    uint64_t has_profile;
} unit_place;

enum { MEANING_WIDTH = 2 * ROW_WIDTH };

/* A unit that is large enough to compare. */
typedef struct {
    uint64_t wording;        /* Of its body: equal if only the names of variables differ. */
    signature shapes, words; /* Of short runs of tokens. */
    /* The model's vector: the learned half, and the sketch folded to the same width. */
    int8_t meaning[MEANING_WIDTH];
    signature signs; /* Of that. */
    float scale;     /* Gives it length 1. */
    uint32_t body;   /* Its first token. */
    uint32_t lines;
    uint32_t name;  /* A label, or 0. */
    uint32_t logic; /* How many different operations it holds; 0 if it has no meaning. */
    bool is_plain;  /* It neither branches nor computes, and calls at most once. */
} profile;

typedef struct {
    uint32_t unit_count, profile_count;
    uint32_t over_budget; /* It could not be parsed. */
    uint32_t padding;
    unit_place units[]; /* The profiles follow. */
} file_profile;

static inline const profile *profiles_of(const file_profile *f) {
    return (const profile *)(f->units + f->unit_count);
}

static inline size_t file_profile_size(const file_profile *f) {
    return sizeof *f + f->unit_count * sizeof(unit_place) + f->profile_count * sizeof(profile);
}

typedef enum {
    UNITS_LARGE_ENOUGH, /* Those of fewer than `least_tokens` get no profile. */
    UNITS_WHOLE,        /* The file is one unit: a function that is most of it, or else all. */
} unit_scope;

/* g_free releases the result. */
file_profile *file_profile_new(syntax_reader *reader, const source *s, const model *m,
                               unit_scope scope, uint32_t least_tokens);
