#include "clones_baseline.h"

#include <string.h>

static bool read_known(baseline_file *b, run *r) {
    akin_error err;
    g_clear_pointer(&b->known, akin_baseline_free);
    return run_succeeded(r, akin_baseline_read(&b->known, r->settings->clones.baseline, &err),
                         &err);
}

bool baseline_open(baseline_file *b, run *r) {
    const settings *s = r->settings;
    const char *path = s->clones.baseline;
    if (!path) return true;
    bool is_written = s->clones.update_baseline || s->clones.accept;
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (is_same_place(path, s->output) || is_same_place(path, s->page.path))
        complain("the report would overwrite the baseline %s", path);
    else if (!exists && !is_written)
        complain("there is no baseline %s; --update-baseline writes it", path);
    else if ((exists && !read_known(b, r)) || (is_written && !output_prepare(&b->output, path)))
        return false;
    else if (is_written && !b->output.target)
        complain("the baseline %s is no regular file, so it cannot be written", path);
    else
        return true;
    return false;
}

/* As the reports name a copy: PATH:FIRST-LAST, or PATH:LINE for any of its lines. */
typedef struct {
    char *path;
    guint64 first, last; /* `last` is 0 for a single line. */
} place;

/* NULL if the class has no copy there. */
static const akin_region *copy_at(const akin_clone_class *class, const place *p) {
    for (size_t i = 0; i < class->clone_count; i++) {
        const akin_region *r = &class->clones[i].region;
        bool fits = p->last ? r->first_line == p->first && r->last_line == p->last
                            : r->first_line <= p->first && p->first <= r->last_line;
        if (fits && is_same_place(r->file->path, p->path)) return r;
    }
    return NULL;
}

static const akin_clone_class *class_at(const akin_duplicates *found, const char *name) {
    g_autofree char *text = g_strdup(name);
    place p = {.path = text};
    char *end = strrchr(text, ':');
    if (end) {
        *end = '\0';
        p.first = g_ascii_strtoull(end + 1, &end, 10);
        if (*end == '-') p.last = g_ascii_strtoull(end + 1, &end, 10);
    }
    if (!p.first || *end) {
        complain("--accept takes PATH:LINE or PATH:FIRST-LAST, not \"%s\"", name);
        return NULL;
    }
    const akin_clone_class *class = NULL;
    size_t count = 0;
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < found->class_count; i++) {
        const akin_region *r = copy_at(&found->classes[i], &p);
        if (!r) continue;
        g_string_append_printf(choices, "%s%u-%u", count ? ", " : "", r->first_line, r->last_line);
        class = &found->classes[i];
        count++;
    }
    if (!count) complain("there is no clone at %s", name);
    if (count > 1)
        complain(
            "%s lies in %zu classes, at lines %s; give PATH:FIRST-LAST of a copy that only one has",
            name, count, choices->str);
    return count == 1 ? class : NULL;
}

bool baseline_edit(baseline_file *b, run *r, const akin_duplicates *found, const char *root) {
    if (!b->output.name) return true;
    const clones_settings *c = &r->settings->clones;
    akin_baseline_edit edit = {root, b->known, .reason = c->reason, .update = c->update_baseline,
                               .jobs = r->options.jobs};
    if (c->accept && !(edit.accepted = class_at(found, c->accept))) return false;
    akin_error err;
    g_autoptr(akin_duplicates) near = NULL;
    if (edit.update && found->model &&
        !run_succeeded(
            r, akin_near_misses_find(&near, r->collection, &c->wanted, &r->options, &err), &err))
        return false;
    edit.near_misses = near;
    return run_spares_inputs(r, &b->output) && output_begin(&b->output) &&
           run_succeeded(r, akin_baseline_write(found, b->output.stream, &edit, &err), &err) &&
           output_commit(&b->output) && read_known(b, r);
}

void baseline_clear(baseline_file *b) {
    akin_baseline_free(b->known);
    output_clear(&b->output);
}
