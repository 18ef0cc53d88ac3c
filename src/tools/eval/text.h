#pragma once
#include <akin/akin.h>
#include <glib.h>

/* A number with a decimal point, whatever the locale. */
typedef struct {
    char text[24];
} decimal;
decimal with_decimals(double number, int decimals);

/* The start of a white SVG image, whose text is centred. The title must need no escapes. */
GString *svg_begin(int width, int height, const char *title);
