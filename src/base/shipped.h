/* The files of data that akin ships and trains. `what` names one in an error: "model". */
#pragma once
#include <akin/akin.h>
#include <glib.h>

/* In share/akin near the library or the program, else under $XDG_DATA_DIRS, else under the prefix
 * that the build was given. The caller frees it. */
char *shipped_path(const char *name);

akin_status map_data_file(GBytes **out, const char *what, const char *path, akin_error *err);
/* Replaces the file in one step. */
akin_status write_data_file(const void *bytes, size_t size, const char *what, const char *path,
                            akin_error *err);
