#include "reading.h"

#include <locale.h>

void assert_read_as(akin_collection *taken, const char *expected) {
    g_autoptr(akin_collection) collection = taken;
    g_autofree char *actual = describe_collection(collection);
    assert_string_equal(actual, expected);
}

void assert_read_with(akin_collection *taken, const char *part) {
    g_autoptr(akin_collection) collection = taken;
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, part);
}

void assert_people(const akin_collection *collection, const char *expected) {
    g_autoptr(GString) out = g_string_new(NULL);
    size_t count;
    for (const akin_submission *s = akin_collection_submissions(collection, &count); count--; s++) {
        const char *fields[] = {s->name, s->student, s->full_name, s->label, s->time};
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
            g_string_append_printf(out, "%s|", fields[i] ? fields[i] : "");
        g_string_append_printf(out, "%zu\n", s->file_count);
    }
    assert_string_equal(out->str, expected);
}

void assert_explained(const akin_collection *collection, const char *part) {
    g_autoptr(GString) out = g_string_new(NULL);
    size_t count;
    for (const akin_notice *n = akin_collection_readings(collection, &count); count--; n++)
        g_string_append_printf(out, "%s: %s\n", n->path, n->reason);
    assert_contains(out->str, part);
}

void assert_refused(akin_input input, akin_status status, const char *cause) {
    akin_collection *collection;
    akin_error err;
    assert_int_equal(akin_collection_read(&collection, &input, 1, NULL, &err), status);
    assert_null(collection);
    assert_contains(err.message, cause);
}

size_t place_named(const akin_collection *collection, const char *name) {
    size_t count, place = 0;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    while (place < count && !g_str_equal(submissions[place].name, name)) place++;
    if (place == count) fail_msg("no submission is called %s", name);
    return place;
}

void put_files(const char *folder, const char *const *names) {
    for (; *names; names++) {
        g_autofree char *path = g_build_filename(folder, *names, NULL);
        put_text(path, CODE);
    }
}

void put_random(const char *path, const char *before, uint32_t seed) {
    g_autofree char *code = random_program(seed, 6), *text = g_strconcat(before, code, NULL);
    put_text(path, text);
}

struct archive *archive_begin(const char *path, const char *options) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    struct archive *writer = archive_write_new();
    assert_int_equal(archive_write_set_format_filter_by_ext_def(writer, path, ".zip"), ARCHIVE_OK);
    assert_int_equal(archive_write_set_options(writer, options), ARCHIVE_OK);
    archive_write_set_passphrase(writer, "secret");
    assert_int_equal(archive_write_open_filename(writer, path), ARCHIVE_OK);
    return writer;
}

void archive_put(struct archive *writer, const char *name, const void *bytes, size_t length) {
    struct archive_entry *header = archive_entry_new();
    archive_entry_set_pathname(header, name);
    archive_entry_set_mode(header, AE_IFREG | 0600);
    archive_entry_set_size(header, (la_int64_t)length);
    assert_true(archive_write_header(writer, header) >= ARCHIVE_WARN);
    if (length) assert_int_equal(archive_write_data(writer, bytes, length), length);
    archive_entry_free(header);
}

void archive_end(struct archive *writer) {
    assert_int_equal(archive_write_free(writer), ARCHIVE_OK);
}

void put_archive(const char *path, const char *const *names) {
    struct archive *writer = archive_begin(path, NULL);
    for (; *names; names++) archive_put(writer, *names, CODE, strlen(CODE));
    archive_end(writer);
}

static void pack_below(struct archive *writer, const char *path, size_t root_length) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        pack_below(writer, child, root_length);
    }
    if (folder) return;
    g_autofree char *bytes = NULL;
    size_t length;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    archive_put(writer, path + root_length + 1, bytes, length);
}

void pack(const char *path, const char *folder) {
    /* So the names are marked as UTF-8. The reader gets no such help. */
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    struct archive *writer = archive_begin(path, NULL);
    pack_below(writer, folder, strlen(folder));
    archive_end(writer);
    assert_non_null(setlocale(LC_CTYPE, "C"));
}
