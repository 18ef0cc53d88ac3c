/* Snippets are often no whole programs. */
#pragma once
#include "syntax/syntax.h"

/* The code that is likeliest to parse. The caller frees it. */
char *repair_snippet(const akin_language *about, const char *text);

/* Reads the repaired snippet. Its tokens point into `*repaired`, which the caller frees. */
syntax read_snippet(char **repaired, syntax_reader *reader, pool *nodes, const akin_language *about,
                    const char *text);
