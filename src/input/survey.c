#include "input/survey.h"

#include "input/archives.h"
#include "input/foreign.h"
#include "input/names.h"
#include "input/tree.h"

#include <string.h>

enum {
    MOST_WRAPPERS = 16,
    MOST_INNER_CLASSES = 12, /* More entries than this are students. */
    LEAST_IN_A_SECTION = 4,
    MANY_PATHS = 5, /* Of folders or archives, as a shell makes of `*`. */
};

bool survey_is_another_input(const layout *l, const entry *e) {
    const source *other = g_hash_table_lookup(l->roots, e->real_path);
    if (!other || other->root->is_link != e->is_link) return false;
    return source_is(other, AKIN_INPUT_BASE) ||
           source_is(other, AKIN_INPUT_REFERENCE) != source_is(l->source, AKIN_INPUT_REFERENCE);
}

const char *survey_why_clutter(const layout *l, const entry *e) {
    return foreign_by_name(e, l->source->keep | KEEP_ALL_BUT_CLUTTER);
}

/* Notes and lists of marks may lie beside the submissions. */
static bool is_work(const layout *l, const entry *e) {
    if (survey_why_clutter(l, e) || survey_is_another_input(l, e)) return false;
    g_autofree char *before = name_before_upload(e->name);
    return is_container(e) || (e->kind == ENTRY_FILE && names_code(before));
}

/* The only child that can hold work, if that is a folder or an archive that opens. */
static entry *only_container(layout *l, const entry *folder) {
    entry *only = NULL;
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        entry *child = folder->children->pdata[i];
        if (!is_work(l, child)) continue;
        if (only || !is_container(child)) return NULL;
        only = child;
    }
    return only && !source_excludes(l->source, only) && tree_open(only, &l->left) ? only : NULL;
}

static bool is_part_of_a_project(const entry *e) {
    static const char *const parts[] = {"src",  "lib", "include", "test", "tests",
                                        "main", "app", "index",   NULL};
    g_autofree char *stem = g_ascii_strdown(e->name, (gssize)strcspn(e->name, "."));
    return g_strv_contains(parts, stem);
}

typedef struct {
    size_t works, containers;
    bool is_project, is_download, is_archive;
    bool is_named_so; /* Its name says that it holds submissions. */
} content;

/* One student's project would fall apart into "submissions" that are alike for good reason. */
static content content_of(const layout *l, const entry *top, const entry *folder) {
    content held = {0};
    size_t signs = 0;
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        const entry *child = folder->children->pdata[i];
        if (!is_work(l, child) && !has_extension(child->name, "txt")) continue;
        held.works++;
        held.containers += is_container(child);
        signs += is_part_of_a_project(child);
    }
    held.is_project = held.works >= 2 && 8 * signs >= held.works;
    for (const entry *above = folder; above != top; above = above->parent)
        held.is_project |= is_part_of_a_project(above);
    return held;
}

static entry *unwrap(layout *l, entry *folder, const platform *wanted, const platform **found) {
    for (int depth = 0; !(*found = platform_of(folder, wanted)) && depth < MOST_WRAPPERS; depth++) {
        entry *inner = only_container(l, folder);
        if (!inner) break;
        folder = inner;
    }
    return folder;
}

/* A known solution, or one student's in `akin check *`. */
static bool is_one_submission(const layout *l, content held) {
    if (source_is(l->source, AKIN_INPUT_REFERENCE)) return held.is_project;
    if (l->containers >= MANY_PATHS) return held.is_project || held.works < l->containers;
    return held.is_project && l->paths > 1 && l->source->root->kind == ENTRY_FILE;
}

entry *survey_find_class(layout *l, entry *top, const platform *wanted, const platform **found) {
    entry *folder = unwrap(l, top, wanted, found);
    if (*found) return folder;
    content held = content_of(l, top, folder);
    if (top == l->source->root && is_one_submission(l, held)) return NULL;
    return held.works >= 2 && !held.is_project ? folder : top;
}

/* Adds the names in a folder to `names`. It looks at a second entry for the same path, under a
 * submission's limits, so what proves to be a student's is later read like any other. */
static content look_into(const layout *l, entry *e, const platform *wanted, GHashTable *names) {
    if (!is_container(e) || (e->archive && is_archive(e)) || source_excludes(l->source, e))
        return (content){0};
    entry *twin = e->archive ? NULL : entry_at(e->path), *top = twin ? twin : e;
    layout trial = *l;
    trial.left = SUBMISSION_ALLOWANCE;
    const platform *found = NULL;
    const entry *folder = top;
    if (twin && tree_open(twin, &trial.left))
        folder = unwrap(&trial, twin, wanted, &found);
    else
        found = platform_of(top, wanted);
    content held = content_of(l, top, folder);
    g_autofree char *name = g_ascii_strdown(e->name, -1);
    held.is_named_so = strstr(name, "submissions");
    /* One student's folder may hold several clones. */
    held.is_download = found && (held.is_named_so || found != platform_named("github"));
    held.is_project |= is_part_of_a_project(e);
    held.is_archive = is_archive(e);
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        const entry *child = folder->children->pdata[i];
        if (is_work(l, child) && is_container(child))
            g_hash_table_add(names, g_strdup(child->name));
    }
    if (twin) entry_free(twin);
    return held;
}

/* Students' folders hold the same names, such as the exercises'. Sections hold different ones. */
static bool are_sections(const content *held, size_t count, size_t distinct_names) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        if (held[i].is_project || held[i].containers < MAX(LEAST_IN_A_SECTION, count + 1))
            return false;
        total += held[i].containers;
    }
    return 10 * distinct_names >= 9 * total;
}

/* As the class does beside a grading script or the starter code. */
static bool dwarfs_the_rest(const content *held, size_t count, size_t which) {
    size_t rest = 0;
    for (size_t i = 0; i < count; i++) rest += i == which ? 1 : MAX(1, held[i].works);
    content it = held[which];
    /* Many files, or an archive of many things, are more often one student's. */
    return !it.is_project &&
           (it.is_named_so ? it.works >= 2 * rest : !it.is_archive && it.containers >= 4 * rest);
}

GPtrArray *survey_inner_classes(layout *l, const entry *folder, const platform *wanted) {
    GPtrArray *classes = g_ptr_array_new();
    g_autoptr(GPtrArray) works = g_ptr_array_new();
    for (size_t i = 0; i < entry_child_count(folder); i++)
        if (is_work(l, folder->children->pdata[i]))
            g_ptr_array_add(works, folder->children->pdata[i]);
    if (works->len < 2 || works->len > MOST_INNER_CLASSES) return classes;
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    content held[MOST_INNER_CLASSES];
    for (guint i = 0; i < works->len; i++) held[i] = look_into(l, works->pdata[i], wanted, names);
    bool all = are_sections(held, works->len, g_hash_table_size(names));
    for (guint i = 0; i < works->len; i++)
        if (held[i].is_download || (!wanted && (all || dwarfs_the_rest(held, works->len, i))))
            g_ptr_array_add(classes, works->pdata[i]);
    return classes;
}
