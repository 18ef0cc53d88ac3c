/* The two reports for a terminal: the copies of each class in a list, or side by side. */
#include "base/escape.h"
#include "report/credit.h"
#include "report/findings/differences.h"
#include "report/findings/prose.h"
#include "report/words.h"

enum { MOST_CLASSES = 20, MOST_CLASSES_SIDE_BY_SIDE = 8, WIDEST_PLACE = 72 };

static void write_name(GString *out, const char *name) { escape_name(out, name); }

static void write_heading(listing *l, const char *text) {
    report_styled(&l->report, STYLE_BOLD, "== %s ==", text);
    g_string_append(l->report.out, "\n\n");
}

static size_t write_place(GString *out, const akin_region *region) {
    return append_place(out, region->file->path, region);
}

static void write_copy(report *r, finding f, size_t copy, size_t place_columns) {
    const akin_clone *clone = &f.class->clones[copy];
    g_autofree char *remarks = remarks_on(f, copy);
    size_t columns = write_place(g_string_append(r->out, "   "), &clone->region);
    if (clone->function || *remarks)
        for (; columns < place_columns; columns++) g_string_append_c(r->out, ' ');
    if (clone->function) {
        g_string_append(r->out, f.class->unit == AKIN_UNIT_FUNCTION ? "  " : "  in ");
        escape_name(r->out, clone->function);
    }
    if (*remarks) report_styled(r, STYLE_DIM, "  (%s)", remarks);
    g_string_append_c(r->out, '\n');
}

static void write_class(listing *l, finding f) {
    report *r = &l->report;
    g_autofree char *title = title_of(f);
    report_styled(r, STYLE_BOLD, "%zu. %s", f.number, title);
    if (alert_of(f)) report_styled(r, STYLE_ALERT, " [%s]", alert_of(f));
    g_string_append_c(r->out, '\n');

    g_autoptr(GArray) copies = copies_to_show(l, f);
    g_autoptr(GString) scratch = g_string_new(NULL);
    size_t widest = 0;
    for (guint i = 0; i < copies->len; i++) {
        size_t columns = write_place(g_string_truncate(scratch, 0),
                                     &f.class->clones[g_array_index(copies, guint, i)].region);
        if (columns <= WIDEST_PLACE) widest = MAX(widest, columns);
    }
    for (guint i = 0; i < copies->len; i++) {
        guint copy = g_array_index(copies, guint, i);
        write_copy(r, f, copy, widest);
        append_credit(r->out, 5, l->found->collection, f.class->clones[copy].region.file);
    }
    if (copies->len < f.class->clone_count)
        g_string_append_printf(r->out, "   and %zu more\n", f.class->clone_count - copies->len);
}

void list_table(listing *l) {
    write_prose(l, &(prose){MOST_CLASSES, write_heading, write_class, write_name});
    if (l->found->class_count)
        g_string_append(
            l->report.out,
            "To see how copies differ: --format side-by-side, or --report FILE.html.\n");
}

/* Equal copies would show the same again, so one stands for them all. */
static void write_class_side_by_side(listing *l, finding f) {
    write_class(l, f);
    g_autoptr(GArray) copies = copies_to_show(l, f);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    const akin_clone *clones = f.class->clones;
    g_hash_table_add(seen, (void *)&clones->fingerprint);
    for (guint i = 1; i < copies->len; i++) {
        const akin_clone *clone = &clones[g_array_index(copies, guint, i)];
        bool is_last_chance = i + 1 == copies->len && g_hash_table_size(seen) == 1;
        if (g_hash_table_add(seen, (void *)&clone->fingerprint) || is_last_chance)
            write_differences(&l->report, &clones->region, &clone->region,
                              clone->kind != AKIN_CLONE_SAME_BEHAVIOUR);
    }
}

void list_side_by_side(listing *l) {
    write_prose(l, &(prose){MOST_CLASSES_SIDE_BY_SIDE, write_heading, write_class_side_by_side,
                            write_name});
    if (l->found->class_count) g_string_append(l->report.out, DIFFERENCES_LEGEND);
}
