/* Files that are copies of each other as a whole. */
#pragma once
#include "compare/fragments/found.h"

/* Where several classes only show parts of such files, adds one class for them, with no kinds yet,
 * and leaves those with no copies. False if the work has failed. */
bool files_join(findings *found, const shelf *from);
