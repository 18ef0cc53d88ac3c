#pragma once

/* The path of a file from `root`, with links resolved. It is absolute for a file outside `root`,
 * and as it was given if there is no such file. g_free releases it. */
char *path_from_root(const char *root, const char *path);
