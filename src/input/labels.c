/* Finds the submissions and labels that the rows of a file of pairs stand for. */
#include "input/labels.h"

#include "base/error.h"
#include "base/order.h"
#include "input/collection.h"
#include "input/pair_file.h"

#include <stdlib.h>
#include <string.h>

enum { UNKNOWN = -1, AMBIGUOUS = -2 };

typedef struct {
    akin_labelled_pair pair;
    size_t line;
} found_pair;

typedef struct {
    const akin_pair_file *file;
    GHashTable *places; /* From a name's key to its submission, or to AMBIGUOUS. */
    bool labelled;
    LIST(found_pair) found;
} finder;

static const char *whole(G_GNUC_UNUSED const akin_collection *collection, const char *name) {
    return name;
}

/* An earlier way to spell a name wins over a later one. */
GHashTable *index_names(const akin_collection *collection) {
    const char *(*const spellings[])(const akin_collection *, const char *) = {
        collection_relative, whole, collection_unwrapped};
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (size_t way = 0; way < G_N_ELEMENTS(spellings); way++) {
        g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);
        for (size_t i = 0; i < count; i++) {
            char *key = name_key(spellings[way](collection, submissions[i].name));
            if (g_hash_table_contains(added, key)) {
                g_hash_table_insert(places, key, GINT_TO_POINTER(AMBIGUOUS));
            } else if (g_hash_table_contains(places, key)) {
                g_free(key);
            } else {
                g_hash_table_insert(places, key, GINT_TO_POINTER((int)i));
                g_hash_table_add(added, key);
            }
        }
    }
    return places;
}

int place_in_index(GHashTable *places, const char *name) {
    g_autofree char *key = name_key(name);
    void *place;
    bool known = g_hash_table_lookup_extended(places, key, NULL, &place);
    return known ? GPOINTER_TO_INT(place) : UNKNOWN;
}

static bool differ_only_in_digits(const char *a, const char *b) {
    for (;; a++, b++) {
        while (g_ascii_isdigit(*a)) a++;
        while (g_ascii_isdigit(*b)) b++;
        if (!*a || *a != *b) return *a == *b;
    }
}

/* A first pair whose names are both wrong must not pass for a heading. */
static bool is_heading(const finder *f, const pair_row *row) {
    const pair_row *last = &f->file->rows.at[f->file->rows.count - 1];
    if (f->found.count || row == last || table_truth(row->label) != NO_TRUTH) return false;
    for (size_t side = 0; side < 2; side++) {
        const char *name = row->names[side];
        if (place_in_index(f->places, name) != UNKNOWN || strpbrk(name, "./") ||
            (*name && differ_only_in_digits(name, last->names[side])))
            return false;
    }
    return true;
}

#define FAIL_AT(f, line, format, ...)                                                              \
    fail(err, AKIN_EINVAL, "%s:%zu: " format, (f)->file->path, line, __VA_ARGS__)

static akin_status add_pair(finder *f, const pair_row *row, akin_error *err) {
    if (!*row->names[0] || !*row->names[1])
        return FAIL_AT(f, row->line, "\"%.100s%.100s\" is not two names with a tab between them",
                       row->names[0], row->names[1]);
    int places[2], label = f->labelled ? table_truth(row->label) : 0;
    for (size_t side = 0; side < 2; side++) {
        const char *name = row->names[side];
        places[side] = place_in_index(f->places, name);
        if (places[side] == AMBIGUOUS)
            return FAIL_AT(f, row->line,
                           "\"%.200s\" names several submissions; put its PATH before it", name);
        if (places[side] == UNKNOWN)
            return FAIL_AT(
                f, row->line,
                "\"%.200s\" is missing or was skipped; a name is relative to PATH, or "
                "is a row's id. For \"was it copied?\", a folder in PATH is one submission",
                name);
    }
    if (places[0] == places[1])
        return FAIL_AT(f, row->line, "\"%.200s\" is paired with itself", row->names[0]);
    if (label == NO_TRUTH)
        return FAIL_AT(f, row->line, "a label must follow the names and be 1 or 0, not \"%.40s\"",
                       row->label);
    *list_push(&f->found) =
        (found_pair){{MIN(places[0], places[1]), MAX(places[0], places[1]), label}, row->line};
    return AKIN_OK;
}

static int by_pair_then_line(const void *left, const void *right) {
    const found_pair *x = left, *y = right;
    return labelled_pair_order(&x->pair, &y->pair) ?: ORDER(x->line, y->line);
}

static akin_status drop_repeats(finder *f, akin_error *err) {
    if (!f->found.count) return fail(err, AKIN_EINVAL, "%s holds no pairs", f->file->path);
    found_pair *kept = f->found.at, *end = kept + f->found.count;
    qsort(kept, f->found.count, sizeof *kept, by_pair_then_line);
    for (const found_pair *p = kept + 1; p < end; p++) {
        if (labelled_pair_order(&kept->pair, &p->pair))
            *++kept = *p;
        else if (kept->pair.label != p->pair.label)
            return FAIL_AT(f, p->line, "line %zu gives this pair the other label", kept->line);
    }
    f->found.count = kept + 1 - f->found.at;
    return AKIN_OK;
}

static akin_labels *labels_of(const finder *f) {
    akin_labels *labels = g_malloc(sizeof *labels + f->found.count * sizeof *labels->pairs);
    akin_labelled_pair *pairs = (akin_labelled_pair *)(labels + 1);
    for (size_t i = 0; i < f->found.count; i++) pairs[i] = f->found.at[i].pair;
    *labels = (akin_labels){pairs, f->found.count};
    return labels;
}

akin_status akin_labels_find(akin_labels **out, const akin_pair_file *file,
                             const akin_collection *collection, bool labelled, akin_error *err) {
    g_autoptr(GHashTable) places = index_names(collection);
    finder f = {.file = file, .places = places, .labelled = labelled};
    akin_status status = AKIN_OK;
    for (size_t i = 0; !status && i < file->rows.count; i++)
        if (!is_heading(&f, &file->rows.at[i])) status = add_pair(&f, &file->rows.at[i], err);
    if (!status) status = drop_repeats(&f, err);
    *out = status ? NULL : labels_of(&f);
    g_free(f.found.at);
    return status;
}

void akin_labels_free(akin_labels *labels) { g_free(labels); }
