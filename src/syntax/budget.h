/* Parsing that gives up when it takes too much work, at the same point on every machine. */
#pragma once
#include <stddef.h>
#include <tree_sitter/api.h>

/* NULL if it passes the budget. The caller frees the tree. */
TSTree *parse_within_budget(TSParser *parser, const TSLanguage *grammar, const char *text,
                            size_t length);
