/* Who handed in a submission, as far as its name tells. */
#pragma once
#include <akin/collection.h>

/* `name`, less the extension if the submission is one source file. The caller frees it. */
char *name_without_extension(const akin_submission *s, const char *name);

/* The same in each assignment, and however it was packed. The caller frees it. */
char *person_of(const akin_collection *collection, const akin_submission *s);
