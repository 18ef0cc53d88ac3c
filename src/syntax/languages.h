/* Finds the languages that the files in languages/ describe. Letter case never matters. */
#pragma once
#include <akin/akin.h>

/* By name, title, alias or extension: "go", "C++", "shell" or "cc". NULL if unknown. */
const akin_language *language_named(const char *name);
/* By the extension of a file's name. NULL if unknown. */
const akin_language *language_of_path(const char *path);

/* Its place among the languages. */
static inline uint8_t language_number(const akin_language *about) {
    uint8_t i = 0;
    while (akin_language_at(i) != about) i++;
    return i;
}
