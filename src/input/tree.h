/* Ways into the tree of entries that are the same for folders and archives. */
#pragma once
#include "input/entry.h"
#include "input/limits.h"

#include <akin/akin.h>

/* Takes the cost of an archive from `left`. Returns why it may not be opened, or NULL. */
const char *tree_admit(const entry *archive, allowance *left);
/* Brings the bytes of the admitted archives that lie in others. `options` may be NULL. */
void tree_fetch(const GPtrArray *archives, const akin_options *options);
/* Finds the children of a folder, or of an archive that has been fetched. If they are not all
 * found, it gains a problem. Returns false for a file that is no archive. */
bool tree_list(entry *e, allowance *left);
/* All three, for one entry. Does nothing if it is open. */
bool tree_open(entry *e, allowance *left);

/* The entry at a relative path, with either kind of slash, or NULL. */
entry *tree_find(entry *folder, const char *path, allowance *left);
/* The entry that a user's path names, which may lead into an archive; NULL, with errno set, if
 * there is none. The caller frees *root, unless NULL, which holds the entry. */
entry *tree_reach(entry **root, const char *path, allowance *left);

/* Reads and decodes small files, such as a platform's lists. Returns an array of as many GString,
 * with NULL for each entry that has gained a problem. */
GPtrArray *tree_texts(entry *const *files, size_t count, const akin_options *options);
