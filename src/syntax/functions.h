/* Finds where a file's functions and their doc comments lie. */
#pragma once
#include "syntax/syntax.h"

typedef struct {
    uint32_t start, end; /* Bytes of the file: from its modifiers or type to its last bracket. */
    /* Its doc comment, above it or (a docstring) inside it. Empty if none. */
    uint32_t doc_start, doc_end;
} function_span;

typedef LIST(function_span) function_list;

/* The named functions and methods that have a body and are not inside another, in order. The
 * caller frees `.at`. */
function_list find_functions(syntax_reader *reader, const akin_file *file);
