/* Two columns of numbered lines. */
#pragma once
#include "report/line_up.h"

typedef struct {
    int margin;    /* Columns for a label in front of both. */
    int digits;    /* Columns for a line number. */
    unsigned text; /* Columns for the text beside it. */
} layout;

layout lay_out(const report *r, uint32_t last_line, int margin);
/* Long lines wrap. `label` stands in the margin. */
void write_lines(report *r, layout l, const char *label, line_pair lines);

/* A line without a number. It points into `text`. */
excerpt_line caption(const char *text);
/* The region's first line, without its indent and not too long. */
excerpt_line brief_line(const akin_region *region);
