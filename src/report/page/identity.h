/* What tells a submission from all others, in this run and in a later one. Marks go by it. */
#pragma once
#include <akin/akin.h>

typedef struct {
    /* The student, or else the name below its input, less a file's extension. That of reference
     * work is never a student's. */
    char *person;
    char digest[17]; /* Of the files' text, whatever they are called. */
    char id[17];     /* Of those two. */
} identity;

/* The caller frees `person` with g_free. */
identity identity_of(const akin_collection *collection, const akin_submission *submission);
