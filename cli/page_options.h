/* The options of the HTML report. */
#pragma once

typedef struct {
    const char *path; /* NULL for no report. */
} page_settings;

void page_settings_clear(page_settings *s);
