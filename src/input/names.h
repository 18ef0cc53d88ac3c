/* What the name of a file says about its content. Letter case never matters. */
#pragma once
#include <akin/akin.h>

/* Whether the name ends in a dot and one of the extensions, which spaces part. */
bool has_extension(const char *name, const char *extensions);
/* Without its last extension. The caller frees it. */
char *name_less_extension(const char *name);
/* What a file was called before it gained ".txt", " (1)" or the like to pass an upload form or a
 * download. The caller frees it. */
char *name_before_upload(const char *name);

bool names_an_archive(const char *name);
bool names_a_notebook(const char *name);
/* A source file, a notebook or an archive. */
bool names_code(const char *name);
/* The language that a word such as "python3.11" or "C++17" names, or NULL. */
const akin_language *language_of_version(const char *word);
