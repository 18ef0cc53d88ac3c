#include "option.h"

#include <string.h>

SETTER(set_unit) {
    bool functions = strcmp(value, "function") == 0;
    SETTINGS->port.unit = functions ? COMPARE_FUNCTIONS : COMPARE_WHOLES;
    return functions || strcmp(value, "file") == 0 ||
           reject(error, option, "function or file", value);
}

WHOLE_SETTER(set_least_lines, port.least_lines, 1, UINT32_MAX)

const option_row port_options[] = {
    {"unit", 0, FOR_COMPARE, "NAME", set_unit,
     "function: which is which (for two folders); file: both answers"},
    {"min-lines", 0, FOR_COMPARE, "N", set_least_lines, "Do not list shorter functions as missing"},
    {0},
};
