/* The hook for C and C++: what their preprocessor does within one file. */
#pragma once
#include "syntax/lexer.h"

/* Expands the file's own macros. Directives become TOKEN_IMPORT, and what lies under `#if 0`
 * becomes TOKEN_COMMENT. Text that `##` makes is kept in `texts`. */
void expand_macros(token_list *tokens, const language *lang, GStringChunk *texts);
