#include "input/members.h"

#include "input/decode.h"

#include <string.h>

void members_clear(member_list *members) {
    for (size_t i = 0; i < members->count; i++) {
        g_free(members->at[i].name);
        g_free(members->at[i].link);
        if (members->at[i].bytes) g_string_free(members->at[i].bytes, TRUE);
    }
    g_free(members->at);
}

/* A zip does not say which code page its names are in. The standard says 437, which no detector
 * knows, so a guess is believed only if it is one of the other pages that Windows zips with. */
static void decode_names(member_list *members) {
    static const char *const believed[] = {"SHIFT_JIS", "GB18030", "BIG5", "EUC-KR",
                                           "UHC",       "IBM866",  NULL};
    g_autoptr(GString) sample = g_string_new(NULL);
    for (size_t i = 0; i < members->count; i++)
        if (!g_utf8_validate(members->at[i].name, -1, NULL))
            g_string_append_printf(sample, "%s\n", members->at[i].name);
    if (!sample->len) return;
    g_autofree char *guess = guess_encoding(sample);
    const char *page = g_strv_contains(believed, guess) ? guess : "CP850";
    if (g_str_equal(page, "SHIFT_JIS")) page = "CP932"; /* It keeps the backslash. */
    for (member *m = members->at; m < members->at + members->count; m++) {
        if (g_utf8_validate(m->name, -1, NULL)) continue;
        g_autofree char *raw = m->name;
        m->name = g_convert(raw, -1, "UTF-8", page, NULL, NULL, NULL);
        if (!m->name) m->name = g_steal_pointer(&raw);
    }
}

/* The parts of a name. Whatever would lead out of the archive is dropped. */
static GPtrArray *parts_of(char *name) {
    GPtrArray *parts = g_ptr_array_new();
    if (g_ascii_isalpha(name[0]) && name[1] == ':' && name[2] && strchr("/\\", name[2])) name += 2;
    for (char *part; (part = strsep(&name, "/\\"));)
        if (*part && strcmp(part, ".") != 0 && strcmp(part, "..") != 0)
            g_ptr_array_add(parts, part);
    return parts;
}

typedef struct {
    GHashTable *by_path; /* Of the entries so far. */
    GHashTable *repeats; /* From an entry to the last number that its name was given. */
    GHashTable *folders; /* From a file to the folder that wanted its name. */
    GPtrArray *made;
} planter;

static entry *find(const planter *p, const entry *folder, const char *name) {
    g_autofree char *path = g_strconcat(folder->path, "/", name, NULL);
    return g_hash_table_lookup(p->by_path, path);
}

/* A name that is taken gains a number before its extension, so that no member is lost. */
static entry *plant(planter *p, entry *folder, const char *name, entry_kind kind) {
    entry *taken = find(p, folder, name);
    if (taken && kind == ENTRY_FOLDER) {
        entry *same = taken->kind == kind ? taken : g_hash_table_lookup(p->folders, taken);
        if (same) return same;
    }
    g_autoptr(GString) free_name = g_string_new(name);
    if (taken) {
        int stem = (int)strcspn(name + 1, ".") + 1;
        guint number = MAX(1, GPOINTER_TO_UINT(g_hash_table_lookup(p->repeats, taken)));
        do g_string_printf(free_name, "%.*s (%u)%s", stem, name, ++number, name + stem);
        while (find(p, folder, free_name->str));
        g_hash_table_insert(p->repeats, taken, GUINT_TO_POINTER(number));
    }
    entry *e = entry_add(folder, free_name->str, kind);
    if (taken && kind == ENTRY_FOLDER) g_hash_table_insert(p->folders, taken, e);
    g_hash_table_insert(p->by_path, e->path, e);
    g_ptr_array_add(p->made, e);
    return e;
}

static void link_to_target(const planter *p, entry *e, char *link, size_t *cache) {
    g_autoptr(GPtrArray) parts = parts_of(link);
    const entry *target = e->archive;
    for (guint i = 0; target && i < parts->len; i++) target = find(p, target, parts->pdata[i]);
    if (!target || !parts->len || target == e || target->kind != ENTRY_FILE) {
        e->kind = ENTRY_UNUSABLE;
        entry_fail(e, "a link to nothing");
        return;
    }
    e->place = target->place;
    e->size = target->size;
    if (!target->bytes || e->size > *cache) return;
    e->bytes = g_string_new_len(target->bytes->str, (gssize)e->size);
    *cache -= e->size;
}

static void plant_member(planter *p, entry *archive, member *m, size_t place, size_t *cache) {
    g_autoptr(GPtrArray) parts = parts_of(m->name);
    if (!parts->len && m->kind != ENTRY_FOLDER) g_ptr_array_add(parts, "unnamed");
    entry *e = archive;
    for (guint i = 0; i < parts->len; i++)
        e = plant(p, e, parts->pdata[i], i + 1 < parts->len ? ENTRY_FOLDER : m->kind);
    if (m->kind == ENTRY_FOLDER) return;
    e->place = place;
    e->size = m->size;
    e->problem = g_strdup(m->problem);
    if (m->link)
        link_to_target(p, e, m->link, cache);
    else
        e->bytes = g_steal_pointer(&m->bytes);
}

bool members_plant(entry *archive, member_list *members, bool is_zip, size_t *entries,
                   size_t *cache) {
    if (is_zip) decode_names(members);
    g_autoptr(GHashTable) by_path = g_hash_table_new(path_hash, g_str_equal);
    g_autoptr(GHashTable) repeats = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) folders = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    planter p = {by_path, repeats, folders, made};
    for (size_t i = 0; i < members->count && made->len <= *entries; i++)
        plant_member(&p, archive, &members->at[i], i, cache);
    bool fits = made->len <= *entries;
    *entries -= MIN(made->len, *entries);
    for (guint i = 0; i < made->len; i++) entry_sort_children(made->pdata[i]);
    entry_sort_children(archive);
    return fits;
}
