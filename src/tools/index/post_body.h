/* The HTML of a post on Stack Exchange. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

typedef struct {
    GString *code;
    const akin_language *language; /* As the post marks it, or NULL. */
} code_block;

typedef struct {
    GString *prose; /* All but the blocks, on one line. */
    LIST(code_block) blocks;
} post_body;

post_body post_body_read(const char *html);
void post_body_clear(post_body *body);
