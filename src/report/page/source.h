/* Source code as the page takes it: the text, and a string that gives its syntax colours. */
#pragma once
#include "report/page/document.h"
#include "syntax/lexer.h"

/* The tokens as they stand in the file, with no macro expanded. g_free releases `at`. */
token_list source_tokens(const akin_file *file);

/* The bytes from `start` up to `end`, which both start a character. */
json_t *source_record(const akin_file *file, const token_list *tokens, uint32_t start,
                      uint32_t end);
