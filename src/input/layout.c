#include "input/layout.h"

#include "base/error.h"
#include "input/archives.h"
#include "input/jsonl.h"
#include "input/names.h"
#include "input/survey.h"
#include "input/tree.h"
#include "input/walk.h"

#include <string.h>

enum { MOST_LEVELS = 9 };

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

GPtrArray *layout_contents(layout *l, entry *folder) {
    GPtrArray *contents = g_ptr_array_new();
    tree_open(folder, &l->left);
    if (folder->problem) draft_lose(l->draft, folder->path, "%s", folder->problem);
    draft_add_root(l->draft, folder->path);
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        entry *child = folder->children->pdata[i];
        const char *reason = survey_why_clutter(l, child);
        if (reason)
            draft_skip(l->draft, child->path, "%s", reason);
        else if (!survey_is_another_input(l, child))
            g_ptr_array_add(contents, child);
    }
    return contents;
}

static void claim_beside_wrappers(layout *l, const entry *top, const entry *inner) {
    for (; inner != top; inner = inner->parent) {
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

static void claim_children(layout *l, entry *class, const platform *found) {
    if (found)
        found->claim(l, class, found);
    else
        claim_at_depth(l, class, 1);
}

static const char *describe(const layout *l, const entry *class, const platform *found) {
    const entry *root = l->source->root;
    if (found) return draft_printf(l->draft, "read as %s", found->title);
    return draft_printf(l->draft, "one for each file, folder or archive in %s",
                        class == root ? "it" : class->path + strlen(root->path) + 1);
}

/* What lies beside them is a submission too. */
static void claim_inner_classes(layout *l, entry *folder, GPtrArray *inner,
                                const platform *wanted) {
    g_autoptr(GPtrArray) contents = layout_contents(l, folder);
    g_autoptr(GString) how = g_string_new(NULL);
    for (guint i = 0; i < contents->len; i++) {
        entry *top = contents->pdata[i];
        if (!g_ptr_array_find(inner, top, NULL) || !tree_open(top, &l->left)) {
            layout_claim_plain(l, top);
            continue;
        }
        const platform *found;
        entry *class = survey_find_class(l, top, wanted, &found);
        l->download = top;
        claim_beside_wrappers(l, top, class);
        claim_children(l, class, found);
        g_string_append_printf(how, "%s%s%s%s", how->len ? "; " : "", found ? top->name : "",
                               found ? " " : "", describe(l, class, found));
    }
    l->source->how = draft_keep(l->draft, how->str);
}

static akin_status claim_class(layout *l, const platform *wanted, akin_error *err) {
    source *s = l->source;
    const platform *found;
    entry *class = survey_find_class(l, s->root, wanted, &found);
    /* Past years may have come from another platform. */
    if (wanted && !found && source_is(s, AKIN_INPUT_REFERENCE))
        class = survey_find_class(l, s->root, wanted = NULL, &found);
    g_autoptr(GPtrArray) inner =
        class && !found ? survey_inner_classes(l, class, wanted) : g_ptr_array_new();
    if (wanted && !found && !inner->len)
        return fail(err, AKIN_EINVAL, "%s is not laid out as %s", s->root->path, wanted->title);
    if (!class) {
        s->how = "as it holds one project";
        add_claim(l, s->root);
        return AKIN_OK;
    }
    claim_beside_wrappers(l, s->root, class);
    if (inner->len) {
        claim_inner_classes(l, class, inner, wanted);
    } else {
        s->how = describe(l, class, found);
        claim_children(l, class, found);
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
    if (work_is_strict(l->draft->options)) l->left.cache = 0;
    l->download = s->root;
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
