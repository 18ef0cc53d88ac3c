/* Runs git, which may not fetch, write, or start a program that a repository names. Callers keep to
 * commands that read no file of the working tree through git: those would run filters. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

/* `top` is the top of the working tree. `input`, unless NULL, goes to git's standard input. The
 * words end with NULL. Returns what git printed, or NULL if it failed. */
GString *git_run(const char *top, const GString *input, akin_error *err,
                 ...) G_GNUC_NULL_TERMINATED;

/* Whether the folder has a `.git`. */
bool is_checkout(const char *folder);
