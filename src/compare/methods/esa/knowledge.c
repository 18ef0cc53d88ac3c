#include "compare/methods/esa/knowledge.h"

#include "base/error.h"
#include "base/order.h"
#include "base/shipped.h"
#include "compare/methods/common/text.h"
#include "compare/methods/esa/shelf.h"

#include <akin/train.h>
#include <string.h>

static const char MAGIC[8] = "akinknow";

enum { VERSION = 1, MOST_CONCEPTS = 4096, BORROWED_CONCEPTS = 1024 };

typedef struct {
    char magic[8];
    uint32_t version, shelf_count;
    uint64_t checksum; /* Of all that follows. */
} file_header;

struct knowledge {
    GBytes *bytes;
    LIST(const shelf *) shelves;
};

typedef struct {
    const akin_file *file;
    uint64_t hash;
} entry;

/* By family, and then in a random order that no name affects. */
static int entry_order(const void *a, const void *b) {
    const entry *x = a, *y = b;
    return strcmp(x->file->language->family, y->file->language->family) ?: ORDER(x->hash, y->hash);
}

/* Packs the first different files of one family, and returns how many. */
static size_t add_family(GByteArray *out, const entry *first, const entry *end) {
    g_auto(sparse_matrix) concepts = {.starts = g_new0(size_t, MOST_CONCEPTS + 1)};
    term_list terms = {0};
    key_list keys = {0};
    for (const entry *e = first; e < end && concepts.rows < MOST_CONCEPTS; e++) {
        if (e > first && e->hash == e[-1].hash) continue;
        keys.count = 0;
        add_trigrams(&keys, e->file->text, e->file->length);
        count_keys(&terms, keys.at, keys.count);
        if (keys.count) concepts.starts[++concepts.rows] = terms.count;
    }
    g_free(keys.at);
    concepts.terms = terms.at;
    if (concepts.rows) shelf_pack(out, first->file->language->family, &concepts);
    return concepts.rows;
}

static akin_status pack(GBytes **out, size_t *concepts, const akin_collection *collection,
                        akin_error *err) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    LIST(entry) entries = {0};
    for (const akin_submission *s = submissions; count--; s++)
        for (const akin_file *f = s->files; f < s->files + s->file_count; f++)
            *list_push(&entries) = (entry){f, XXH3_64bits(f->text, f->length)};
    list_sort(&entries, entry_order);

    file_header header = {.version = VERSION};
    GByteArray *bytes = g_byte_array_set_size(g_byte_array_new(), sizeof header);
    *concepts = 0;
    for (size_t first = 0, end = 0; first < entries.count; first = end) {
        const char *family = entries.at[first].file->language->family;
        while (end < entries.count && strcmp(entries.at[end].file->language->family, family) == 0)
            end++;
        size_t added = add_family(bytes, entries.at + first, entries.at + end);
        header.shelf_count += added > 0;
        *concepts += added;
    }
    g_free(entries.at);
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    header.checksum = XXH3_64bits(bytes->data + sizeof header, bytes->len - sizeof header);
    memcpy(bytes->data, &header, sizeof header);
    *out = g_byte_array_free_to_bytes(bytes);
    return *concepts ? AKIN_OK : fail(err, AKIN_EEMPTY, "the knowledge holds no source code");
}

akin_status akin_train_knowledge(size_t *concepts, const akin_collection *collection,
                                 const char *output, akin_error *err) {
    g_autoptr(GBytes) bytes = NULL;
    akin_status status = pack(&bytes, concepts, collection, err);
    return status ? status
                  : write_data_file(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                    "knowledge", output, err);
}

static bool is_packed(GBytes *bytes) {
    return g_bytes_get_size(bytes) >= sizeof(file_header) &&
           memcmp(g_bytes_get_data(bytes, NULL), MAGIC, sizeof MAGIC) == 0;
}

static akin_status read_bytes(GBytes **out, const char *path, const akin_options *options,
                              akin_error *err) {
    akin_status status = map_data_file(out, "knowledge", path, err);
    if (!options->knowledge || (!status && is_packed(*out))) return status;
    g_clear_pointer(out, g_bytes_unref);
    akin_collection *collection;
    status =
        akin_collection_read(&collection, &(akin_input){.role = AKIN_INPUT_FILES, .path = path}, 1,
                             &(akin_options){.jobs = options->jobs}, err);
    if (status) return status;
    status = pack(out, &(size_t){0}, collection, err);
    akin_collection_free(collection);
    return status ? fail(err, status, "%s is no packed knowledge, and holds no source code", path)
                  : AKIN_OK;
}

/* What is wrong with the file, or NULL. */
static const char *find_shelves(knowledge *k) {
    if (!is_packed(k->bytes)) return "is not a file of knowledge";
    size_t size;
    const char *bytes = g_bytes_get_data(k->bytes, &size);
    const file_header *header = (const file_header *)bytes;
    size_t at = sizeof *header;
    if (header->version > VERSION) return "was written by a newer akin; upgrade to use it";
    if (header->version != VERSION || XXH3_64bits(bytes + at, size - at) != header->checksum)
        return "is damaged: its checksum is wrong";
    while (size - at >= sizeof(shelf) && shelf_bytes((const shelf *)(bytes + at)) <= size - at) {
        *list_push(&k->shelves) = (const shelf *)(bytes + at);
        at += shelf_bytes((const shelf *)(bytes + at));
    }
    return at == size && k->shelves.count && k->shelves.count == header->shelf_count
               ? NULL
               : "is damaged: it has the wrong length";
}

akin_status knowledge_open(knowledge **out, const akin_options *options, akin_error *err) {
    g_autofree char *path =
        options->knowledge ? g_strdup(options->knowledge) : shipped_path("rosetta.knowledge");
    knowledge *k = *out = g_new0(knowledge, 1);
    akin_status status = read_bytes(&k->bytes, path, options, err);
    const char *fault = status ? NULL : find_shelves(k);
    if (fault) status = fail(err, AKIN_EINVAL, "%s %s", path, fault);
    if (status) g_clear_pointer(out, knowledge_free);
    return status;
}

void knowledge_free(knowledge *k) {
    if (!k) return;
    g_bytes_unref(k->bytes);
    g_free(k->shelves.at);
    g_free(k);
}

uint64_t knowledge_fingerprint(const knowledge *k) {
    uint64_t hash = 0;
    for (size_t i = 0; i < k->shelves.count; i++) hash = mix(hash, k->shelves.at[i]->fingerprint);
    return hash;
}

sparse_matrix knowledge_concepts(const knowledge *k, const char *family) {
    sparse_matrix concepts = {.starts = g_new0(size_t, 1)};
    for (size_t i = 0; i < k->shelves.count; i++)
        if (strncmp(k->shelves.at[i]->family, family, sizeof k->shelves.at[i]->family) == 0)
            shelf_unpack(&concepts, k->shelves.at[i], MOST_CONCEPTS);
    bool borrows = !concepts.rows;
    for (size_t i = 0; borrows && i < k->shelves.count; i++)
        shelf_unpack(&concepts, k->shelves.at[i], BORROWED_CONCEPTS / k->shelves.count);
    return concepts;
}
