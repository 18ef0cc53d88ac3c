/* Gives submissions their stand-ins, and takes names out of the paths below them. */
#include "base/counts.h"
#include "base/english.h"
#include "base/order.h"
#include "input/collection.h"
#include "input/person.h"
#include "tools/anonymise/key.h"
#include "tools/anonymise/names.h"

#include <string.h>

/* So many submissions must have a file's or folder's name before it is surely no one's own. */
enum { USUAL_FROM = 3 };

typedef struct {
    akin_collection *collection;
    GHashTable *names;
    GHashTable *holders;   /* From a part of a path to how many people have it. */
    GHashTable *stand_ins; /* From a submission's or a file's path to its new one. */
    GHashTable *prefixes;  /* The same, for the start of the names that a platform gives. */
    GHashTable *parts;     /* From a part of a path that may name someone to its number. */
} renaming;

static void count_parts(renaming *r, const akin_submission *all, size_t count) {
    g_autoptr(GHashTable) seen = names_new();
    for (const akin_submission *s = all; s < all + count; s++) {
        for (size_t i = 0; i < s->file_count; i++) {
            g_auto(GStrv) parts = g_strsplit(s->files[i].own_path, "/", 0);
            for (char **part = parts; *part; part++)
                if (g_hash_table_add(
                        seen, g_strconcat(*part, "/", s->student ? s->student : s->name, NULL)))
                    count_one(r->holders, g_strdup(*part));
        }
    }
}

static void note_naming(void *most, G_GNUC_UNUSED word_span name, naming how) {
    *(naming *)most = MAX(*(naming *)most, how);
}

/* Three who copied may all have their source's name in a file's. */
static bool may_name(const renaming *r, const char *part, const char *end) {
    naming how = NAMES_NO_ONE;
    each_name(r->names, (word_span){part, end}, note_naming, &how);
    if (count_of(r->holders, part) >= USUAL_FROM) return how == NAMES_SOMEONE;
    if (how) return true;
    for (word_span w = {.end = part}; next_word(&w, end);) {
        size_t length = w.end - w.start - g_ascii_isdigit(w.end[-1]); /* As in "week1". */
        if ((length > 3 && !is_english(w.start, length)) || *w.start & 0x80) return true;
    }
    return false;
}

static void append_parts(GString *out, renaming *r, const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    for (char **part = parts; *part; part++) {
        const char *extension = strrchr(*part, '.');
        if (!extension || strlen(extension) > 6 || may_name(r, extension, strchr(extension, '\0')))
            extension = strchr(*part, '\0');
        if (out->len) g_string_append_c(out, '/');
        if (!may_name(r, *part, extension)) {
            g_string_append(out, *part);
            continue;
        }
        if (!g_hash_table_contains(r->parts, *part))
            g_hash_table_insert(r->parts, g_strdup(*part),
                                GUINT_TO_POINTER(g_hash_table_size(r->parts) + 1));
        g_string_append_printf(out, "name%u%s",
                               GPOINTER_TO_UINT(g_hash_table_lookup(r->parts, *part)), extension);
    }
}

static const char *new_path(renaming *r, const char *stand_in, const char *rest) {
    g_autoptr(GString) out = g_string_new(stand_in);
    append_parts(out, r, rest);
    return collection_keep(r->collection, out->str);
}

static const char *renamed_path(renaming *r, const char *path) {
    g_autofree char *start = g_strdup(path);
    for (size_t length = strlen(path); length; start[--length] = '\0') {
        const char *rest = path + length;
        const char *stand_in =
            g_hash_table_lookup(!*rest || *rest == '/' ? r->stand_ins : r->prefixes, start);
        if (stand_in) return new_path(r, stand_in, rest + (*rest == '/'));
    }
    const char *below = collection_relative(r->collection, path), *slash = strrchr(path, '/');
    return new_path(r, "", below == path && slash && slash[1] ? slash + 1 : below);
}

static void rename_file(renaming *r, akin_file *file, const char *owner) {
    const char *path = new_path(r, owner, file->own_path);
    g_hash_table_insert(r->stand_ins, (char *)file->path, (char *)path);
    file->path = path;
    file->own_path = path + strlen(owner) + 1;
}

static void blank_name(G_GNUC_UNUSED void *context, word_span name, naming how) {
    if (g_ascii_isupper(*name.start) ||
        (how == NAMES_SOMEONE && !is_english(name.start, name.end - name.start)))
        memset((char *)name.start, '_', name.end - name.start);
}

/* A reason may quote a path, which runs to its end. */
static const char *renamed_text(renaming *r, const char *text) {
    if (!text) return NULL;
    g_autofree char *copy = g_strdup(text);
    char *path = strchr(copy, '/');
    while (path && path > copy && path[-1] != ' ') path--;
    if (path) g_strlcpy(path, "another", strlen(path) + 1);
    each_name(r->names, (word_span){copy, strchr(copy, '\0')}, blank_name, NULL);
    return collection_keep(r->collection, copy);
}

static void rename_notices(renaming *r, akin_notice *notices, size_t count) {
    for (akin_notice *n = notices; n < notices + count; n++) {
        n->path = renamed_path(r, n->path);
        n->reason = renamed_text(r, n->reason);
    }
}

static void rename_submission(renaming *r, akin_key *key, akin_submission *s, GHashTable *taken) {
    g_autofree char *person = person_of(r->collection, s);
    const char *stand_in = key_stand_in(key, person, s);
    size_t attempt = count_one(taken, stand_in);
    g_autofree char *numbered = g_strdup_printf("%s-%zu", stand_in, attempt);
    const char *name = collection_keep(r->collection, attempt > 1 ? numbered : stand_in);
    for (size_t i = 0; i < s->file_count; i++) rename_file(r, (akin_file *)&s->files[i], name);
    g_hash_table_insert(r->stand_ins, (char *)s->path, (char *)name);
    if (strcmp(s->path, s->name) != 0)
        g_hash_table_insert(r->prefixes, (char *)s->path, (char *)stand_in);
    s->name = s->path = name;
    s->student = s->student ? collection_keep(r->collection, stand_in) : NULL;
    s->label = renamed_text(r, s->label);
    s->full_name = s->description = NULL;
}

/* Numbers go by a hash of the work, as the order of the names would give them away. */
static int by_hash(const void *a, const void *b, void *hashes) {
    uint64_t x = ((uint64_t *)hashes)[*(const uint32_t *)a],
             y = ((uint64_t *)hashes)[*(const uint32_t *)b];
    return ORDER(x, y);
}

void akin_key_rename(akin_key *key, akin_collection *collection) {
    names_learn(key->names, collection);
    collection_parts all = collection_open(collection);
    g_autofree uint64_t *hashes = g_new(uint64_t, all.submission_count);
    g_autofree uint32_t *order = g_new(uint32_t, all.submission_count);
    for (uint32_t i = 0; i < all.submission_count; i++) {
        const akin_submission *s = &all.submissions[order[i] = i];
        hashes[i] = g_str_hash(collection_relative(collection, s->name));
        for (size_t f = 0; f < s->file_count; f++)
            hashes[i] = XXH3_64bits_withSeed(s->files[f].text, s->files[f].length, hashes[i]);
        hashes[i] = mix(hashes[i], all.file_count);
    }
    g_qsort_with_data(order, (int)all.submission_count, sizeof *order, by_hash, hashes);

    renaming r = {collection,
                  key->names,
                  names_new(),
                  g_hash_table_new(g_str_hash, g_str_equal),
                  g_hash_table_new(g_str_hash, g_str_equal),
                  names_new()};
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    count_parts(&r, all.submissions, all.submission_count);
    for (size_t i = 0; i < all.submission_count; i++)
        rename_submission(&r, key, &all.submissions[order[i]], taken);
    size_t base_count;
    akin_collection_base(collection, &base_count);
    for (size_t i = 0; i < base_count; i++) rename_file(&r, &all.files[i], "starter");
    rename_notices(&r, all.skipped, all.skipped_count);
    rename_notices(&r, all.readings, all.reading_count);
    collection_resort(collection);
    g_hash_table_unref(r.holders);
    g_hash_table_unref(r.stand_ins);
    g_hash_table_unref(r.prefixes);
    g_hash_table_unref(r.parts);
}
