#pragma once
#include "learn/blas.h"

typedef struct {
    const char *title;
    matrix places;                            /* Two coordinates for each point. */
    const char *const *names, *const *groups; /* A group is a colour. */
    bool shows_names;                         /* Where there is room, the first points first. */
} scatter;

/* As an SVG image. */
akin_status scatter_draw(const scatter *s, FILE *stream, akin_error *err);
