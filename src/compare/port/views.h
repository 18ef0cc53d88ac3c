/* The three ways in which routines are looked up and compared. */
#pragma once
#include "compare/port/terms.h"

typedef struct {
    term_table logic; /* Operations, literals and the library's names. */
    term_table words; /* Of names, strings and comments. */
    term_table names; /* Those that it uses, and its titles. A term is a name's number. */
} views;

views views_of(const trees *t, const akin_options *options);
void views_clear(views *v);
