/* The options of `akin check` alone. */
#include "option.h"

const option_row check_options[] = {
    {0},
};
