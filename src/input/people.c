#include "input/people.h"

#include "input/names.h"
#include "input/pair_file.h"
#include "input/uploads.h"

#include <string.h>

/* Each maps a key to the places of its bearers. */
struct people {
    GHashTable *exact[2], *loose[2]; /* The second is of reference work. */
};

/* The words of a name, without letter case, accents and punctuation. */
static GStrv words_of(const char *name) {
    g_autofree char *valid = g_utf8_make_valid(name, -1), *folded = g_utf8_casefold(valid, -1);
    g_autofree char *parted = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (const char *at = parted; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_ismark(c)) g_string_append_unichar(kept, g_unichar_isalnum(c) ? c : ' ');
    }
    return g_strsplit(kept->str, " ", 32);
}

/* The words run together, as Canvas writes them, from the one at `first` round to the one before.
 * A spreadsheet drops the zeros before an id. */
static char *loose_key(GStrv words, guint first) {
    GString *key = g_string_new(NULL);
    for (guint i = 0, count = g_strv_length(words); i < count; i++)
        g_string_append(key, words[(first + i) % count]);
    return g_string_free(g_string_erase(key, 0, (gssize)strspn(key->str, "0")), FALSE);
}

static void add_key(GHashTable *keys, char *taken, guint place) {
    g_autofree char *key = taken;
    if (!*key) return;
    GArray *places = g_hash_table_lookup(keys, key);
    if (!places)
        g_hash_table_insert(keys, g_strdup(key), places = g_array_new(FALSE, FALSE, sizeof place));
    g_array_append_val(places, place);
}

static void add_name(people *p, const draft_owner *owner, const char *name, guint place,
                     bool is_exact) {
    g_auto(GStrv) words = words_of(name);
    if (is_exact) add_key(p->exact[owner->about.is_reference], name_key(name), place);
    add_key(p->loose[owner->about.is_reference], loose_key(words, 0), place);
}

static void add_owner(people *p, const draft *d, const draft_owner *owner, guint place) {
    const char *paths[] = {owner->about.name, owner->path};
    for (size_t i = 0; i < G_N_ELEMENTS(paths) && paths[i]; i++) {
        g_autofree char *stem = g_strdup(path_last_part(paths[i]));
        while (names_code(stem) || has_extension(stem, "txt")) *strrchr(stem, '.') = '\0';
        add_name(p, owner, paths[i], place, true);
        add_name(p, owner, draft_relative(d, paths[i], false), place, true);
        add_name(p, owner, path_last_part(paths[i]), place, true);
        if (!owner->path) add_name(p, owner, stem, place, false);
    }
    const char *people_named[] = {owner->about.student, owner->id, owner->about.full_name};
    for (size_t i = 0; i < G_N_ELEMENTS(people_named); i++) {
        g_auto(GStrv) members =
            g_strsplit(people_named[i] ? people_named[i] : "", MEMBER_SEPARATOR, -1);
        for (char **member = members; *member; member++) add_name(p, owner, *member, place, true);
    }
}

people *people_new(const draft *d, draft_owner *const *owners, size_t count) {
    people *p = g_new(people, 1);
    for (size_t i = 0; i < 4; i++)
        (i < 2 ? p->exact : p->loose)[i % 2] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < count; i++) add_owner(p, d, owners[i], i);
    return p;
}

void people_free(people *p) {
    for (size_t i = 0; i < 2; i++) {
        g_hash_table_unref(p->exact[i]);
        g_hash_table_unref(p->loose[i]);
    }
    g_free(p);
}

const GArray *people_find(const people *p, const char *name) {
    g_autofree char *key = name_key(name);
    g_auto(GStrv) words = words_of(name);
    /* The family name may come first or last. */
    guint turns = strpbrk(name, "0123456789") ? 1 : g_strv_length(words);
    const GArray *places = NULL;
    for (size_t kind = 0; kind < 2 && !places; kind++) {
        places = g_hash_table_lookup(p->exact[kind], key);
        for (guint first = 0; first < turns && !places; first++) {
            g_autofree char *loose = loose_key(words, first);
            places = g_hash_table_lookup(p->loose[kind], loose);
        }
    }
    return places;
}
