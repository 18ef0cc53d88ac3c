#include "input/layout.h"

#include "base/error.h"
#include "input/archives.h"
#include "input/foreign.h"
#include "input/jsonl.h"
#include "input/names.h"
#include "input/platforms.h"
#include "input/tree.h"
#include "input/walk.h"

#include <string.h>

enum { MOST_LEVELS = 9, MOST_WRAPPERS = 16 };

static void add_claim(layout *l, entry *e) {
    *list_push(l->claims) =
        (claim){.source = l->source, .entry = e, .is_listed = e != l->source->root};
}

void layout_claim_plain(layout *l, entry *e) {
    const char *reason = source_excludes(l->source, e);
    if (reason)
        draft_skip(l->draft, e->path, "%s", reason);
    else
        add_claim(l, e);
}

/* Starter code or reference work that lies among the submissions is read as what it is, and so are
 * submissions among the reference work. */
static bool is_another_input(const layout *l, const entry *e) {
    const source *other = g_hash_table_lookup(l->roots, e->real_path);
    if (!other || other->root->is_link != e->is_link) return false;
    return source_is(other, AKIN_INPUT_BASE) ||
           source_is(other, AKIN_INPUT_REFERENCE) != source_is(l->source, AKIN_INPUT_REFERENCE);
}

static const char *why_clutter(const layout *l, const entry *e) {
    return foreign_by_name(e, l->source->keep | KEEP_ALL_BUT_CLUTTER);
}

GPtrArray *layout_contents(layout *l, entry *folder) {
    GPtrArray *contents = g_ptr_array_new();
    tree_open(folder, &l->left);
    if (folder->problem) draft_lose(l->draft, folder->path, "%s", folder->problem);
    draft_add_root(l->draft, folder->path);
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        entry *child = folder->children->pdata[i];
        const char *reason = why_clutter(l, child);
        if (reason)
            draft_skip(l->draft, child->path, "%s", reason);
        else if (!is_another_input(l, child))
            g_ptr_array_add(contents, child);
    }
    return contents;
}

static bool is_container(const entry *e) { return e->kind == ENTRY_FOLDER || is_archive(e); }

/* Notes and lists of marks may lie beside the submissions. */
static bool is_work(const layout *l, const entry *e) {
    if (why_clutter(l, e) || is_another_input(l, e)) return false;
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

typedef enum { HOLDS_LITTLE, HOLDS_A_CLASS, HOLDS_A_PROJECT } content;

/* One student's project would fall apart into "submissions" that are alike for good reason. */
static content content_of(const layout *l, const entry *folder) {
    for (const entry *above = folder; above != l->source->root; above = above->parent)
        if (is_part_of_a_project(above)) return HOLDS_A_PROJECT;
    size_t works = 0, signs = 0;
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        const entry *child = folder->children->pdata[i];
        if (!is_work(l, child) && !has_extension(child->name, "txt")) continue;
        works++;
        signs += is_part_of_a_project(child);
    }
    return works < 2 ? HOLDS_LITTLE : 8 * signs < works ? HOLDS_A_CLASS : HOLDS_A_PROJECT;
}

/* The folder whose children are the submissions: the root, or one below folders that only wrap it.
 * NULL if the root is one submission. `wanted` is NULL to look for any platform. */
static entry *find_class(layout *l, const platform *wanted, const platform **found) {
    entry *root = l->source->root, *folder = root;
    for (int depth = 0; depth < MOST_WRAPPERS; depth++) {
        if ((*found = platform_of(folder, wanted))) return folder;
        entry *inner = only_container(l, folder);
        if (!inner) break;
        folder = inner;
    }
    content held = content_of(l, folder);
    /* A known solution, or one of the archives in `akin check *.zip`. */
    bool may_be_one =
        source_is(l->source, AKIN_INPUT_REFERENCE) || (l->has_several && root->kind == ENTRY_FILE);
    return held == HOLDS_A_CLASS ? folder : held == HOLDS_A_PROJECT && may_be_one ? NULL : root;
}

static void claim_beside_wrappers(layout *l, const entry *inner) {
    for (; inner != l->source->root; inner = inner->parent) {
        g_autoptr(GPtrArray) contents = layout_contents(l, inner->parent);
        for (guint i = 0; i < contents->len; i++)
            if (contents->pdata[i] != inner) layout_claim_plain(l, contents->pdata[i]);
    }
}

/* Files that lie higher are submissions too. */
static void claim_at_depth(layout *l, entry *top, guint64 depth) {
    g_autoptr(GPtrArray) level = layout_contents(l, top);
    for (guint64 reached = 1; reached < depth; reached++) {
        g_autoptr(GPtrArray) above = g_steal_pointer(&level);
        g_autoptr(GPtrArray) archives = g_ptr_array_new();
        for (guint i = 0; i < above->len; i++) {
            entry *e = above->pdata[i];
            const char *refusal = is_archive(e) ? tree_admit(e, &l->left) : NULL;
            if (refusal) entry_fail(e, "%s", refusal);
            if (is_archive(e) && !refusal) g_ptr_array_add(archives, e);
        }
        tree_fetch(archives, l->draft->options);
        level = g_ptr_array_new();
        for (guint i = 0; i < above->len; i++) {
            entry *e = above->pdata[i];
            if (is_container(e) && !source_excludes(l->source, e) && tree_list(e, &l->left) &&
                e->children)
                g_ptr_array_extend_and_steal(level, layout_contents(l, e));
            else
                layout_claim_plain(l, e);
        }
    }
    for (guint i = 0; i < level->len; i++) layout_claim_plain(l, level->pdata[i]);
}

static void claim_files(layout *l) {
    draft_add_root(l->draft, l->source->root->path);
    walk *w = walk_new(l->draft, l->source, NULL);
    walk_add_root(w, l->source->root, true);
    walks_start(&w, 1, l->draft->options);
    walks_finish(&w, 1, l->draft->options);
    for (guint i = 0; i < walk_found(w)->len; i++) add_claim(l, walk_found(w)->pdata[i]);
    walk_free(w);
}

static akin_status claim_class(layout *l, const platform *wanted, akin_error *err) {
    source *s = l->source;
    const platform *found;
    entry *class = find_class(l, wanted, &found);
    /* Past years may have come from another platform. */
    if (wanted && !found && source_is(s, AKIN_INPUT_REFERENCE))
        class = find_class(l, NULL, &found);
    else if (wanted && !found)
        return fail(err, AKIN_EINVAL, "%s is not laid out as %s", s->root->path, wanted->title);
    if (class) claim_beside_wrappers(l, class);
    if (!class) {
        s->how = "as it holds one project";
        add_claim(l, s->root);
    } else if (found) {
        s->how = draft_printf(l->draft, "read as %s", found->title);
        found->claim(l, class, found);
    } else {
        s->how = draft_printf(l->draft, "one for each file, folder or archive in %s",
                              class == s->root ? "it" : class->path + strlen(s->root->path) + 1);
        claim_at_depth(l, class, 1);
    }
    return AKIN_OK;
}

/* A named file of no known kind may be an archive that lost its extension. */
static bool opens(layout *l, entry *root) {
    if (root->kind == ENTRY_UNUSABLE || jsonl_is_named(root->name)) return false;
    bool is_known =
        names_code(root->name) || has_extension(root->name, "docx xlsx pptx odt ods odp");
    if (!is_container(root) && (is_known || !entry_size(root))) return false;
    return tree_open(root, &l->left) && (root->kind == ENTRY_FOLDER || root->children);
}

akin_status layout_claim(layout *l, akin_error *err) {
    source *s = l->source;
    const char *word = s->input->submissions ? s->input->submissions : "auto";
    const platform *wanted = platform_named(word);
    guint64 depth = g_str_equal(word, "entries");
    bool is_files = g_str_equal(word, "files"), is_auto = g_str_equal(word, "auto");
    if (!wanted && !depth && !is_files && !is_auto && !g_str_equal(word, "whole") &&
        !g_ascii_string_to_unsigned(word, 10, 0, MOST_LEVELS, &depth, NULL))
        return fail(
            err, AKIN_EINVAL,
            "--submissions takes auto, whole, entries, files, a depth up to %d, " PLATFORM_NAMES
            "; not \"%s\"",
            MOST_LEVELS, word);
    l->left = DOWNLOAD_ALLOWANCE;
    bool finds_out = (is_auto || wanted) && !source_is(s, AKIN_INPUT_FILES);
    is_files |= source_is(s, AKIN_INPUT_FILES);

    if (!s->root || source_is(s, AKIN_INPUT_BASE)) {
        add_claim(l, s->root);
    } else if (!source_holds_many(s) || !(finds_out || is_files || depth)) {
        if (source_holds_many(s)) s->how = "all of it";
        add_claim(l, s->root);
    } else if (finds_out && s->root->kind == ENTRY_FILE && has_extension(s->root->name, "csv")) {
        info_csv_claim_named(l);
    } else if (!opens(l, s->root)) {
        if (is_container(s->root))
            add_claim(l, s->root);
        else
            layout_claim_plain(l, s->root);
    } else if (is_files) {
        if (!source_is(s, AKIN_INPUT_FILES)) s->how = "one for each source file at any depth";
        claim_files(l);
    } else if (depth) {
        s->how = draft_printf(l->draft, "one for each file, folder or archive at depth %u",
                              (unsigned)depth);
        claim_at_depth(l, s->root, depth);
    } else {
        return claim_class(l, wanted, err);
    }
    return AKIN_OK;
}
