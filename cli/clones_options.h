/* The options of `akin clones` alone. */
#pragma once

typedef struct {
    const char *unit;
} clones_settings;

void clones_settings_clear(clones_settings *s);
