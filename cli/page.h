/* Writing the HTML report. Without --report, each call does nothing and succeeds. Those that return
 * a bool print the error when they return false. */
#pragma once
#include "options.h"
#include "output.h"

typedef struct {
    output output; /* The caller makes sure that it spares the inputs. */
    akin_page_options options;
    akin_marks *marks;
    char *command;
} page;

/* Before the check: makes sure that the report has a place, and reads the marks. */
bool page_prepare(page *p, const settings *s);
bool page_write(page *p, const akin_assignment *assignments, size_t count);
bool page_write_duplicates(page *p, const akin_review *review);
void page_clear(page *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(page, page_clear)
