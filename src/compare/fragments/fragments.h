/* Classes of duplicated fragments. */
#pragma once
#include "compare/fragments/found.h"

/* Adds to `found` the classes that say more than those of functions in it. With `explain`, it also
 * adds what rules left out. False if the work has failed. */
bool fragments_find(findings *found, const shelf *from, bool explain);
