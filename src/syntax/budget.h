/* Parsing that gives up when it takes too much work, at the same point on every machine. */
#pragma once
#include "syntax/lexer.h"

/* Whether the tokens are few and shallow enough for a parser's memory. */
bool fits_a_parser(const token_list *tokens);

/* NULL if it passes the budget of one parse, or takes more than `*steps`, which it lowers by those
 * that it took. The caller frees the tree. */
TSTree *parse_within_budget(TSParser *parser, const TSLanguage *grammar, const char *text,
                            size_t length, uint64_t *steps);
