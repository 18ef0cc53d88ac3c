/* Talking to the user: errors, progress, and what the terminal can show. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

enum { EXIT_RAN = 0, EXIT_GATE = 1, EXIT_ERROR = 2 };

/* Prints "akin: MESSAGE" on standard error, and returns EXIT_ERROR. */
int complain(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Whether a --fail-on gate trips. It then says so, since the report may have gone to a file. */
bool gate_trips(bool is_set, size_t count, const char *gate, const char *what);

/* Whether it is a terminal that takes escape sequences. */
bool is_capable_terminal(FILE *stream);
bool wants_colour(FILE *stream);
/* 0 if unknown. */
unsigned width_of(FILE *stream);
/* Whether `stream` is a pipe that its reader has left, as `head` does. That is no error. */
bool is_abandoned(FILE *stream);
/* Flushes it, and says whether all that it was given has been written or was not wanted. */
bool is_written(FILE *stream);
/* Flushes standard output, and returns the exit status that follows from that. */
int finish_printing(void);
