/* Finds the languages that the files in languages/ describe. Letter case never matters. */
#pragma once
#include <akin/akin.h>

/* By name, title, alias or extension: "go", "C++", "shell" or "cc". NULL if unknown. */
const akin_language *language_named(const char *name);
/* By the extension of a file's name. NULL if unknown. */
const akin_language *language_of_path(const char *path);
