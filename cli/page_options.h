/* The options of the HTML report. */
#pragma once
#include <akin/page.h>

typedef struct {
    const char *path;  /* NULL for no report. */
    const char *marks; /* A path, or NULL. */
    /* The verb and the words after it. The report shows them without the paths, unless
     * `options.command` is set. */
    char **arguments;
    akin_page_options options; /* Its marks and jobs are filled in later. */
} page_settings;
