/* What the quiet rules hid. */
#pragma once
#include "duplicates/found.h"

typedef LIST(akin_left_out) left_out_list;

/* The regions that the sources' marks and `found->quiet` name, less the code that is in a finding.
 * The caller frees `.at`. */
left_out_list left_out_find(const source_set *sources, const findings *found);
