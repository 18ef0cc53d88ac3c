/* A file's tokens without its comments, for comparing one text with another. */
#pragma once
#include "represent/source/source.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(source, source_clear)

static inline source code_of(const akin_file *file) { return source_read(file, ""); }

/* `end` is one past the last token. */
typedef struct {
    uint32_t first, end;
} token_range;

static inline token_range tokens_within(const source *s, const akin_region *region) {
    return (token_range){source_token_at(s, region->start), source_token_at(s, region->end)};
}
