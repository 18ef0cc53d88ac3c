/* A model's file: a header, and then a GVariant. docs/formats.md has the format.
 */
#include "base/error.h"
#include "base/label.h"
#include "base/model_file.h"
#include "base/shipped.h"
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"

#define MAGIC "AKINSIAM"
#define BODY "(asbsuayayd)"

/* The version covers the words of every method, and so the normal form. */
enum { VERSION = 1, LEVELS = 127 };

typedef struct {
    char magic[8];
    uint32_t version;
    char method[12];
    uint64_t checksum; /* Of the body. */
} header;

siamese network_shape(const network_model *m) {
    const network_design *d = m->method->design;
    return (siamese){!d->measure, d->has_towers ? g_strv_length(m->languages) : 1,
                     d->measure ? METRIC_COUNT : m->vectors.rows.columns, NULL};
}

void network_model_clear(network_model *m) {
    g_strfreev(m->languages);
    word_vectors_clear(&m->vectors);
    g_free(m->network.weights);
}

/* Each row is scaled so that its greatest number is LEVELS. The first has no bytes. */
static int8_t *bytes_of(matrix rows) {
    int8_t *bytes = g_malloc0_n(rows.rows, rows.columns), *next = bytes;
    for (int i = 1; i < rows.rows; i++) {
        float *row = matrix_row(rows, i), most = FLT_MIN;
        for (int k = 0; k < rows.columns; k++) most = MAX(most, fabsf(row[k]));
        for (int k = 0; k < rows.columns; k++) *next++ = (int8_t)lrintf(row[k] / most * LEVELS);
    }
    return bytes;
}

static void take_bytes(word_vectors *v, const int8_t *bytes) {
    for (int i = 1; i < v->rows.rows; i++)
        for (int k = 0; k < v->rows.columns; k++) matrix_row(v->rows, i)[k] = *bytes++;
    make_rows_unit(v->rows);
}

void round_vectors(word_vectors *v) {
    g_autofree int8_t *bytes = bytes_of(v->rows);
    take_bytes(v, bytes);
}

char *owner_of_network(GBytes *bytes) {
    size_t size;
    const header *h = g_bytes_get_data(bytes, &size);
    if (size < sizeof *h || memcmp(h->magic, MAGIC, sizeof h->magic) != 0) return NULL;
    g_autofree char *name = g_strndup(h->method, sizeof h->method);
    return g_strescape(name, NULL);
}

static bool read_body(network_model *m, GVariant *body) {
    const char *words;
    gboolean is_separate;
    uint32_t width;
    double cut;
    g_autoptr(GVariant) rows = NULL, weights = NULL;
    g_variant_get(body, "(^asb&su@ay@ayd)", &m->languages, &is_separate, &words, &width, &rows,
                  &weights, &cut);
    m->is_separate = is_separate;
    m->cut = (float)cut;
    if (!width || width > MOST_DIMENSIONS || !*m->languages || !isfinite(m->cut)) return false;
    if (m->method->design->is_separate && !is_separate) return false;
    m->vectors = word_vectors_new(width);
    size_t count = g_variant_get_size(rows) / width;
    g_autoptr(GString) word = g_string_new(NULL);
    while (m->vectors.words->len <= count && copy_word(word, 0, &words))
        word_vectors_add(&m->vectors, word->str);
    m->network = network_shape(m);
    size_t size = siamese_size(&m->network);
    if (*words || m->vectors.words->len != count + 1 ||
        g_variant_get_size(weights) != size * sizeof(float))
        return false;
    take_bytes(&m->vectors, g_variant_get_data(rows));
    m->network.weights = g_memdup2(g_variant_get_data(weights), size * sizeof(float));
    for (size_t i = 0; i < size; i++)
        if (!isfinite(m->network.weights[i])) return false;
    return true;
}

/* What is wrong with the file, or NULL. */
static const char *read_model(void *out, GBytes *bytes) {
    network_model *m = out;
    g_autofree char *owner = owner_of_network(bytes);
    if (!owner) return "is not a model of akin's";
    size_t size;
    const header *h = g_bytes_get_data(bytes, &size);
    if (h->version > VERSION) return "was written by a newer akin; upgrade to use it";
    if (strcmp(owner, m->method->about.name) != 0) return "is the model of another method";
    if (h->version != VERSION || h->checksum != XXH3_64bits(h + 1, size - sizeof *h))
        return "is damaged: its checksum is wrong";
    g_autoptr(GVariant) body = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(BODY), h + 1, size - sizeof *h, FALSE, NULL, NULL));
    return read_body(m, body) ? NULL : "is damaged: its parts do not fit together";
}

akin_status network_model_read(network_model *out, const method *m, const char *path,
                               akin_error *err) {
    *out = (network_model){.method = m};
    return model_file_read(out, read_model, m->about.name, path, err);
}

akin_status read_vectors(word_vectors *out, bool *is_separate, const char *path, akin_error *err) {
    g_autoptr(GBytes) bytes = NULL;
    akin_status status = path ? map_data_file(&bytes, "file of vectors", path, err) : AKIN_OK;
    if (status) return status;
    g_autofree char *owner = path ? owner_of_network(bytes) : NULL;
    *is_separate = false;
    if (path && !owner) {
        const char *fault = word2vec_read(out, bytes);
        return fault ? fail(err, AKIN_EINVAL, "%s %s", path, fault) : AKIN_OK;
    }
    g_auto(network_model) m = {0};
    status = network_model_read(&m, &onespace_method, path, err);
    *is_separate = m.is_separate;
    *out = m.vectors;
    m.vectors = (word_vectors){0};
    return status;
}

static GVariant *byte_array(const void *bytes, size_t count) {
    return g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, count, 1);
}

akin_status network_model_write(const network_model *m, const char *path, akin_error *err) {
    matrix rows = m->vectors.rows;
    g_autoptr(GString) words = g_string_new(NULL);
    for (int i = 1; i < rows.rows; i++) {
        const char *word = m->vectors.words->pdata[i];
        g_string_append_c(g_string_append(words, word), ' ');
    }
    g_autofree int8_t *bytes = bytes_of(rows);
    g_autoptr(GVariant) body = g_variant_ref_sink(g_variant_new(
        "(^asbsu@ay@ayd)", m->languages, m->is_separate, words->str, rows.columns,
        byte_array(bytes, (size_t)(rows.rows - 1) * rows.columns),
        byte_array(m->network.weights, siamese_size(&m->network) * sizeof(float)), m->cut));
    size_t size = g_variant_get_size(body);
    g_autofree header *h = g_malloc0(sizeof *h + size);
    g_variant_store(body, h + 1);
    memcpy(h->magic, MAGIC, sizeof h->magic);
    h->version = VERSION;
    g_strlcpy(h->method, m->method->about.name, sizeof h->method);
    h->checksum = XXH3_64bits(h + 1, size);
    return write_data_file(h, sizeof *h + size, "model", path, err);
}
