/* Reads files that are no source code, such as lists and settings. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

/* Appends what is left to read, but stops once there is more than `most`. Returns 0 or an error
 * number. */
int read_to_end(GString *text, int descriptor, size_t most);

/* Reads a file or pipe of at most `most` bytes, decoded as by decode_text. It may be empty.
 * g_free releases it. */
akin_status read_text_file(char **out, const char *path, size_t most, akin_error *err);
