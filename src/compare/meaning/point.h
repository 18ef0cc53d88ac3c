/* A program as a point: a vector of bytes, which is compared with others by their cosine. */
#pragma once
#include "compare/meaning/dots.h"
#include "compare/meaning/model.h"

typedef struct {
    int8_t bytes[VECTOR_WIDTH];
    float scale; /* Gives it length 1, unless it is 0. */
} point;

point point_from(const float vector[VECTOR_WIDTH]);
/* Where the model puts a program with these features. */
point point_of_bag(const model *m, const bag *b);

/* Adds it at the length `weight`. */
void point_add(float sum[VECTOR_WIDTH], const point *p, float weight);

/* Of one point with at most TILE others. */
void cosine_row(float *out, const point *query, const point *const *others, size_t count);

static inline float cosine_of_points(const point *a, const point *b) {
    float cosine;
    cosine_row(&cosine, a, &b, 1);
    return cosine;
}

enum { TABLE_QUERIES = 256 };

/* Of at most so many queries with from 1 to TILE others: the same numbers, several times as fast.
 */
void cosine_table(float (*out)[TILE], const point *const *queries, size_t query_count,
                  const point *others, size_t count);
