/* Names and code come from students, so nothing in them may act on a terminal, split a row of data
 * or hide. */
#pragma once
#include <glib.h>

/* Appends the character at `*at` and steps past it. Controls, invisible characters and bytes that
 * are not UTF-8 are spelled out, as \n, \x1B or \u{202E}. Returns the columns that it takes. */
unsigned escape_character(GString *out, const char **at);

/* The same for each character of a text. */
void escape_text(GString *out, const char *text);

/* Appends a name with those escapes and with backslashes doubled, so different names stay
 * different. Returns the columns that it takes. */
size_t escape_name(GString *out, const char *name);

/* Turns an escaped name into a cell of CSV that a spreadsheet takes for text. */
void quote_for_csv(GString *cell);
