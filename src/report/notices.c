#include "base/escape.h"
#include "report/skips.h"
#include "report/words.h"

#include <stdlib.h>
#include <string.h>

static void append_line(GString *out, const char *path, const char *label, const char *reason) {
    g_string_append(out, "akin: ");
    escape_name(out, path);
    g_string_append_printf(out, ": %s", label);
    escape_name(out, reason);
    g_string_append_c(out, '\n');
}

void akin_notice_list_write(const akin_notice *notices, size_t count, FILE *stream) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) append_line(out, notices[i].path, "", notices[i].reason);
    fputs(out->str, stream);
}

static int compare_with_path(const void *path, const void *notice) {
    return strcmp(path, ((const akin_notice *)notice)->path);
}

static void append_skips(GString *out, const akin_collection *collection) {
    enum { MOST_CLUTTER = 10 };
    size_t count, clutter;
    g_autofree akin_notice *skipped = skips_by_weight(collection, &count, &clutter);
    if (clutter <= MOST_CLUTTER) clutter = 0;
    for (size_t i = 0; i < count - clutter; i++)
        append_line(out, skipped[i].path, "skipped: ", skipped[i].reason);
    if (clutter)
        g_string_append_printf(out,
                               "akin: skipped %zu files or folders that are hidden, or made by a "
                               "tool or the platform; --format json lists them\n",
                               clutter);
}

void akin_notices_write(const akin_collection *collection, const akin_result *result,
                        FILE *stream) {
    g_autoptr(GString) out = g_string_new(NULL);
    size_t skipped_count, count = 0;
    const akin_notice *skipped = akin_collection_skipped(collection, &skipped_count);
    append_skips(out, collection);

    const akin_notice *notices = result ? akin_result_notices(result, &count) : NULL;
    for (size_t i = 0; i < count; i++) append_line(out, notices[i].path, "", notices[i].reason);

    enum { MOST_REFERENCES = 10 }; /* An index may hold a million posts in other languages. */
    size_t references = 0;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (uint32_t i = 0; i < count; i++) {
        const akin_submission *s = &submissions[i];
        akin_standing standing = s->file_count ? AKIN_JUDGED : AKIN_NO_CODE;
        if (result) standing = akin_result_standing(result, i);
        bool said = !s->file_count && skipped_count &&
                    bsearch(s->name, skipped, skipped_count, sizeof *skipped, compare_with_path);
        if (standing == AKIN_JUDGED || said) continue;
        if (!s->is_reference || ++references <= MOST_REFERENCES)
            append_line(out, s->name, "", why_unjudged(standing));
    }
    if (references > MOST_REFERENCES)
        g_string_append_printf(out,
                               "akin: further reference submissions that were not judged: %zu\n",
                               references - MOST_REFERENCES);
    g_autofree char *warning = result ? common_code_warning(akin_result_summary(result)) : NULL;
    if (warning) g_string_append_printf(out, "akin: %s\n", warning);
    fputs(out->str, stream);
}
