#include "option.h"

const option_row page_options[] = {
    {0},
};

void page_settings_clear(page_settings *s) { s->path = NULL; }
