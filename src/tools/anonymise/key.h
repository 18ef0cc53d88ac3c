#pragma once
#include <akin/anonymise.h>
#include <glib.h>

struct akin_key {
    GHashTable *stand_ins; /* From a kind of stand-in and a person, both as the file has them. */
    GHashTable *rows;      /* The lines of the file, as a set. */
    GStringChunk *strings;
    unsigned long last_number;
    GHashTable *names; /* See names.h. */
};

/* The stand-in of `person`, who handed in `submission`. A new person gets the next number. */
const char *key_stand_in(akin_key *key, const char *person, const akin_submission *submission);
