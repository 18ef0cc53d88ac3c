/* Tells the language of a file by its content, so that renaming it hides nothing. */
#pragma once
#include "input/draft.h"

/* A quick test that rules out most prose and data. */
bool may_be_code(const char *text);

/* Gives each loaded file that has no language one, or a problem. Also corrects the language of a
 * file whose extension is at odds with its content and with the other submissions. */
void guess_languages(draft *d);
