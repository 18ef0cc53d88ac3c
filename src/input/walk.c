/* Links wait until all plain entries are done, so a file is known by its own name and not by that
 * of a link beside it. */
#include "input/walk.h"

typedef struct {
    draft *draft;
    const akin_input *input;
    const entry *root;
    const akin_language *language;
    file_visitor *visitor;
    void *context;
    GQueue plain, links; /* Entries to visit. */
    GHashTable *seen;    /* From a real path to the entry that reached it, which this owns. */
} walk;

static void queue_children(walk *w, const entry *folder) {
    g_autoptr(GPtrArray) children = entry_list(w->draft, folder);
    for (guint i = 0; i < children->len; i++) {
        entry *child = g_steal_pointer(&children->pdata[i]);
        g_queue_push_tail(child->is_link ? &w->links : &w->plain, child);
    }
}

static void visit(walk *w, entry *taken) {
    g_autoptr(entry) e = taken;
    const akin_input *in = w->input;
    const char *why =
        in->filter ? in->filter(e->path, e->real_path, e->kind == ENTRY_FOLDER, in->filter_context)
                   : NULL;
    if (why) {
        draft_skip(w->draft, e->path, "%s", why);
        return;
    }
    const entry *first = g_hash_table_lookup(w->seen, e->real_path);
    if (first) {
        draft_skip(w->draft, e->path, "the same as %s", first->path);
        return;
    }
    if (path_is_within(w->root->real_path, e->real_path)) {
        draft_skip(w->draft, e->path, LOOP_REASON);
        return;
    }
    if (e->kind == ENTRY_FOLDER) {
        queue_children(w, e);
    } else {
        const akin_language *language = draft_language(w->draft, e->path, w->language);
        if (!language) return;
        w->visitor(w->draft, e, language, w->context);
    }
    g_hash_table_insert(w->seen, taken->real_path, g_steal_pointer(&e));
}

void walk_folder(draft *d, const akin_input *input, const entry *root,
                 const akin_language *language, file_visitor *visitor, void *context) {
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)entry_free);
    walk w = {d, input, root, language, visitor, context, G_QUEUE_INIT, G_QUEUE_INIT, seen};
    queue_children(&w, root);
    while (w.plain.length || w.links.length)
        visit(&w, g_queue_pop_head(w.plain.length ? &w.plain : &w.links));
}
