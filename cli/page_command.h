#pragma once

/* The command that starts with `arguments`, a verb and what follows it, as a case file may show it:
 * each operand, and each value that could name a student, gives way to its placeholder from --help.
 * The caller frees the result. */
char *command_without_paths(char **arguments);
