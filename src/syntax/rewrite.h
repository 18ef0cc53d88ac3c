/* The text that a grammar reads, where that is not the file's own. */
#pragma once
#include "syntax/lexer.h"

/* Sets the offset of each token in that text. Returns false if the text is the file's own;
 * otherwise it is in `out`. */
bool rewrite_for_grammar(GString *out, uint32_t *offsets, const token_list *tokens,
                         const akin_file *file);

/* Appends what closes the brackets that the tokens leave open. Returns whether there are any. */
bool close_brackets(GString *out, const token_list *tokens);

/* Writes the file without its indentation and the comments that start a line, if the grammar needs
 * neither and no other rewrite. Returns whether it did, and then has set `offsets` too. */
bool abridge_for_grammar(GString *out, uint32_t *offsets, const token_list *tokens,
                         const akin_file *file);
