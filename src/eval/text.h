#pragma once
#include <akin/akin.h>
#include <glib.h>

/* A number with a decimal point, whatever the locale. */
typedef struct {
    char text[24];
} decimal;
decimal with_decimals(double number, int decimals);

/* Writes all of `text` and flushes the stream. `what` names it in an error. */
akin_status write_text(const GString *text, FILE *stream, const char *what, akin_error *err);
