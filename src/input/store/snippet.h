/* What a row of JSON Lines, or a post, says about its code. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

typedef struct {
    bool is_snippet; /* False for a submission of files, which has none of the rest. */
    const char *title, *text, *tags, *url, *author, *licence; /* Each may be NULL. */
} snippet_facts;

/* Only a post has a licence, which asks for credit wherever it is shown. */
static inline bool is_post(const snippet_facts *facts) { return facts->licence; }

/* Its title and text, as an akin_submission has them, or "". The caller frees it. */
static inline char *snippet_description(const snippet_facts *facts) {
    return g_strstrip(
        g_strjoin("\n", facts->title ? facts->title : "", facts->text ? facts->text : "", NULL));
}
