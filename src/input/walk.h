#pragma once
#include "input/entry.h"

typedef void file_visitor(draft *d, const entry *file, const akin_language *language,
                          void *context);

/* Visits each source file below `root`, once. `language` may be NULL. */
void walk_folder(draft *d, const akin_input *input, const entry *root,
                 const akin_language *language, file_visitor *visitor, void *context);
