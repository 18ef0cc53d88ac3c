/* The file: a header, then a line of JSON for each entry, sorted so that a diff shows only what
 * changed. Reading does not depend on the order, so a merge may take the lines of both sides. */
#include "decide/gate/baseline.h"

#include "base/error.h"
#include "base/json.h"
#include "base/order.h"
#include "base/stream.h"
#include "decide/gate/samples.h"
#include "input/text_file.h"

#include <inttypes.h>
#include <string.h>

#define HEADER_KEY "akin-baseline"
enum { VERSION = 1, MOST_BYTES = 1 << 28 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

akin_baseline *baseline_new(uint64_t model) {
    akin_baseline *b = g_new0(akin_baseline, 1);
    b->model = model;
    b->texts = g_string_chunk_new(1 << 14);
    return b;
}

void akin_baseline_free(akin_baseline *b) {
    if (!b) return;
    for (size_t i = 0; i < b->entries.count; i++) g_free(b->entries.at[i].samples);
    g_free(b->entries.at);
    g_string_chunk_free(b->texts);
    g_free(b);
}

void baseline_add(akin_baseline *b, baseline_entry e) {
    const char **texts[] = {&e.path, &e.function, &e.reason};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i]) *texts[i] = g_string_chunk_insert_const(b->texts, *texts[i]);
    e.samples = g_memdup2(e.samples, e.sample_count * sizeof *e.samples);
    *list_push(&b->entries) = e;
}

/* Reading */

static bool read_hash(uint64_t *out, const char *digits) {
    guint64 hash = 0;
    bool is_valid = g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT64, &hash, NULL);
    *out = hash;
    return is_valid;
}

/* Returns what is wrong with the line, or NULL. */
static const char *read_entry(akin_baseline *b, json_t *line, json_error_t *error) {
    baseline_entry e = {0};
    const char *hash, *letters;
    if (json_unpack_ex(line, error, JSON_STRICT, "{ss s?s s?s ss ss}", "file", &e.path, "function",
                       &e.function, "reason", &e.reason, "hash", &hash, "samples", &letters) != 0)
        return error->text;
    if (!read_hash(&e.fingerprint, hash)) return "the hash is damaged";
    size_t size;
    g_autofree guchar *bytes = g_base64_decode(letters, &size);
    if (size % SAMPLE_BYTES || size * 4 != strlen(letters) * 3) return "the samples are damaged";
    e.sample_count = size / SAMPLE_BYTES;
    g_autofree uint32_t *samples = e.samples = g_new0(uint32_t, e.sample_count);
    for (size_t i = 0; i < size; i++)
        samples[i / SAMPLE_BYTES] = samples[i / SAMPLE_BYTES] << 8 | bytes[i];
    baseline_add(b, e);
    return NULL;
}

static const char *read_header(akin_baseline *b, json_t *line) {
    json_int_t version = json_integer_value(json_object_get(line, HEADER_KEY));
    if (version > VERSION) return "it is from a newer akin";
    const char *model = json_string_value(json_object_get(line, "model"));
    return version == VERSION && model && read_hash(&b->model, model) ? NULL
                                                                      : "the header is damaged";
}

static const char *read_line(akin_baseline *b, const char *text, bool is_first,
                             json_error_t *error) {
    if (g_str_has_prefix(text, "<<<<<<<"))
        return "a merge conflict; keep the lines of both sides, and remove the markers";
    g_autoptr(json_t) line = json_loads(text, JSON_REJECT_DUPLICATES, error);
    if (json_object_get(line, HEADER_KEY)) return read_header(b, line);
    if (is_first) return "it is no baseline of akin";
    return line ? read_entry(b, line, error) : error->text;
}

akin_status akin_baseline_read(akin_baseline **out, const char *path, akin_error *err) {
    *out = NULL;
    g_autofree char *text = NULL;
    akin_status status = read_text_file(&text, path, MOST_BYTES, err);
    if (status) return status;
    g_autoptr(akin_baseline) b = baseline_new(0);
    bool is_first = true;
    char *rest = text;
    for (size_t number = 1; rest; number++) {
        const char *line = g_strstrip(strsep(&rest, "\n"));
        if (!*line) continue;
        json_error_t error;
        const char *problem = read_line(b, line, is_first, &error);
        if (problem)
            return fail(err, AKIN_EINVAL, "cannot use the baseline %s, line %zu: %s", path, number,
                        problem);
        is_first = false;
    }
    *out = g_steal_pointer(&b);
    return AKIN_OK;
}

/* Writing */

static json_t *hash_json(uint64_t hash) { return json_sprintf("%016" PRIx64, hash); }

static json_t *entry_json(const baseline_entry *e) {
    size_t size = e->sample_count * SAMPLE_BYTES;
    g_autofree guchar *bytes = g_malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = e->samples[i / SAMPLE_BYTES] >> 8 * (SAMPLE_BYTES - 1 - i % SAMPLE_BYTES);
    g_autofree char *letters = g_base64_encode(bytes, size);
    return json_pack("{so so* so* so ss}", "file", name_json(e->path), "function",
                     e->function ? name_json(e->function) : NULL, "reason",
                     e->reason ? name_json(e->reason) : NULL, "hash", hash_json(e->fingerprint),
                     "samples", letters);
}

static int compare_entries(const void *left, const void *right) {
    const baseline_entry *a = left, *b = right;
    int order = strcmp(a->path, b->path) ?: g_strcmp0(a->function, b->function);
    order = order ?: ORDER(a->fingerprint, b->fingerprint) ?: g_strcmp0(a->reason, b->reason);
    return order ?: ORDER(a->sample_count, b->sample_count);
}

akin_status akin_baseline_write(const akin_duplicates *duplicates, FILE *stream,
                                const akin_baseline_edit *edit, akin_error *err) {
    if (edit->accepted && !edit->reason) return fail(err, AKIN_EINVAL, "accepting needs a reason");
    g_autoptr(akin_baseline) b = baseline_record(duplicates, edit);
    list_sort(&b->entries, compare_entries);
    g_autoptr(GString) out = g_string_new(NULL);
    append_json(out, json_pack("{si so}", HEADER_KEY, VERSION, "model", hash_json(b->model)));
    for (size_t i = 0; i < b->entries.count; i++) {
        g_string_append_c(out, '\n');
        append_json(out, entry_json(&b->entries.at[i]));
    }
    g_string_append_c(out, '\n');
    return write_string(out, stream, "baseline", err);
}
