/* Jupyter notebooks, in formats 3 and 4. */
#pragma once
#include "input/draft.h"

/* Goes by the content, as notebooks get renamed. */
bool is_notebook(const GString *text);

/* Replaces the file's decoded text by its code cells and, if `sets_language`, gives it the
 * kernel's language. Returns NULL, or why it cannot be used. */
const char *notebook_convert(draft *d, draft_file *file, bool sets_language);
