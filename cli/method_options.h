#pragma once
#include <akin/networks.h>

typedef struct {
    akin_network_training network;
    const char **documentation;
    akin_map map;
    bool has_map, has_colour;
} method_settings;
