#include "option.h"

#include <string.h>

static gboolean set_unit(const char *option, const char *value, G_GNUC_UNUSED void *data,
                         GError **error) {
    if (strcmp(value, "file") == 0) return true;
    if (strcmp(value, "function") != 0 && strcmp(value, "fragment") != 0)
        return reject(error, option, "file", value);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "--unit %s is not in this version, which compares whole files", value);
    return false;
}

const option_row clones_options[] = {
    {"unit", 0, FOR_CLONES, "NAME", set_unit, "What to compare: file"},
    {0},
};

void clones_settings_clear(clones_settings *s) { s->unit = NULL; }
