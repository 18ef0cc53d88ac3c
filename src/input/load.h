#pragma once
#include "input/draft.h"

/* Reads and decodes the files that are new in the draft, in parallel. Each gains a text or a
 * problem, and no longer needs its entry. */
void load_files(draft *d);

/* The file is not compared, since its content shows no language. */
void reject_unknown(draft_file *file, const char *reason);
