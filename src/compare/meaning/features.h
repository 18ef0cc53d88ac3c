/* The features of code, and of text about code. They do not depend on the language. */
#pragma once
#include "compare/meaning/bag.h"
#include "represent/program/program.h"

/* wording.c. The list holds the logic already, which tells the code that is in use. */
void sight_words(sightings *out, const program *p);
/* A description counts by its first words only. */
void sight_description(sightings *out, const char *text, size_t length);

/* logic.c */
void sight_logic(sightings *out, const program *p, const node *normal_form);

static inline sightings sight_program(const program *p, const node *normal_form) {
    sightings found = {0};
    list_reserve(&found, 8 * p->steps.count + p->tokens.count + 1);
    sight_logic(&found, p, normal_form);
    sight_words(&found, p);
    return found;
}
