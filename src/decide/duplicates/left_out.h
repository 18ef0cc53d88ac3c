/* What the quiet rules hid. */
#pragma once
#include "compare/fragments/found.h"

typedef LIST(akin_left_out) left_out_list;

/* Lists the regions that the sources' marks and `found->quiet` name, less the code that is in a
 * finding. The copies must be in the order of their places. False if the work has failed. */
bool left_out_find(left_out_list *out, findings *found, const shelf *from);
