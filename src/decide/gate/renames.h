#pragma once
#include <akin/collection.h>
#include <glib.h>

/* Both arrays hold akin_file. Returns a table from each added file to the deleted one that it was,
 * which has its text or over half of its lines. No deleted file is in it twice. */
GHashTable *find_renames(const GPtrArray *added, const GPtrArray *deleted);
