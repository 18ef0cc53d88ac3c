/* Each block of code in a good answer on Stack Exchange is a snippet, which its question describes.
 */
#pragma once
#include "input/store/record.h"
#include "tools/index/dump.h"

#include <akin/index.h>

/* Lends each snippet to `visit`. A failure goes to `s`, whose temporary tables hold the posts. */
void posts_visit(store *s, const akin_input *input, const akin_add_options *how,
                 void (*visit)(const record *, void *context), void *context);
