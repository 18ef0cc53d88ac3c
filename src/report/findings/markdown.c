/* For a comment on a pull request, or a job's summary. Every name stands in a code span. */
#include "base/escape.h"
#include "report/credit.h"
#include "report/findings/prose.h"

#include <string.h>

enum { MOST_CLASSES = 20 };

static void write_code(GString *out, const char *name) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    escape_name(escaped, name);
    size_t longest = 0;
    for (const char *at = escaped->str; (at = strchr(at, '`')); at += strspn(at, "`"))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *gap = longest ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, gap, escaped->str, gap, fence);
}

static void write_heading(listing *l, const char *text) {
    g_string_append_printf(l->report.out, "### %s\n\n", text);
}

static void write_class(listing *l, finding f) {
    GString *out = l->report.out;
    g_autofree char *title = title_of(f);
    g_string_append_printf(out, "**%zu. %s**", f.number, title);
    if (alert_of(f)) g_string_append_printf(out, " (%s)", alert_of(f));
    g_string_append(out, "\n\n");
    g_autoptr(GArray) copies = copies_to_show(l, f);
    for (guint i = 0; i < copies->len; i++) {
        guint copy = g_array_index(copies, guint, i);
        const akin_clone *clone = &f.class->clones[copy];
        g_autofree char *place = g_strdup_printf("%s:%u-%u", listing_path(l, clone->region.file),
                                                 clone->region.first_line, clone->region.last_line);
        write_code(g_string_append(out, "- "), place);
        if (clone->function)
            write_code(g_string_append(out, f.class->unit == AKIN_UNIT_FUNCTION ? " " : " in "),
                       clone->function);
        g_autofree char *remarks = remarks_on(f, copy);
        if (*remarks) g_string_append_printf(out, " (%s)", remarks);
        g_autofree char *credit = credit_text(l->found->collection, clone->region.file);
        if (credit) write_code(g_string_append(out, " from "), credit);
        g_string_append_c(out, '\n');
    }
    if (copies->len < f.class->clone_count)
        g_string_append_printf(out, "- and %zu more\n", f.class->clone_count - copies->len);
}

void list_markdown(listing *l) {
    g_string_append(l->report.out, "## Duplicated code\n\n");
    write_prose(l, &(prose){MOST_CLASSES, write_heading, write_class, write_code});
}
