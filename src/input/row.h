/* One line of JSON Lines, on its way through a parcel. */
#pragma once
#include "input/draft.h"
#include "input/parcel.h"

/* What all rows of a file share. */
typedef struct {
    draft *draft;
    const source *source;
    draft_owner *owner; /* NULL if each row is a submission of its own. */
    const char *path;   /* Kept by the draft. */
} row_setting;

/* `line` is only room to work in. */
void row_pack(parcel *p, const row_setting *s, const char *bytes, size_t length, GString *line);
/* Adds the row to the draft, or a notice. Returns false if the line is blank. */
bool row_unpack(parcel *p, const row_setting *s, size_t number);
