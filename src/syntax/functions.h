/* Finds where a file's functions and their doc comments lie. */
#pragma once
#include "syntax/syntax.h"

typedef struct {
    uint32_t start, end; /* Bytes of the file: from its modifiers or type to its last bracket. */
    /* Its doc comment, above it or (a docstring) inside it. Empty if none. */
    uint32_t doc_start, doc_end;
    uint32_t name_start, name_end; /* Empty if it has no name. */
    uint32_t body_start;
    uint32_t first_token, last_token; /* The last is part of it. */
    uint32_t depth;                   /* How many of the functions found hold it. */
    node *function;                   /* These two are in the tree, and NULL once that is gone. */
    const node *parent;
} function_span;

typedef LIST(function_span) function_list;

/* By where they start; for qsort. */
int function_span_order(const void *a, const void *b);

typedef enum {
    FUNCTIONS_OUTERMOST, /* The named functions and methods that are not inside another. */
    FUNCTIONS_NESTED,    /* Also those inside others, up to 8 deep, and those without a name. */
} function_scope;

/* The functions that have a body, in the order in which they start. `read` counts its tokens from
 * 0, and is not normalised yet. The caller frees `.at`. */
function_list functions_in(const akin_file *file, const syntax *read, function_scope scope);

/* Whether the code is mostly one function. A constructor, or a method in JavaScript, is none
 * outside a class. */
bool is_one_function(syntax_reader *reader, const akin_language *lang, const GString *code);

/* The outermost functions of a file that is not read yet. */
function_list find_functions(syntax_reader *reader, const akin_file *file);
