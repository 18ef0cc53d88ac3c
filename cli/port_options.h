/* The options of `akin compare` that concern ports. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef enum { COMPARE_BY_INPUT = 0, COMPARE_FUNCTIONS, COMPARE_WHOLES } compare_unit;

typedef struct {
    compare_unit unit;
    uint32_t least_lines;
    bool fail_on_missing, fail_on_drift;
} port_settings;
