#pragma once
#include <stddef.h>

/* A doc comment without its markers, on one line: its first sentence, and the rest. Each is NULL if
 * it is empty. The caller frees them. */
void read_doc(char **title, char **text, const char *comment, size_t length);
