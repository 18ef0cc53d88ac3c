#pragma once
#include <akin/akin.h>
#include <glib.h>

/* Fills `err`, unless NULL, and returns `status`. */
akin_status fail(akin_error *err, akin_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);
