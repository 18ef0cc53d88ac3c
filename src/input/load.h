#pragma once
#include "input/draft.h"
#include "input/parcel.h"

/* Reads and decodes the files that are new in the draft, as a stage. Each gains a kept text or a
 * problem, and no longer needs its entry. */
void load_files(draft *d);

/* The same for a file whose bytes are at hand: in a task, and then on every process. */
void load_pack(parcel *p, draft *d, draft_file *file);
void load_unpack(parcel *p, draft *d, draft_file *file);

/* The file is not compared, since its content shows no language. */
void reject_unknown(draft_file *file, const char *reason);
