/* A project's file of settings. It comes with the code, which may be anyone's, so it can name no
 * place to write to but a baseline within its own folder. */
#pragma once
#include "options.h"

/* Finds the nearest from `folder` up to `root`, and gives `s` those of its settings that the
 * command line did not give. Sets `home` to its folder, or NULL if there is none; g_free releases
 * that. The globs count from there, so they stay in `own`, which the caller clears. Prints the
 * error when it returns false. */
bool config_apply(settings *s, settings *own, char **home, const char *folder, const char *root);

/* The rest of `path`, or NULL unless it lies below `folder`. Both are real paths. */
const char *path_below(const char *folder, const char *path);
