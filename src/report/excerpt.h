/* The lines of a matched region, laid out for one column of the side-by-side view. */
#pragma once
#include "report/report.h"

typedef struct {
    uint32_t number;                     /* In a notebook, within its cell. */
    const char *start, *end;             /* What is shown of the line. */
    const char *match_start, *match_end; /* The part of that which is matched. */
    bool cut_before, cut_after;          /* The line goes on beyond what is shown. */
    const char *const *marks; /* Where each span of the matched part that stands out starts, */
    size_t mark_count; /* then where it ends. The spans are in order, and this counts them. */
} excerpt_line;

/* An array of excerpt_line, which points into the region's file. */
GArray *excerpt_lines(const akin_region *region);

/* Wraps a line into rows of exactly `width` columns, the last padded with spaces. The caller frees
 * the array of strings. */
GPtrArray *excerpt_wrap(const report *r, const excerpt_line *line, unsigned width);

/* Lines of a notebook, as in "cell 2 line 1 to cell 3 line 8". */
void append_cells(GString *out, const akin_file *notebook, uint32_t first, uint32_t last);
