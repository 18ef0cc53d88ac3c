/* Programs as points: vectors of bytes, which are compared by their cosine. */
#pragma once
#include "check/method.h"
#include "meaning/model.h"

typedef struct {
    int8_t bytes[VECTOR_WIDTH];
    float scale; /* Gives it length 1, unless it is 0. */
} point;

point point_from(const float vector[VECTOR_WIDTH]);
/* Where the model puts a program with these features. */
point point_of_bag(const model *m, const bag *b);

typedef struct {
    int8_t (*bytes)[VECTOR_WIDTH]; /* Aligned for the kernels. */
    float *scales;
    size_t count;
} space;

/* Its points are not set yet. */
space space_new(size_t count);
void space_put(const space *s, size_t index, const point *p);
void space_clear(space *s);

/* Pairs each point with its `neighbours` nearest, without a table of all pairs. If `kinds` is not
 * NULL, they are of another kind than its own. Ordered by a, then b, with no scores yet. */
set_pair_list space_nearest(const space *s, size_t neighbours, const uint8_t *kinds,
                            const akin_options *options);

/* Sets each pair's score to its cosine. Quickest if the pairs with one `a` stand together. */
void space_measure(const space *s, set_pair *pairs, size_t count, const akin_options *options);
