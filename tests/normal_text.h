/* The normal form as text, for tests to compare and for people to read. */
#pragma once
#include <akin/akin.h>

/* One statement a line. The program's own names are v1, v2, ... in order of appearance, and the
 * rest is spelled as in `code` where possible. The caller frees it. */
char *normal_text(const akin_language *about, const char *code);
