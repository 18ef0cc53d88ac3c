/* A model's file, mapped into memory; docs/formats.md describes the format. */
#pragma once
#include "base/memo.h"
#include "compare/meaning/bag.h"

#include <akin/akin.h>

/* Raise it with any change to the layout below. */
#define MODEL_MAGIC "akinmodl"

enum { MODEL_VERSION = 1 };

/* A vector is the sum of its features' learned rows, and then a sketch of the features themselves,
 * in which each stands once in each block. The sketch serves for features that no model has seen.
 */
enum { ROW_WIDTH = 256, SKETCH_BLOCK = 256, SKETCH_WIDTH = 3 * SKETCH_BLOCK };
enum { VECTOR_WIDTH = ROW_WIDTH + SKETCH_WIDTH };

enum { KIND_SLOTS = 16, CLUE_COUNT = 12, BUCKET_BITS = 16, BUCKET_COUNT = 1 << BUCKET_BITS };

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t count;            /* Of features. */
    uint64_t checksum;         /* XXH3 of all that follows it. */
    float unknown[KIND_SLOTS]; /* By kind: the weight in the sketch of a feature without a row. */
    float clue_weights[CLUE_COUNT]; /* See odds.h. */
} model_header;

typedef struct {
    float step;                     /* A nibble n stands for (n - 7.5) * step. */
    float weight;                   /* In the sketch. */
    uint8_t nibbles[ROW_WIDTH / 2]; /* The low ones are the row's first half. */
} model_row;

/* Ascending keys, and where those with each value of the top bits start. */
typedef struct {
    const uint32_t *buckets; /* BUCKET_COUNT + 1 of them. */
    const feature *keys;
} key_index;

#define NO_ROW UINT32_MAX

static inline uint32_t row_of_key(key_index index, feature key) {
    const uint32_t *bucket = &index.buckets[key >> (32 - BUCKET_BITS)];
    for (uint32_t i = bucket[0]; i < bucket[1]; i++)
        if (index.keys[i] == key) return i;
    return NO_ROW;
}

/* The caller frees the result. */
uint32_t *buckets_for(const feature *keys, uint32_t count);

typedef struct {
    const model_header *header;
    key_index index;
    const model_row *rows;
    GBytes *file;
    memo *spots; /* For find_shared. */
} model;

/* A `path` of NULL stands for the model that akin ships. */
akin_status model_open(model *out, const char *path, akin_error *err);
void model_close(model *m);

/* Fills in the header's magic, version and checksum, and replaces the file in one step. */
akin_status model_write(const model *m, const char *path, akin_error *err);
