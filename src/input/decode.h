/* Turns the bytes of a source file into the text that an akin_file promises. */
#pragma once
#include <glib.h>

/* Rewrites `text` as valid UTF-8 with LF line ends and no NUL or byte-order mark. Returns NULL, or
 * why the bytes are not source code. */
const char *decode_text(GString *text);
