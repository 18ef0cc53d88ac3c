#include "report/findings/prose.h"

#include "report/words.h"

#include <inttypes.h>

enum { MOST_COPIES = 5 };

GArray *copies_to_show(const listing *l, finding f) {
    /* "And 1 more" would take as much room as the copy. */
    bool all = l->style.all || f.class->clone_count == MOST_COPIES + 1;
    return choose_copies(f, all ? SIZE_MAX : MOST_COPIES);
}

char *title_of(finding f) {
    const akin_clone_class *c = f.class;
    g_autofree char *what =
        c->kind == AKIN_CLONE_SAME_BEHAVIOUR
            ? g_strdup_printf("%zu %ss that may do the same", c->clone_count, unit_key(c->unit))
            : g_strdup_printf("%zu %s copies of a %s", c->clone_count, kind_key(c->kind),
                              unit_key(c->unit));
    if (f.note->drift == AKIN_DRIFT_APART) return g_strconcat("Were ", what, NULL);
    return g_strdup_printf("Saves %u line%s: %s", c->lines_saved, plural(c->lines_saved), what);
}

const char *alert_of(finding f) {
    if (f.note->drift == AKIN_DRIFT_APART) return "drifted apart: not every copy was changed";
    if (f.note->drift)
        return f.note->is_new ? "new, and not every copy was changed"
                              : "not every copy was changed";
    return f.note->is_new ? "new" : NULL;
}

static GString *next_remark(GString *remarks) {
    return g_string_append(remarks, remarks->len ? ", " : "");
}

char *news_of(finding f, size_t copy) {
    const akin_clone *clone = &f.class->clones[copy];
    const akin_clone_note *note = &f.note->clones[copy];
    GString *remarks = g_string_new(note->is_new ? "new" : NULL);
    bool is_added = note->is_new && note->changed_line == clone->region.first_line;
    if (note->changed_line && !is_added)
        g_string_append_printf(next_remark(remarks), "changed at line %u", note->changed_line);
    else if (!note->changed_line && f.note->drift)
        g_string_append(next_remark(remarks), "not changed");
    return g_string_free(remarks, FALSE);
}

char *remarks_on(finding f, size_t copy) {
    const akin_clone *clone = &f.class->clones[copy];
    GString *remarks = g_string_new(NULL);
    if (copy && f.note->drift != AKIN_DRIFT_APART) {
        if (clone->kind != f.class->kind) g_string_append(remarks, kind_key(clone->kind));
        if (clone->kind >= AKIN_CLONE_EDITED)
            g_string_append_printf(next_remark(remarks), "score %s",
                                   shorten_score(clone->score).text);
    }
    g_autofree char *news = news_of(f, copy);
    if (*news) g_string_append(next_remark(remarks), news);
    return g_string_free(remarks, FALSE);
}

static const char *classes_word(size_t count) { return count == 1 ? "class" : "classes"; }

static void write_count(GString *out, size_t count, const char *what) {
    if (count) g_string_append_printf(out, ", %zu %s", count, what);
}

static void write_totals(listing *l, const prose *p) {
    const akin_review *v = l->review;
    GString *out = l->report.out;
    size_t count = l->found->class_count - v->apart_count, in_tests = 0;
    for (size_t i = 0; i < l->found->class_count; i++)
        in_tests += l->found->classes[i].in_tests && v->notes[i].drift != AKIN_DRIFT_APART;
    if (count)
        g_string_append_printf(out, "%zu %s of clones", count, classes_word(count));
    else
        g_string_append(out, "No clones");
    if (v->since) p->write_name(g_string_append(out, " in code changed since "), v->since);
    write_count(out, in_tests, "in tests");
    write_count(out, v->new_count, "new");
    if (count && !v->new_count && (v->has_baseline || v->since)) g_string_append(out, ", none new");
    write_count(out, v->drift_count - v->apart_count, "changed unevenly");
    write_count(out, v->apart_count, "drifted apart");
    write_count(out, v->accepted_count, "accepted and not listed");
    g_string_append_printf(out, ".\n%" PRIu64 " of %" PRIu64 " lines in %zu file%s are duplicated",
                           v->duplicated_lines, v->lines, l->found->file_count,
                           plural(l->found->file_count));
    /* In hundredths, rounded up, so that "0.00%" is said only of none. */
    uint64_t share = v->lines ? (v->duplicated_lines * 10000 + v->lines - 1) / v->lines : 0;
    g_string_append_printf(out, ": %u.%02u%%.\n", (unsigned)share / 100, (unsigned)share % 100);

    size_t skipped;
    akin_collection_skipped(l->found->collection, &skipped);
    if (skipped)
        g_string_append_printf(out, "Not read: %zu %s, which --left-out lists.\n", skipped,
                               skipped == 1 ? "file or folder" : "files or folders");
}

static void write_left_out(listing *l, const prose *p) {
    if (!l->found->left_out_count) return;
    p->write_heading(l, "Left out by a rule");
    for (size_t i = 0; i < l->found->left_out_count; i++) {
        const akin_left_out *left_out = &l->found->left_out[i];
        p->write_name(l->report.out, left_out->region.file->path);
        g_string_append_printf(l->report.out, ":%u-%u %s\n", left_out->region.first_line,
                               left_out->region.last_line, akin_quiet_rule_name(left_out->rule));
        report_drain(&l->report);
    }
    g_string_append_c(l->report.out, '\n');
}

void write_prose(listing *l, const prose *p) {
    size_t shown[2] = {0}, most[2] = {p->most_classes, p->most_classes / 4};
    if (l->style.all || l->style.top) most[0] = most[1] = SIZE_MAX;
    size_t room = l->style.top ? l->style.top : SIZE_MAX, unshown = 0;
    for (size_t i = 0; i < l->found->class_count && !l->report.error_number; i++) {
        finding f = finding_at(l, i);
        bool in_tests = f.class->in_tests;
        if (!room || shown[in_tests] == most[in_tests] || is_old_news(l, f)) {
            unshown++;
            continue;
        }
        if (in_tests && !shown[in_tests]) p->write_heading(l, "In tests");
        p->write_class(l, f);
        g_string_append_c(l->report.out, '\n');
        report_drain(&l->report);
        shown[in_tests]++;
        room--;
    }
    write_left_out(l, p);
    write_totals(l, p);
    if (unshown)
        g_string_append_printf(l->report.out, "Not shown: %zu %s, which --all lists.\n", unshown,
                               classes_word(unshown));
}
