/* Each kind of model. Checksums and lengths are made to fit, so that the fuzzer gets past them, and
 * a model that is accepted is then used. The layouts are those of the docs. */
#include "support.h"

#include "compare/meaning/features.h"
#include "compare/meaning/model.h"
#include "compare/methods/common/model.h"
#include "compare/methods/esa/knowledge.h"
#include "compare/methods/esa/shelf.h"
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "compare/methods/simon/lexicon.h"
#include "learn/checkpoint.h"

#include <akin/train.h>
#include <zlib.h>

#define NETWORK_BODY "(asbsuayayd)"

enum { NETWORK_HEADER = 32, KNOWLEDGE_HEADER = 24, LEXICON_HEADER = 24 };

static const char *model_path(void) { return scratch("fuzzed.model"); }

/* The eight bytes before `body` are the checksum of all from there on. */
static void put_with_checksum(GString *file, size_t body, uint64_t seed) {
    if (file->len >= body) {
        uint64_t checksum = XXH3_64bits_withSeed(file->str + body, file->len - body, seed);
        memcpy(file->str + body - sizeof checksum, &checksum, sizeof checksum);
    }
    put(model_path(), file->str, file->len);
}

static const method *method_named(const char *name) {
    const method *m = method_for(&(akin_options){.method = name});
    return m ? m : method_for(&(akin_options){AKIN_DOES_IT_DO_THE_SAME, .method = name});
}

/* One sample in each of two languages. */
static void check_twins(const char *name, size_t choice) {
    static akin_collection *twins;
    if (!twins)
        twins = READ({.path = FIXTURE("examples/ports/java/Sieve.java")},
                     {.path = FIXTURE("examples/ports/python/primes.py")});
    check_and_report(
        twins, (akin_options){AKIN_DOES_IT_DO_THE_SAME, .model = model_path(), .method = name},
        choice);
}

/* The input lacks the table of buckets. The four bytes after its rows change one of them. */
static void read_default(GString *file) {
    if (file->len < sizeof(model_header) + sizeof(uint32_t)) return;
    uint16_t change[2];
    memcpy(change, file->str + file->len - sizeof change, sizeof change);
    size_t size = sizeof(feature) + sizeof(model_row);
    model_header *header = (model_header *)file->str;
    header->count = (file->len - sizeof change - sizeof *header) / size;
    g_string_truncate(file, sizeof *header + header->count * size);
    g_autofree uint32_t *buckets = buckets_for((const feature *)(header + 1), header->count);
    buckets[change[0]] = change[1];
    g_string_insert_len(file, sizeof *header, (const char *)buckets,
                        (BUCKET_COUNT + 1) * sizeof *buckets);
    put_with_checksum(file, offsetof(model_header, unknown), 0);
    check_twins(NULL, change[0]);
}

static void seed_default(void) {
    enum { ROWS = 4 };
    size_t count;
    program_reader *reader = program_reader_new(NULL);
    program p;
    const node *form = program_read(&p, reader, akin_collection_submissions(samples(), &count) + 5);
    sightings found = sight_program(&p, form);
    struct {
        model_header header;
        feature keys[ROWS];
        model_row rows[ROWS];
        uint32_t change;
    } file = {
        .header = {MODEL_MAGIC, MODEL_VERSION, .unknown = {1, 1, 1}, .clue_weights = {-4, 8}}};
    for (size_t i = 0; i < ROWS; i++) {
        file.keys[i] = feature_key(found.at[i].key);
        file.rows[i] = (model_row){0.5F, 1, {i}};
    }
    seed("default", &file, sizeof file);
    g_free(found.at);
    program_clear(&p);
    program_reader_free(reader);
}

/* A network has 100,000 weights. Those of the input are repeated until there are so many. */
static void repeat_weights(GString *file, const method *m) {
    g_autoptr(GVariant) body = g_variant_ref_sink(
        g_variant_new_from_data(G_VARIANT_TYPE(NETWORK_BODY), file->str + NETWORK_HEADER,
                                file->len - NETWORK_HEADER, FALSE, NULL, NULL));
    enum { LANGUAGES, WIDTH = 3, WEIGHTS = 5, PARTS = 7 };
    GVariant *parts[PARTS];
    for (size_t i = 0; i < PARTS; i++) parts[i] = g_variant_get_child_value(body, i);
    g_auto(GStrv) languages = g_variant_dup_strv(parts[LANGUAGES], NULL);
    uint32_t width = g_variant_get_uint32(parts[WIDTH]);
    size_t given = g_variant_get_size(parts[WEIGHTS]);
    g_autoptr(GString) weights = g_string_new(NULL);
    if (given && width <= 8 && g_strv_length(languages) <= 4) {
        siamese shape =
            network_shape(&(network_model){m, languages, .vectors.rows.columns = (int)width});
        size_t size = siamese_size(&shape) * sizeof(float);
        g_string_append_len(weights, g_variant_get_data(parts[WEIGHTS]), (gssize)given);
        while (weights->len < size)
            g_string_append_len(weights, weights->str, (gssize)weights->len);
        g_variant_unref(parts[WEIGHTS]);
        parts[WEIGHTS] = g_variant_ref_sink(
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, weights->str, size, 1));
        g_autoptr(GVariant) whole = g_variant_ref_sink(g_variant_new_tuple(parts, PARTS));
        g_autoptr(GBytes) bytes = g_variant_get_data_as_bytes(whole);
        g_string_append_len(g_string_truncate(file, NETWORK_HEADER), g_bytes_get_data(bytes, NULL),
                            (gssize)g_bytes_get_size(bytes));
    }
    for (size_t i = 0; i < PARTS; i++) g_variant_unref(parts[i]);
}

static void read_network(GString *file, const method *m) {
    size_t choice = file->len;
    if (file->len > NETWORK_HEADER) repeat_weights(file, m);
    put_with_checksum(file, NETWORK_HEADER, 0);
    check_twins(m->about.name, choice);
}

static void seed_network(const char *name, bool is_separate) {
    const float weights[] = {0.1F, -0.2F, 0.05F};
    g_autoptr(GVariant) body = g_variant_ref_sink(g_variant_new(
        "(^asbsu@ay@ayd)", (const char *[]){"java", "python", NULL}, is_separate,
        is_separate ? "java:B python:B java:if python:if " : "B if return range ", 2,
        g_variant_new_bytestring("abcdefg"),
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, weights, sizeof weights, 1), 0.5));
    char header[NETWORK_HEADER] = "AKINSIAM\1";
    strcpy(header + 12, name);
    g_autoptr(GString) file = g_string_new_len(header, sizeof header);
    g_string_append_len(file, g_variant_get_data(body), (gssize)g_variant_get_size(body));
    seed(name, file->str, file->len);
}

static void read_detector(GString *file, const method *m) {
    put(model_path(), file->str, file->len);
    detector_model trained;
    akin_error err = {0};
    if (!succeeded(detector_model_read(&trained, m, model_path(), &err), &err)) return;
    for (size_t i = 0; i < 3 * trained.parts.count; i++) {
        float inputs[MOST_INPUTS];
        for (size_t k = 0; k < MOST_INPUTS; k++) inputs[k] = (float)((i + k) % 3) / 2;
        float score = classify_one(&trained.parts.at[i / 3].classifier, inputs);
        g_assert(score >= 0 && score <= 1);
    }
    detector_model_clear(&trained);
}

/* A shipped model, with the first of its trees that are small. */
static void seed_detector(const method *m) {
    detector_model trained;
    g_autofree char *path = g_strdup_printf(FIXTURE("models/%s.model"), m->about.name);
    g_assert(!detector_model_read(&trained, m, path, NULL));
    for (size_t i = 0; i < trained.parts.count; i++) {
        classifier *c = &trained.parts.at[i].classifier;
        if (c->nodes.count <= 3) continue;
        const tree_node stump[] = {{2, 0, 0.5F, 0}, {0, 0, 0, 0}, {0, 0, 1, 0}};
        memcpy(c->nodes.at, stump, sizeof stump);
        c->nodes.count = G_N_ELEMENTS(stump);
        c->bells.count = 0;
    }
    g_assert(!detector_model_write(&trained, m, model_path(), NULL));
    seed_file(m->about.name, model_path());
    detector_model_clear(&trained);
}

static void read_knowledge(GString *file) {
    put_with_checksum(file, KNOWLEDGE_HEADER, 0);
    static akin_collection *python;
    if (!python) python = READ({.path = FIXTURE("examples/ports/python")});
    check_and_report(python, (akin_options){.method = "esa", .knowledge = model_path()}, 0);
}

/* Knowledge of one shelf, whose numbers are not compressed yet. */
static void read_shelf(GString *file) {
    if (file->len < sizeof(shelf)) return;
    shelf s = *(shelf *)file->str;
    uLongf size = compressBound(file->len);
    g_autofree uint8_t *packed = g_malloc0(size + 8);
    compress2(packed, &size, (uint8_t *)file->str + sizeof s, file->len - sizeof s, 0);
    s.packed = size;
    static const char header[KNOWLEDGE_HEADER] = "akinknow\1\0\0\0\1";
    g_string_append_len(g_string_truncate(file, 0), header, sizeof header);
    g_string_append_len(file, (const char *)&s, sizeof s);
    g_string_append_len(file, (const char *)packed, (gssize)(shelf_bytes(&s) - sizeof s));
    read_knowledge(file);
}

static void seed_knowledge(void) {
    g_autoptr(akin_collection) small = READ({.path = FIXTURE("examples/ports/python/tally.py")},
                                            {.path = FIXTURE("examples/ports/go/dates.go")});
    g_assert(!akin_train_knowledge(&(size_t){0}, small, model_path(), NULL));
    seed_file("knowledge", model_path());
    g_autoptr(GBytes) file = get(model_path());
    const shelf *first = g_bytes_get_region(file, 1, KNOWLEDGE_HEADER, sizeof *first);
    struct {
        shelf head;
        uint8_t numbers[4096];
    } plain = {.head = *first};
    uLongf size = sizeof plain.numbers;
    g_assert(uncompress(plain.numbers, &size, (const uint8_t *)(first + 1), first->packed) == Z_OK);
    seed("shelf", &plain, sizeof plain.head + size);
}

static void read_lexicon(GString *file) {
    put_with_checksum(file, LEXICON_HEADER, file->len >= 16 ? ((uint32_t *)file->str)[3] : 0);
    lexicon l;
    akin_error err = {0};
    if (!succeeded(lexicon_open(&l, model_path(), &err), &err)) return;
    for (const lexicon_row *row = l.rows; row < l.rows + l.count; row++) {
        g_assert(idf_of(&l, lexicon_find(&l, row->word)) >= 1 && isfinite(row->step));
        for (size_t k = 0; k < RELATED_COUNT; k++)
            if (row->related[k] != NO_WORD) lexicon_find(&l, l.rows[row->related[k]].word);
    }
    lexicon_close(&l);
}

static void seed_lexicon(void) {
    const lexicon_row rows[] = {{"list", 1, {1, NO_WORD}, 0.01F, {9}},
                                {"sort", 2, {0, NO_WORD}, 0.01F, {7}}};
    g_assert(!lexicon_write(&(lexicon){rows, 2, 5, NULL}, model_path(), NULL));
    seed_file("lexicon", model_path());
}

static void read_words(GString *file) {
    put(model_path(), file->str, file->len);
    check_twins("wmd", file->len);
}

/* Its checksum comes last. */
static void read_checkpoint(GString *file) {
    uint64_t checksum = XXH3_64bits(file->str, file->len);
    g_string_append_len(file, (const char *)&checksum, sizeof checksum);
    float state[4];
    akin_error err = {0};
    succeeded(checkpoint_read(&(progress){0}, (state_parts){{{state, sizeof state}}},
                              put(model_path(), file->str, file->len), &err),
              &err);
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    static const struct {
        const char *kind;
        void (*read)(GString *file);
    } readers[] = {{"default", read_default}, {"knowledge", read_knowledge},
                   {"shelf", read_shelf},     {"lexicon", read_lexicon},
                   {"word2vec", read_words},  {"checkpoint", read_checkpoint}};
    g_autoptr(GString) file = g_string_new_len(bytes, (gssize)length);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (!g_str_equal(kind, readers[i].kind)) continue;
        readers[i].read(file);
        return true;
    }
    const method *m = method_named(kind);
    if (!m || !(m->detector || m->design)) return false;
    (m->detector ? read_detector : read_network)(file, m);
    return true;
}

void write_seeds(void) {
    seed_default();
    seed_knowledge();
    seed_lexicon();
    for (size_t i = 0; akin_method_at(i); i++) {
        const method *m = method_named(akin_method_at(i)->name);
        if (m->detector) seed_detector(m);
        for (int is_separate = 0; m->design && is_separate < 2; is_separate++)
            seed_network(m->about.name, is_separate);
    }
    static const char text[] = "3 2\nfor 1 0.5\nif -1 2e-1\nreturn 0 1\n";
    static const char binary[] = "2 1\nfor \0\0\x80\x3f\nif \0\0\0\x40\n";
    seed("word2vec", text, sizeof text - 1);
    seed("word2vec", binary, sizeof binary - 1);
    seed("checkpoint", (char[sizeof(progress) + 4 * sizeof(float)]){0},
         sizeof(progress) + 4 * sizeof(float));
}
