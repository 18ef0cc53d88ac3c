/* The options that say how to read the inputs. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    const char *language, *encoding, *submissions;
    const char **base, **against, **teams; /* Paths. */
    const char **include, **exclude;       /* Globs. */
    unsigned keep;
    /* No option sets the rest; a verb may. */
    bool hashes;
    bool by_folder; /* The files that lie in one folder are one submission. */
    akin_path_filter *filter;
    void *filter_context;
} input_settings;

void input_settings_clear(input_settings *s);

/* The akin_input of each path in that role, then those of --base, --against and --teams. */
GArray *inputs_for(const input_settings *s, akin_input_role role, char *const *paths, size_t count);
