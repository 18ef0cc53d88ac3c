#include "progress.h"

#include "terminal.h"

#include <string.h>

/* A run that ends before the first draw shows nothing. */
enum {
    FIRST_DRAW = 150 * G_TIME_SPAN_MILLISECOND,
    REDRAW = 80 * G_TIME_SPAN_MILLISECOND,
    LOG_LINE = 15 * G_TIME_SPAN_SECOND,
    BAR_COLUMNS = 24,
};

#define ERASE_LINE "\r\033[K"

/* Empty until the step has shown its pace. */
static char *time_left(const progress_bar *bar, gint64 now, size_t total) {
    double spent = (double)(now - bar->step_began) / G_TIME_SPAN_SECOND;
    if (spent < 1 || bar->done >= total) return g_strdup("");
    double left = spent * (double)(total - bar->done) / (double)(bar->done - bar->first_done);
    if (left < 90) return g_strdup_printf(", %.0f s left in this step", MAX(left, 1));
    if (left < 7200) return g_strdup_printf(", %.0f min left in this step", left / 60);
    return g_strdup_printf(", %.1f h left in this step", left / 3600);
}

static void draw(const char *stage, size_t done, size_t total, void *context) {
    progress_bar *bar = context;
    gint64 now = g_get_monotonic_time();
    if (g_strcmp0(stage, bar->step) != 0 || done <= bar->done) {
        bar->step = stage;
        bar->step_began = now;
        bar->first_done = done;
    }
    bar->done = done;
    if (now < bar->next_draw || !total) return;
    bar->next_draw = now + (bar->is_on_terminal ? REDRAW : LOG_LINE);
    g_autofree char *left = time_left(bar, now, total);
    size_t percent = 100 * MIN(done, total) / total;
    if (!bar->is_on_terminal) {
        fprintf(stderr, "akin: %zu%% %s%s\n", percent, stage, left);
        return;
    }
    bar->is_drawn = true;
    char cells[BAR_COLUMNS + 1] = {0};
    memset(cells, '#', BAR_COLUMNS * percent / 100);
    fprintf(stderr, ERASE_LINE "[%-*s] %3zu%% %s%s", BAR_COLUMNS, cells, percent, stage, left);
}

void progress_attach(progress_bar *bar, akin_options *options) {
    *bar = (progress_bar){.is_on_terminal = is_capable_terminal(stderr)};
    bar->next_draw = g_get_monotonic_time() + (bar->is_on_terminal ? FIRST_DRAW : LOG_LINE);
    options->progress = draw;
    options->progress_context = bar;
}

void progress_erase(progress_bar *bar) {
    if (bar->is_drawn) fputs(ERASE_LINE, stderr);
    bar->is_drawn = false;
}
