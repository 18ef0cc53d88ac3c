/* Finds functions by their brackets alone: those that a parser lost among macros or errors, and
 * those of a language that has no grammar. */
#pragma once
#include "represent/source/source.h"
#include "syntax/functions.h"

static inline bool has_braced_functions(const language *lang) {
    return lang->statements == STATEMENTS_SEMICOLONS && lang->brackets_calls;
}

/* Adds each `name(...) {...}` that starts in none of `units`, with no node and no tokens of the
 * parser. Keeps them in order. */
void add_braced_units(function_list *units, const source *s);
