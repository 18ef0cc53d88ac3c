#include "option.h"

/* Browsers leave port 80 out of Host, and refuse many of the other low ones. */
enum { LOWEST_PORT = 1024 };

PATH_SETTER(set_grades, label.grades)
PATH_SETTER(set_trust, label.trust)
FLAG_SETTER(set_for_training, label.for_training)
WHOLE_SETTER(set_sample, label.site.sample, 1, SIZE_MAX)
WHOLE_SETTER(set_port, label.site.port, LOWEST_PORT, UINT16_MAX)

const option_row label_options[] = {
    {"grades", 0, FOR_LABEL, "FILE", set_grades, "Where the grades are kept; required"},
    {"sample", 0, FOR_LABEL, "N", set_sample,
     "Ask about N pairs across all scores; 100 by default"},
    {"trust", 0, FOR_LABEL, "FILE", set_trust, "Test raters on these pairs, labelled 1 or 0"},
    {"port", 0, FOR_LABEL, "N", set_port, "Listen on this port of 127.0.0.1, not on any free one"},
    {"for-training", 0, FOR_LABEL, NULL, set_for_training,
     "With -o: leave out labels that contradict others"},
    {0},
};
