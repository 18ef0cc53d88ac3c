/* Writes the raters' consensus as a file of pairs. */
#include "base/counts.h"
#include "base/error.h"
#include "base/forest.h"
#include "base/order.h"
#include "tools/label/agreement.h"

#include <errno.h>
#include <string.h>

typedef struct {
    const graded_pair *pair;
    consensus agreed;
} labelled;

/* Programs that similar pairs connect, by their numbers. */
typedef struct {
    uint32_t *parents;
    LIST(uint32_t) * others; /* At a root: the programs that differ from one of its own. */
    GHashTable *numbers;     /* From a name to its number, plus one. */
} kinship;

static uint32_t kin_of(kinship *k, char *name) {
    if (!g_hash_table_contains(k->numbers, name))
        g_hash_table_insert(k->numbers, name, GUINT_TO_POINTER(g_hash_table_size(k->numbers) + 1));
    return forest_root(k->parents, count_of(k->numbers, name) - 1);
}

/* False if one of the first differs from one of the second. */
static bool join(kinship *k, uint32_t a, uint32_t b) {
    if (a == b) return true;
    uint32_t small = k->others[a].count < k->others[b].count ? a : b, large = small == a ? b : a;
    for (size_t i = 0; i < k->others[small].count; i++)
        if (forest_root(k->parents, k->others[small].at[i]) == large) return false;
    for (size_t i = 0; i < k->others[small].count; i++)
        *list_push(&k->others[large]) = k->others[small].at[i];
    k->parents[small] = large;
    return true;
}

static int surest_first(const void *left, const void *right) {
    double x = (*(labelled *const *)left)->agreed.mean,
           y = (*(labelled *const *)right)->agreed.mean;
    return ORDER(y, x);
}

/* Training takes all that similar pairs connect for one problem, but people's likeness is not so
 * transitive. Returns how many pairs lost their label. */
static size_t drop_contradictions(labelled *rows, size_t count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    kinship k = {forest_new(2 * count), g_malloc0_n(2 * count, sizeof *k.others), numbers};
    g_autoptr(GPtrArray) similar = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        uint32_t a = kin_of(&k, rows[i].pair->names[0]), b = kin_of(&k, rows[i].pair->names[1]);
        if (rows[i].agreed.label == KNOWN_SIMILAR) {
            g_ptr_array_add(similar, &rows[i]);
        } else {
            *list_push(&k.others[a]) = b;
            *list_push(&k.others[b]) = a;
        }
    }
    g_ptr_array_sort(similar, surest_first);
    size_t dropped = 0;
    for (size_t i = 0; i < similar->len; i++) {
        labelled *row = similar->pdata[i];
        if (join(&k, kin_of(&k, row->pair->names[0]), kin_of(&k, row->pair->names[1]))) continue;
        row->agreed.label = NOT_KNOWN;
        dropped++;
    }
    for (size_t i = 0; i < 2 * count; i++) g_free(k.others[i].at);
    g_free(k.others);
    g_free(k.parents);
    return dropped;
}

/* A file of pairs ignores "./" before a name and "/" after it. They keep a spreadsheet from running
 * the name as a formula, and keep its spaces from being trimmed. */
static void write_name(const char *name, FILE *stream) {
    g_autoptr(GString) cell = g_string_new(name);
    if (strchr("=+-@", *name) || g_ascii_isspace(*name)) g_string_prepend(cell, "./");
    if (g_ascii_isspace(cell->str[cell->len - 1])) g_string_append_c(cell, '/');
    const char *quote = strpbrk(name, "\"\t\r\n,;") ? "\"" : "";
    g_string_replace(cell, "\"", "\"\"", 0);
    fprintf(stream, "%s%s%s\t", quote, cell->str, quote);
}

akin_status akin_grades_write_labels(akin_label_counts *out, const akin_grades *g, FILE *stream,
                                     bool for_training, akin_error *err) {
    *out = (akin_label_counts){0};
    g_autofree labelled *rows = g_new(labelled, g_tree_nnodes(g->pairs));
    size_t count = 0;
    EACH_NODE(node, g->pairs) {
        const graded_pair *pair = g_tree_node_value(node);
        rows[count] = (labelled){pair, consensus_on(pair)};
        count += rows[count].agreed.label != NOT_KNOWN;
    }
    if (!count)
        return fail(err, AKIN_EEMPTY, "no pair in %s has a label to write yet", g->file.path);
    if (for_training) out->contradicting = drop_contradictions(rows, count);

    fputs("first\tsecond\tlabel\tgrade\traters\n", stream);
    for (const labelled *row = rows; row < rows + count; row++) {
        if (row->agreed.label == NOT_KNOWN) continue;
        bool is_similar = row->agreed.label == KNOWN_SIMILAR;
        ++*(is_similar ? &out->similar : &out->different);
        write_name(row->pair->names[0], stream);
        write_name(row->pair->names[1], stream);
        char mean[G_ASCII_DTOSTR_BUF_SIZE];
        fprintf(stream, "%d\t%s\t%zu\n", is_similar,
                g_ascii_formatd(mean, sizeof mean, "%.2f", row->agreed.mean), row->agreed.raters);
    }
    if (fflush(stream) == 0 && !ferror(stream)) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the labels: %s", g_strerror(errno));
}
