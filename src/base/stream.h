#pragma once
#include <akin/base.h>
#include <glib.h>
#include <stdio.h>

/* Writes all of `text` and flushes the stream. `what` names it in an error. */
akin_status write_string(const GString *text, FILE *stream, const char *what, akin_error *err);
