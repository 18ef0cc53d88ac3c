/* Sorts points into cells, each around a centre, so that a point's nearest lie in the few cells
 * whose centres are nearest to it. Cells that are near each other mostly have near numbers, so the
 * neighbours of one block lie in few others. */
#pragma once
#include "compare/meaning/space.h"

enum { PROBES = 96 }; /* Enough to find nearly all of each point's 40 nearest among a million. */

typedef struct {
    space points;                /* Cell after cell. */
    uint32_t *order;             /* For each of these, the index by which the source read it. */
    size_t count;                /* Of cells, */
    size_t probes;               /* and of those in which a point looks for its nearest. */
    point *centres;              /* NULL if there is only one. */
    uint32_t *starts;            /* Of each, and the last one's end. */
    const akin_options *options; /* Borrowed. */
} cells;

/* Few points, and those of an exhaustive run, make one cell and keep their order. False if the work
 * has failed. Either way the caller clears it. */
bool cells_make(cells *out, point_source source, size_t probes, const akin_options *options);
void cells_clear(cells *c);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cells, cells_clear)
