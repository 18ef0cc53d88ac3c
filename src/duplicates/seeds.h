/* A seed is a statement with the few tokens after it. Copies have seeds of the same shape. */
#pragma once
#include "duplicates/source.h"

typedef struct {
    uint32_t shape;   /* A hash that consistent renaming leaves unchanged. */
    uint16_t text;    /* A hash of the same tokens as they are spelled. */
    uint16_t further; /* Like `shape`, of more tokens. */
    uint32_t turn;    /* Its source's place in `order`. */
    uint32_t token : 31;
    bool is_reported : 1; /* It has MARK_REPORTED. */
} seed;

/* A seed is compared with this many on each side of it. */
enum { SEED_REACH = 3 };

typedef struct {
    uint32_t token, rank; /* `rank` is its place in `sorted`. */
} seed_place;

/* The seeds whose shape is not unique. */
typedef struct {
    /* The sources from the smallest to the largest. Unlike their names, this order survives a
     * renaming of files, and unlike a hash it survives most edits. */
    uint32_t *order;
    seed *sorted; /* Those of one shape lie together, and the most alike of them side by side. */
    size_t count;
    /* Those of turn t that are not reported run from first[t] to first[t + 1], in no order. */
    seed_place *places;
    uint32_t *first;
    uint32_t length; /* In tokens. */
} seed_index;

seed_index seeds_index(const source_set *sources, const akin_options *options);
void seeds_free(seed_index *index);
