/* Runs that two programs share, in their tokens and in their normal forms. */
#pragma once
#include "explain/evidence/evidence.h"
#include "represent/program/row.h"

/* The two ways to read a program. Tokens show declarations and unused code; the normal form sees
 * through disguises. */
typedef enum { READ_TOKENS, READ_STEPS, READING_COUNT } reading_kind;

typedef struct {
    row items;
    size_t width;
    uint32_t *windows; /* None is 0. */
    size_t window_count;
} reading;

reading reading_of(const program *p, reading_kind kind);
void reading_clear(reading *r);

/* `common` may be NULL. */
bool is_common(const common_code *common, uint32_t window);

typedef struct {
    uint32_t a, b, length; /* In items. */
} tile;

typedef LIST(tile) tile_list;

/* No item is in two tiles, and no tile is common code alone. */
tile_list find_tiles(const reading *a, const reading *b, const common_code *common);
