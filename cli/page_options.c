#include "option.h"

PATH_SETTER(set_report, page.path)
PATH_SETTER(set_marks, page.marks)

SETTER(set_title) {
    SETTINGS->page.options.title = g_intern_string(value);
    return true;
}

const option_row page_options[] = {
    {"report", 0, FOR_REPORTS, "FILE.html", set_report, "Also write a report for the browser"},
    {"title", 0, FOR_REPORTS, "TEXT", set_title, "The heading of that report"},
    {"marks", 0, FOR_CHECK | FOR_COMPARE, "FILE", set_marks,
     "Show the marks that an earlier report exported"},
    {0},
};

void page_settings_clear(page_settings *s) { s->path = NULL; }
