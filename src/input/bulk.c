/* Time and memory go by tokens, and junk has five times as many to a byte as code. Only what has
 * more bytes than the limit can pass it, so hardly anything is lexed here. */
#include "input/bulk.h"

#include "base/order.h"
#include "syntax/lexer.h"

typedef LIST(draft_file *) file_list;

static int smallest_first(const void *left, const void *right) {
    const draft_file *a = *(draft_file *const *)left, *b = *(draft_file *const *)right;
    return ORDER(a->kept.length, b->kept.length) ?: ORDER(a, b);
}

static void refuse_largest(file_list *files) {
    list_sort(files, smallest_first);
    token_list tokens = {0};
    size_t total = 0;
    for (size_t i = 0; i < files->count; i++) {
        draft_file *file = files->at[i];
        tokens.count = 0;
        if (total <= TOKEN_LIMIT)
            lex(&tokens, language_load(file->language), draft_file_text(file));
        total += tokens.count;
        if (total > TOKEN_LIMIT) draft_reject(file, TOKEN_LIMIT_REASON, true);
    }
    g_free(tokens.at);
}

void refuse_bulk(draft *d) {
    file_list together = {0};
    size_t bytes = 0;
    for (draft_file *file = draft_files(d), *end = file + d->files->len; file < end; file++) {
        if (!file->problem && !file->aside) {
            *list_push(&together) = file;
            bytes += file->kept.length;
        }
        if (file->owner->is_among_others && file + 1 < end && file[1].owner == file->owner)
            continue;
        if (bytes > TOKEN_LIMIT) refuse_largest(&together);
        together.count = bytes = 0;
    }
    g_free(together.at);
}
