/* Opens the file of a method's model. */
#pragma once
#include <akin/base.h>
#include <glib.h>

/* Returns what is wrong with the bytes, as in "is damaged", or NULL. It may take a reference. */
typedef const char *model_reader(void *out, GBytes *bytes);

/* With no path, the model that akin ships for that method. After an error, the caller clears
 * whatever `read` has put in `out`. */
akin_status model_file_read(void *out, model_reader *read, const char *method_name,
                            const char *path, akin_error *err);
