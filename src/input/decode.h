/* Turns the bytes of a source file into the text that an akin_file promises. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#define BINARY_REASON "binary file"
#define EMPTY_REASON "empty"

/* Rewrites `text` as valid UTF-8 with LF line ends and no NUL or byte-order mark. Returns NULL, or
 * why the bytes are not source code. */
const char *decode_text(GString *text);
/* The same, but text that would need a guess is taken to be in `encoding`, unless that is NULL. */
const char *decode_text_from(GString *text, const char *encoding);
bool is_encoding(const char *name);

/* Whether a file that starts so is not worth reading on. */
bool starts_as_binary(const GString *start);
/* The name of a legacy encoding, or "". The caller frees it. */
char *guess_encoding(const GString *text);
