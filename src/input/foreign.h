/* Tells code that the author of a project did not write: vendored, generated, installed or hidden.
 * `keep` holds the AKIN_KEEP_ bits of the kinds that are not sought. Each call returns a reason, or
 * NULL for the author's own. */
#pragma once
#include "input/entry.h"

#include <akin/akin.h>

const char *foreign_by_name(const entry *e, unsigned keep);
/* By what an open folder holds. */
const char *foreign_by_marker(const entry *folder, unsigned keep);
const char *foreign_by_text(const GString *text, const akin_language *about, unsigned keep);

/* The kinds that can be nobody's submission, even by name. */
#define KEEP_ALL_BUT_CLUTTER (AKIN_KEEP_VENDORED | AKIN_KEEP_GENERATED)
