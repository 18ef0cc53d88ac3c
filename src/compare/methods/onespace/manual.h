/* API documentation: HTML, manual pages and plain text, any of them gzipped. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

typedef struct {
    char *path;
    const akin_language *language; /* NULL if it is for all. */
    char *text;                    /* Its words, as `copy_word` reads them. */
    char *entries; /* A sentence for each name that it describes: the name, and the first words. */
} manual_page;

typedef LIST(manual_page) manual;

/* Each source is "PATH" or "LANGUAGE=PATH". The list ends with NULL, or is NULL. */
akin_status manual_read(manual *out, const char *const *sources, const akin_options *options,
                        akin_error *err);
void manual_clear(manual *m);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(manual, manual_clear)

/* The languages of a family share their pages. */
bool page_is_for(const manual_page *page, const akin_language *lang);
