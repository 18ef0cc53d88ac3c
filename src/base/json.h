#pragma once
#include <glib.h>
#include <jansson.h>

/* Takes the value. Pure ASCII keeps it harmless on a terminal. */
void append_json(GString *out, json_t *value);

/* As escape_name spells it. NULL stays NULL. */
json_t *escaped_json(const char *name);
/* JSON cannot hold a name that is not UTF-8, so such a name is spelled as in the other formats.
 * NULL stays NULL. */
json_t *name_json(const char *name);
json_t *count_json(size_t count);
