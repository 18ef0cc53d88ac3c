/* One file's part in a port. Its names are still the labels of their text. */
#pragma once
#include "compare/port/routine.h"
#include "syntax/syntax.h"

typedef enum { NAME_READ, NAME_DEFINED, NAME_CHANGED } mention_kind;

/* A name, and what happens to it. It is defined by a value outside any function. */
typedef struct {
    uint32_t label, spelling;
    mention_kind kind;
    step value; /* If that is a number; else a head of 0. */
} mention;

typedef struct {
    const source *source;
    LIST(routine) routines;
    LIST(mention) mentions; /* Of every name in the routines' steps and titles. */
    const char *flaw;       /* Why its functions could not be found, or NULL. */
} reading;

/* `path` is that below the root of its tree. */
reading read_for_port(syntax_reader *reader, const source *lexed, const char *path, const model *m);
