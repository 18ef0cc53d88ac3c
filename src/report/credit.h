/* A Stack Exchange post is shown with its link, author and licence. For any other file, or for
 * NULL, these give NULL or write nothing. */
#pragma once
#include <akin/akin.h>
#include <glib.h>
#include <jansson.h>

/* One line, not yet escaped. The caller frees it. */
char *credit_text(const akin_collection *collection, const akin_file *file);
json_t *credit_json(const akin_collection *collection, const akin_file *file);
/* Appends that line for a terminal, after `indent` spaces. */
void append_credit(GString *out, int indent, const akin_collection *collection,
                   const akin_file *file);

static inline const akin_file *first_file(const akin_submission *submission) {
    return submission->file_count ? submission->files : NULL;
}
