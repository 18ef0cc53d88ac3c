#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Whether a word, in any letter case, is in english.txt, which has no proper names. */
bool is_english(const char *word, size_t length);
