#include "option.h"

PATH_SETTER(set_report, page.path)
PATH_SETTER(set_marks, page.marks)
WORD_SETTER(set_title, page.options.title)

const option_row page_options[] = {
    {"report", 0, FOR_REPORTS, "FILE.html", set_report, "Also write a report for the browser"},
    {"title", 0, FOR_REPORTS, "TEXT", set_title, "The heading of that report"},
    {"marks", 0, FOR_CHECK | FOR_COMPARE, "FILE", set_marks,
     "Show the marks that an earlier report exported"},
    {0},
};
