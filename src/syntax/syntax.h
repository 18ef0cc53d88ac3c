/* Text becomes the neutral form: tokens from the lexer, and a tree from the grammar. */
#pragma once
#include "syntax/lexer.h"
#include "syntax/tree.h"

/* Holds what one thread reuses from file to file. */
typedef struct syntax_reader syntax_reader;

typedef struct {
    const token *tokens; /* Lent until the reader's next file. */
    size_t token_count;
    node *tree;       /* A block. Without a parse, it holds each statement's tokens. */
    bool over_budget; /* The language has a grammar, but at most the ends were parsed. */
} syntax;

syntax_reader *syntax_reader_new(void);
/* A faster one, that spares the parser most comments. Broken code may give another tree. */
syntax_reader *syntax_reader_new_abridging(void);
void syntax_reader_free(syntax_reader *reader);

/* Takes the nodes from `nodes`. They count tokens from `first_token`. Unless that is 0, the file
 * goes on with the program of the one before, and shares its budget. */
syntax syntax_read(syntax_reader *reader, const akin_file *file, pool *nodes, uint32_t first_token);
