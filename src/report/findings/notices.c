/* A repository has thousands of files that are no source code, so they are told by reason. */
#include "base/escape.h"
#include "base/order.h"

#include <akin/gate.h>

enum { MOST_REASONS = 10, MOST_EXAMPLES = 2 };

typedef struct {
    const akin_notice *examples[MOST_EXAMPLES];
    size_t count;
} reason;

/* Losses, and then the commonest. */
static int by_weight(const void *left, const void *right) {
    const reason *a = *(reason *const *)left, *b = *(reason *const *)right;
    return ORDER(b->examples[0]->is_loss, a->examples[0]->is_loss) ?: ORDER(b->count, a->count);
}

static GPtrArray *group_by_reason(const akin_notice *notices, size_t count) {
    GPtrArray *reasons = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_text = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        reason *r = g_hash_table_lookup(by_text, notices[i].reason);
        if (!r) {
            g_ptr_array_add(reasons, r = g_new0(reason, 1));
            g_hash_table_insert(by_text, (void *)notices[i].reason, r);
        }
        if (r->count < MOST_EXAMPLES) r->examples[r->count] = &notices[i];
        r->count++;
    }
    g_ptr_array_sort(reasons, by_weight);
    return reasons;
}

static void write_summary(const akin_notice *notices, size_t count, const char *label,
                          FILE *stream) {
    g_autoptr(GPtrArray) reasons = group_by_reason(notices, count);
    g_autoptr(GString) out = g_string_new(NULL);
    for (guint i = 0; i < MIN(reasons->len, MOST_REASONS); i++) {
        const reason *r = reasons->pdata[i];
        for (size_t j = 0; j < MIN(r->count, MOST_EXAMPLES); j++)
            escape_name(g_string_append(out, j ? ", " : "akin: "), r->examples[j]->path);
        if (r->count > MOST_EXAMPLES)
            g_string_append_printf(out, " and %zu more", r->count - MOST_EXAMPLES);
        g_string_append_printf(out, ": %s", label);
        escape_name(out, r->examples[0]->reason);
        g_string_append_c(out, '\n');
        count -= r->count;
    }
    if (count) g_string_append_printf(out, "akin: %zu more, which --left-out lists\n", count);
    fputs(out->str, stream);
}

void akin_duplicates_notices_write(const akin_collection *collection,
                                   const akin_duplicates *duplicates, bool in_full, FILE *stream) {
    size_t count;
    const akin_notice *skipped = akin_collection_skipped(collection, &count);
    if (in_full)
        akin_notices_write(collection, NULL, stream);
    else
        write_summary(skipped, count, "skipped: ", stream);
    if (!duplicates) return;
    if (in_full)
        akin_notice_list_write(duplicates->notices, duplicates->notice_count, stream);
    else
        write_summary(duplicates->notices, duplicates->notice_count, "", stream);
}
