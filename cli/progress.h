/* Tells how far a run is, and how long its step will take yet: as a bar on a terminal, and as a
 * line now and then in a log. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    gint64 next_draw;
    gint64 step_began; /* When `first_done` of it was done. */
    size_t first_done, done;
    const char *step;
    bool is_on_terminal, is_drawn;
} progress_bar;

/* Makes `options` report on standard error. */
void progress_attach(progress_bar *bar, akin_options *options);
void progress_erase(progress_bar *bar);
