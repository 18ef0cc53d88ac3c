/* The options that say how to read the inputs. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    const char *language;
    const char **base, **against; /* Paths. */
} input_settings;

void input_settings_clear(input_settings *s);

/* The akin_input of each path in that role, then those of --base and --against. */
GArray *inputs_for(const input_settings *s, akin_input_role role, char *const *paths, size_t count);
