#include "base/escape.h"
#include "report/skips.h"
#include "report/words.h"

#include <stdlib.h>
#include <string.h>

static void write_line(FILE *out, const char *path, const char *label, const char *reason) {
    g_autoptr(GString) line = g_string_new("akin: ");
    escape_name(line, path);
    g_string_append_printf(line, ": %s", label);
    escape_name(line, reason);
    fputs(g_string_append_c(line, '\n')->str, out);
}

void akin_notice_list_write(const akin_notice *notices, size_t count, FILE *stream) {
    for (size_t i = 0; i < count; i++) write_line(stream, notices[i].path, "", notices[i].reason);
}

static int compare_with_path(const void *path, const void *notice) {
    return strcmp(path, ((const akin_notice *)notice)->path);
}

static void write_skips(FILE *stream, const akin_collection *collection) {
    enum { MOST_CLUTTER = 10 };
    size_t count, clutter;
    g_autofree akin_notice *skipped = skips_by_weight(collection, &count, &clutter);
    if (clutter <= MOST_CLUTTER) clutter = 0;
    for (size_t i = 0; i < count - clutter; i++)
        write_line(stream, skipped[i].path, "skipped: ", skipped[i].reason);
    if (clutter)
        fprintf(stream,
                "akin: skipped %zu files or folders that are hidden, or made by a "
                "tool or the platform; --format json lists them\n",
                clutter);
}

void akin_notices_write(const akin_collection *collection, const akin_result *result,
                        FILE *stream) {
    size_t skipped_count, count = 0;
    const akin_notice *skipped = akin_collection_skipped(collection, &skipped_count);
    write_skips(stream, collection);

    const akin_notice *notices = result ? akin_result_notices(result, &count) : NULL;
    for (size_t i = 0; i < count; i++) write_line(stream, notices[i].path, "", notices[i].reason);

    /* An index may hold a million posts in other languages, and a data set as many short rows. */
    enum { MOST_REFERENCES = 10, MOST_OTHERS = 1000 };
    size_t references = 0, others = 0;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (uint32_t i = 0; i < count; i++) {
        const akin_submission *s = &submissions[i];
        akin_standing standing = s->file_count ? AKIN_JUDGED : AKIN_NO_CODE;
        if (result) standing = akin_result_standing(result, i);
        bool said = !s->file_count && skipped_count &&
                    bsearch(s->name, skipped, skipped_count, sizeof *skipped, compare_with_path);
        if (standing == AKIN_JUDGED || said) continue;
        if (s->is_reference ? ++references <= MOST_REFERENCES : ++others <= MOST_OTHERS)
            write_line(stream, s->name, "", why_unjudged(standing));
    }
    if (others > MOST_OTHERS)
        fprintf(stream,
                "akin: further submissions that were not judged, which --format json lists: %zu\n",
                others - MOST_OTHERS);
    if (references > MOST_REFERENCES)
        fprintf(stream, "akin: further reference submissions that were not judged: %zu\n",
                references - MOST_REFERENCES);
    g_autofree char *warning = result ? common_code_warning(akin_result_summary(result)) : NULL;
    if (warning) fprintf(stream, "akin: %s\n", warning);
}
