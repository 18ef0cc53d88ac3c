/* A table as people type it or spreadsheets save it: tabs, semicolons or commas part the cells. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

typedef struct {
    size_t first, count; /* Among the table's cells. */
    size_t line;
} table_row;

typedef struct {
    LIST(table_row) rows; /* Those that are not blank. */
    LIST(const char *) cells;
    GStringChunk *strings;
} table;

/* `text` is decoded. */
void table_parse(table *t, const GString *text);
/* The file may be a pipe. `content` is a plural for messages, such as "pairs". */
akin_status table_read(table *t, const char *path, const char *content, akin_error *err);
/* Accepts all zeros. */
void table_clear(table *t);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(table, table_clear)

#define NO_COLUMN SIZE_MAX

/* Without padding; "" where the row has no such cell. */
static inline const char *table_cell(const table *t, const table_row *row, size_t column) {
    return column < row->count ? t->cells.at[row->first + column] : "";
}

/* 1 or 0, also as spreadsheets translate TRUE and FALSE or format a number; or NO_TRUTH. */
int table_truth(const char *cell);
enum { NO_TRUTH = -1 };

/* The column whose cell is one of the headings, which spaces part; or NO_COLUMN. Only a cell's
 * letters count, in lower case. An earlier heading is preferred. */
size_t table_column(const table *t, const table_row *row, const char *headings);
/* The first row with such a column, or NULL. */
const table_row *table_header(const table *t, const char *headings);
