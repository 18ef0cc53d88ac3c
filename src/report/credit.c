#include "report/credit.h"

#include "base/escape.h"
#include "input/collection.h"

char *credit_text(const akin_collection *collection, const akin_file *file) {
    const snippet_facts *post = collection_post(collection, file);
    return post ? g_strdup_printf("%s by %s (%s)", post->url, post->author, post->licence) : NULL;
}

json_t *credit_json(const akin_collection *collection, const akin_file *file) {
    const snippet_facts *post = collection_post(collection, file);
    if (!post) return NULL;
    return json_pack("{ss ss ss}", "url", post->url, "author", post->author, "licence",
                     post->licence);
}

void append_credit(GString *out, int indent, const akin_collection *collection,
                   const akin_file *file) {
    g_autofree char *credit = credit_text(collection, file);
    if (!credit) return;
    g_string_append_printf(out, "%*sFrom ", indent, "");
    escape_name(out, credit);
    g_string_append_c(out, '\n');
}
