/* The views of a program: sets of hashed features, each of which survives other disguises. */
#pragma once
#include "represent/program/program.h"

typedef enum {
    VIEW_STEPS,    /* Windows of the normal form. */
    VIEW_FLOW,     /* The successive uses of each variable, however far apart they stand. */
    VIEW_PHRASES,  /* Short windows of tokens, with names and literals blank. */
    VIEW_PASSAGES, /* A sample of the long ones. */
    VIEW_WORDS,    /* The words that names are made of. */
    VIEW_NAMES,    /* Names in the order that they come in. */
    VIEW_COMMENTS, /* Windows of their words. */
    VIEW_TEXT,     /* Windows of tokens as written. */
    VIEW_LAYOUT,   /* Windows of the spacing between tokens. */
    VIEW_PREAMBLE, /* Imports and directives, and their order. */
    VIEW_COUNT
} view;

/* The lowest bit of a feature's hash is always set. */
enum { FEATURE_BITS = 31 };

typedef struct {
    uint32_t starts[VIEW_COUNT + 1]; /* View v has hashes[starts[v]] up to hashes[starts[v + 1]]. */
    uint32_t hashes[];               /* None is twice in one view. */
} features;

/* Returns a `features`. */
void *features_of(const void *context, const program *p, const node *normal_form);
size_t features_size(const void *made);
