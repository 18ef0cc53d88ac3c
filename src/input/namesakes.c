/* One name is one student if the id agrees too, or if the downloads are of one class: most names
 * in each of them recur. A name with a number, such as "Group 1", recurs in any class. */
#include "input/namesakes.h"

#include <string.h>

/* From a text to a list of owners. */
static GHashTable *new_index(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

static void add_to(GHashTable *index, const char *key, draft_owner *owner) {
    if (!g_hash_table_contains(index, key))
        g_hash_table_insert(index, (char *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(index, key), owner);
}

static guint count_in(GHashTable *index, const char *key) {
    const GPtrArray *owners = g_hash_table_lookup(index, key);
    return owners ? owners->len : 0;
}

static bool is_in_several_downloads(const GPtrArray *bearers) {
    draft_owner *const *owners = (draft_owner **)bearers->pdata;
    for (guint i = 1; i < bearers->len; i++)
        if (strcmp(owners[i]->origin, owners[0]->origin) != 0) return true;
    return false;
}

typedef struct {
    GHashTable *all, *recurring; /* By download. */
} census;

static bool are_one_student(const census *c, const GPtrArray *bearers) {
    for (guint i = 0; i < bearers->len; i++) {
        const draft_owner *owner = bearers->pdata[i];
        if (strcmp(owner->about.student, owner->about.full_name) != 0 ||
            strpbrk(owner->about.full_name, "0123456789") ||
            2 * count_in(c->recurring, owner->origin) <= count_in(c->all, owner->origin))
            return false;
    }
    return true;
}

/* The first who is no reference stays who they were, so that marks and stand-ins still fit. */
static void go_by_ids(draft *d, const GPtrArray *bearers) {
    draft_owner **owners = (draft_owner **)bearers->pdata, *first = owners[0];
    for (guint i = 1; i < bearers->len && first->about.is_reference; i++) first = owners[i];
    for (guint i = 0; i < bearers->len; i++) {
        draft_owner *owner = owners[i];
        akin_submission *s = &owner->about;
        bool has_id = owner->id && strcmp(owner->id, s->full_name) != 0;
        if (owner == first || (has_id && g_strcmp0(owner->id, first->id) == 0)) {
            s->student = first->about.student;
        } else if (strcmp(s->student, s->full_name) == 0) {
            s->student =
                draft_printf(d, "%s (%s)", s->full_name, has_id ? owner->id : owner->origin);
            if (!first->about.is_reference)
                draft_explain(d, s->path,
                              "is compared with work under the same name in another download, "
                              "which may be the same student's");
        }
    }
}

void namesakes_tell_apart(draft *d) {
    g_autoptr(GHashTable) by_name = new_index();
    g_autoptr(GHashTable) all = new_index();
    g_autoptr(GHashTable) recurring = new_index();
    for (guint i = 0; i < d->owners->len; i++) {
        draft_owner *owner = d->owners->pdata[i];
        if (!owner->is_known_by_name) continue;
        add_to(by_name, owner->about.full_name, owner);
        add_to(all, owner->origin, owner);
    }
    g_autoptr(GList) names = g_hash_table_get_values(by_name);
    for (GList *name = names; name; name = name->next) {
        const GPtrArray *bearers = name->data;
        if (!is_in_several_downloads(bearers)) name->data = NULL;
        for (guint i = 0; name->data && i < bearers->len; i++)
            add_to(recurring, ((draft_owner *)bearers->pdata[i])->origin, bearers->pdata[i]);
    }
    for (const GList *name = names; name; name = name->next)
        if (name->data && !are_one_student(&(census){all, recurring}, name->data))
            go_by_ids(d, name->data);
}
