/* The paper's equations 3 and 4: how alike two snippets are, by their descriptions and types. */
#pragma once
#include "compare/methods/simon/adw.h"
#include "compare/methods/simon/content.h"
#include "compare/methods/simon/types.h"

enum { MOST_DESCRIPTIONS = 5 }; /* Of one snippet. */

/* Which parts are in use. All zeros is the whole method. */
typedef struct {
    bool no_types, no_expansion, no_adw, no_titles, no_content;
    adw_measure of_titles;
    content_measure of_content;
} configuration;

typedef struct {
    const char *text;   /* Its first line is the title. */
    const char *origin; /* The entry of the oracle that has it; NULL if the snippet brought it. */
} description;

/* A description, ready to be compared. */
typedef struct {
    description source;
    phrase title;
    uint32_t own_words; /* Of the title. The rest are related to them. */
    uint8_t
        causes[LONGEST_PHRASE]; /* For each word of the title: the own one that it is there for. */
    content *title_words, *all_words;
} wording;

/* Adds the title's words to `titles`. */
wording wording_of(description d, const configuration *use, const wordnet *net, const lexicon *l,
                   adw *titles);
void wording_clear(wording *r);

typedef struct {
    type_signature types;
    size_t count;
    wording *wordings;
} snippet;

typedef struct {
    float score;
    const wording *sides[2]; /* The two descriptions that are most alike. */
    float titles, content;
    float types; /* Negative if they do not count. */
    alignment aligned;
} comparison;

void compare_snippets(comparison *out, const configuration *use, adw_scratch *scratch,
                      const snippet *a, const snippet *b);

/* grounds.c: lines that name the words which decided. The first side is A. */
void write_grounds(GString *out, const comparison *c, const configuration *use, const adw *titles,
                   const snippet *const sides[2]);
