/* The body of a function as a row of statements, made from its tokens alone. */
#pragma once
#include "represent/source/source.h"

/* A body's tokens, from the source that holds them. */
typedef struct {
    const source *source;
    uint32_t first, end;
} body;

typedef struct {
    uint32_t first, length; /* Among the body's tokens. */
    uint32_t shape;         /* A hash without names and literals. */
    uint32_t wording;       /* A hash without the names of variables. */
} statement;

/* All zeros is empty. Its lists are reused from body to body. */
typedef struct {
    const uint32_t *labels; /* For each token, as are the next three. */
    const uint8_t *shapes, *marks;
    LIST(uint32_t) words;       /* A token's label, or 0 for a variable. */
    LIST(statement) statements; /* Without those that are only brackets. */
} outline;

void outline_read(outline *out, body b);
void outline_clear(outline *o);

static inline bool shape_steers(uint8_t shape) {
    return shape >= SHAPE_CONTROL && shape < SHAPE_KEYWORD;
}

/* All names have one shape, and so have all literals. */
static inline uint32_t blind_shape(uint8_t shape) {
    return shape == SHAPE_STRING ? SHAPE_NUMBER : shape_loosely(shape);
}
