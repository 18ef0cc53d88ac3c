/* The parts of a file that may hold a name. */
#pragma once
#include <akin/collection.h>

typedef enum {
    TEXT_CODE, /* A name or a number. */
    TEXT_STRING,
    TEXT_COMMENT,
    TEXT_HEADER,    /* A comment or a docstring that comes before the code. */
    TEXT_SIGNATURE, /* A string that is given to a variable such as `__author__`. */
} text_role;

typedef void text_visitor(void *context, text_role role, const char *start, const char *end);
void each_text(const akin_file *file, text_visitor *visit, void *context);

/* What follows a label such as "Author:" in a line, or NULL. */
const char *after_author_label(const char *line, const char *end);
