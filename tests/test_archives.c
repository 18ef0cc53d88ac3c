/* Archives are folders, within limits, and a bad one costs only its own student. */
#include "reading.h"

#include <unistd.h>
#include <zlib.h>

static GString *get_bytes(const char *path) {
    g_autofree char *bytes = NULL;
    size_t length;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_new_len(bytes, (gssize)length);
}

static void put_copies(const char *path, const char *name, const GString *bytes, int count) {
    struct archive *writer = archive_begin(path, NULL);
    while (count--) archive_put(writer, name, bytes->str, bytes->len);
    archive_end(writer);
}

/* libarchive writes no rar. Each of these stores CODE as src/a.py. */
static void rar_is_read_unless_it_is_old_and_solid(G_GNUC_UNUSED void **state) {
    static const char *const files[][2] = {
        {"c/4.rar", "UmFyIRoHAM+"
                    "QcwAADQAAAAAAAABs2nQAgCgABgAAAAYAAAACO4n2iwAAIVAUMAgAIAAAAHNyY1xhLnB5eCA9IDEKx"
                    "D17AEAHAA=="},
        {"c/solid.rar", "UmFyIRoHAM+"
                        "QcwAADQAAAAAAAADRhnQQgCgABgAAAAYAAAACO4n2iwAAIVAUMAgAIAAAAHNyY1xhLnB5eCA9I"
                        "DEKxD17AEAHAA=="},
        {"c/5.rar",
         "UmFyIRoHAQDFGjMyAwEAAHdK1E4VAgIGBAYgO4n2iwAACHNyYy9hLnB5eCA9IDEKGbI6NQMFAAA="}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        size_t length;
        g_autofree guchar *bytes = g_base64_decode(files[i][1], &length);
        put_bytes(files[i][0], bytes, length);
    }
    assert_read_with(READ(PATH("c")), "c/4.rar: c/4.rar/src/a.py\nc/5.rar: c/5.rar/src/a.py\n"
                                      "c/solid.rar:\n- c/solid.rar: ");
}

static void an_archive_works_wherever_a_folder_does(G_GNUC_UNUSED void **state) {
    put_archive("class/ann.7z", WORDS("src/a.py", "b.py"));
    put_archive("class/bob/work.tar.xz", WORDS("a.py"));
    put_archive("class/old/x.zip", WORDS("a.py"));
    put_archive("starter.tar.gz", WORDS("s.py"));
    put_archive("past.zip", WORDS("2023/p1/a.py", "2023/p2/a.py"));
    pack("c.zip", "class");
    assert_read_as(
        READ(PATH("c.zip"), BASE("starter.tar.gz"), BASE("c.zip/old"), AGAINST("past.zip")),
        "c.zip/ann.7z: c.zip/ann.7z/b.py c.zip/ann.7z/src/a.py\n"
        "c.zip/bob: c.zip/bob/work.tar.xz/a.py\n"
        "past.zip/2023/p1: past.zip/2023/p1/a.py\n"
        "past.zip/2023/p2: past.zip/2023/p2/a.py\n"
        "+ c.zip/old/x.zip/a.py\n"
        "+ starter.tar.gz/s.py\n");
    assert_read_as(READ({.role = AKIN_INPUT_SUBMISSION, .path = "c.zip/ann.7z/src"}),
                   "c.zip/ann.7z/src: c.zip/ann.7z/src/a.py\n");
    assert_refused(PATH("c.zip/eve"), AKIN_EIO, "c.zip/eve: No such file");
    assert_int_equal(rename("past.zip", "download"), 0);
    assert_read_with(READ(PATH("download")), "download/2023/p1: download/2023/p1/a.py\n");
}

static void in_a_repository_an_archive_is_only_listed(G_GNUC_UNUSED void **state) {
    put_text("tree/a.py", CODE);
    put_archive("tree/data.zip", WORDS("b.py"));
    pack("tree.tgz", "tree");
    assert_read_as(READ(FILES("tree.tgz")),
                   "tree.tgz/a.py: tree.tgz/a.py\n"
                   "- tree.tgz/data.zip: an archive: name it as a PATH to have it read\n");
}

static void odd_names_stay_inside_and_none_is_lost(G_GNUC_UNUSED void **state) {
    put_archive("c/a.zip", WORDS("../../up.py", "/etc/abs.py", "C:\\work\\win.py",
                                 "mixed/sub\\m.py", "./twice.py", "twice.py", "twice.py/under.py"));
    assert_read_as(READ({.role = AKIN_INPUT_SUBMISSION, .path = "c/a.zip"}),
                   "c/a.zip: c/a.zip/etc/abs.py c/a.zip/mixed/sub/m.py c/a.zip/twice (2).py "
                   "c/a.zip/twice (3).py/under.py c/a.zip/twice.py c/a.zip/up.py "
                   "c/a.zip/work/win.py\n");
}

static void names_in_legacy_encodings_are_read(G_GNUC_UNUSED void **state) {
    static const char *const samples[][2] = {
        {"CP437", "Jürgen Müller/Größe.py"},
        {"CP850", "Søren/øvelse.py"},
        {"CP866", "Иванов Пётр/лабораторная работа.py"},
        {"CP932", "山田太郎/課題のプログラムとソースの表示.py"},
        {"GBK", "张三的作业/第一次实验的程序代码.py"}};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autofree char *raw =
            g_convert(samples[i][1], -1, samples[i][0], "UTF-8", NULL, NULL, NULL);
        put_archive("c.zip", WORDS(raw));
        assert_read_with(READ(PATH("c.zip")), samples[i][1]);
    }
}

static void links_in_a_tar_never_lead_out(G_GNUC_UNUSED void **state) {
    put_text("secret.py", CODE);
    struct archive *writer = archive_begin("c.tar", NULL);
    archive_put(writer, "a/m.py", CODE, strlen(CODE));
    for (int hard = 0; hard < 2; hard++) {
        struct archive_entry *header = archive_entry_new();
        archive_entry_set_pathname(header, hard ? "b/m.py" : "b/soft.py");
        archive_entry_set_mode(header, (hard ? AE_IFREG : AE_IFLNK) | 0600);
        (hard ? archive_entry_set_hardlink
              : archive_entry_set_symlink)(header, hard ? "a/m.py" : "../../secret.py");
        assert_int_equal(archive_write_header(writer, header), ARCHIVE_OK);
        archive_entry_free(header);
    }
    archive_end(writer);
    assert_read_as(READ(PATH("c.tar")), "c.tar/a: c.tar/a/m.py\nc.tar/b: c.tar/b/m.py\n"
                                        "- c.tar/b/soft.py: a link or device in an archive\n");
}

static void a_bad_archive_is_named_and_hides_no_other(G_GNUC_UNUSED void **state) {
    put_archive("c/good.zip", WORDS("a.py"));
    put_bytes("c/junk.zip", "\1\2\3\4\5\6\7\0", 8);
    put_text("c/void.7z", "");
    struct archive *writer = archive_begin("c/locked.zip", "zip:encryption=traditional");
    archive_put(writer, "a.py", CODE, strlen(CODE));
    archive_end(writer);
    writer = archive_begin("c/spoilt.zip", "zip:compression=store");
    archive_put(writer, "a.py", "y = 2\n", 6);
    archive_put(writer, "b.py", CODE, strlen(CODE));
    archive_end(writer);
    g_autoptr(GString) bytes = get_bytes("c/spoilt.zip");
    size_t at = 0;
    while (memcmp(bytes->str + at, "y = 2", 5) != 0) at++;
    bytes->str[at] = 'z';
    put_bytes("c/spoilt.zip", bytes->str, bytes->len);
    put_archive("c/cut.tar", WORDS("a.py", "b.py"));
    assert_int_equal(truncate("c/cut.tar", 1024 + 100), 0);
    pack("c.zip", "c");

    g_autoptr(akin_collection) collection = READ(PATH("c.zip"));
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "c.zip/cut.tar: c.zip/cut.tar/a.py\n"
                            "c.zip/good.zip: c.zip/good.zip/a.py\n"
                            "c.zip/junk.zip:\n"
                            "c.zip/locked.zip:\n"
                            "c.zip/spoilt.zip: c.zip/spoilt.zip/b.py\n"
                            "c.zip/void.7z:\n"
                            "- c.zip/cut.tar: a damaged archive, read in part: ");
    assert_contains(actual, "- c.zip/junk.zip: damaged, or not a zip, tar, 7z or rar archive\n"
                            "- c.zip/locked.zip/a.py: encrypted\n"
                            "- c.zip/spoilt.zip/a.py: cannot be unpacked: ");
    assert_contains(actual, "- c.zip/void.7z: ");
    assert_int_equal(akin_collection_losses(collection), 5);
}

static void an_empty_archive_is_listed(G_GNUC_UNUSED void **state) {
    archive_end(archive_begin("c/a/none.zip", NULL));
    assert_read_as(READ(PATH("c")), "c/a:\n- c/a/none.zip: an empty archive\n");
}

static void nesting_has_a_limit(G_GNUC_UNUSED void **state) {
    put_archive("z.zip", WORDS("a.py"));
    for (int depth = 2; depth <= 6; depth++) {
        g_autoptr(GString) inner = get_bytes("z.zip");
        put_copies("z.zip", "z.zip", inner, 1);
        assert_read_with(READ({.role = AKIN_INPUT_SUBMISSION, .path = "z.zip"}),
                         depth <= 5 ? "z.zip/a.py\n"
                                    : "past the limit of 5 archives inside each other");
    }
}

static void a_bomb_is_refused_and_hides_no_other(G_GNUC_UNUSED void **state) {
    put_text("c/ann/a.py", CODE);
    /* 40 ** 3 archives. */
    put_archive("c/wide.zip", WORDS("a.py"));
    for (int depth = 0; depth < 3; depth++) {
        g_autoptr(GString) inner = get_bytes("c/wide.zip");
        put_copies("c/wide.zip", "z.zip", inner, 40);
    }
    g_autoptr(GString) code = g_string_new(NULL);
    while (code->len < 7 << 20) g_string_append(code, CODE);
    put_copies("c/dense.zip", "a.py", code, 4);
    /* Its header alone promises a gigabyte. */
    struct archive *writer = archive_begin("c/huge.tar", NULL);
    archive_put(writer, "a.py", CODE, strlen(CODE));
    archive_end(writer);
    g_autoptr(GString) tar = get_bytes("c/huge.tar");
    unsigned sum = 0;
    memcpy(tar->str + 124, "10000000000", 11);
    memset(tar->str + 148, ' ', 8);
    for (int i = 0; i < 512; i++) sum += (guchar)tar->str[i];
    g_snprintf(tar->str + 148, 8, "%06o", sum);
    put_bytes("c/huge.tar", tar->str, tar->len);
    g_autofree char *long_name = g_strnfill(2000, 'n');
    put_archive("c/long.zip", WORDS(long_name));

    g_autoptr(akin_collection) collection = READ(PATH("c"));
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "c/ann: c/ann/a.py\n");
    assert_contains(actual,
                    "- c/dense.zip/a.py: past the limit of 16 MB plus 50 times the size of");
    assert_contains(actual,
                    "- c/huge.tar: past the limit of 1,000 archives, 200,000 entries or 512");
    assert_contains(actual, "- c/long.zip: holds a name longer than the limit of 1,024 bytes\n");
    assert_contains(actual, " files in it: past the limit of 1,000 archives");
    assert_true(strlen(actual) < 2000);
}

static void put_compressed(const char *path, int filter, const GString *bytes) {
    struct archive *writer = archive_write_new();
    archive_write_set_format_raw(writer);
    archive_write_add_filter(writer, filter);
    assert_int_equal(archive_write_open_filename(writer, path), ARCHIVE_OK);
    archive_put(writer, "a", bytes->str, bytes->len);
    archive_end(writer);
}

static void each_layer_of_compression_is_an_archive(G_GNUC_UNUSED void **state) {
    put_text("c/a.py", CODE);
    g_autoptr(GString) nothing = g_string_new(NULL);
    put_compressed("c/b.py.gz", ARCHIVE_FILTER_GZIP, nothing);
    /* A hundred million million empty streams. */
    for (int layer = 0; layer < 7; layer++) {
        g_autoptr(GString) one = get_bytes("c/b.py.gz"), many = g_string_new(NULL);
        for (int i = 0; i < 100; i++) g_string_append_len(many, one->str, (gssize)one->len);
        put_compressed("c/b.py.gz", ARCHIVE_FILTER_GZIP, many);
    }
    assert_read_with(READ(PATH("c")), "c/a.py: c/a.py\nc/b.py.gz:\n- c/b.py.gz/b.py: binary file");
    put_archive("t.tgz", WORDS("a.py"));
    g_autoptr(GString) once = get_bytes("t.tgz");
    put_compressed("t.tar.gz", ARCHIVE_FILTER_GZIP, once);
    assert_read_with(READ(PATH("t.tar.gz")), ": t.tar.gz/t.tar/a.py\n");
}

static void append_numbers(GString *out, size_t count, const guint32 *numbers) {
    for (size_t i = 0; i < 4 * count; i++)
        g_string_append_c(out, (char)(numbers[i / 4] >> i % 4 * 8));
}

/* Each member is stored, and holds all that follow it. */
static void members_that_overlap_are_refused(G_GNUC_UNUSED void **state) {
    enum { COUNT = 400, HEADER = 30 + 6, END = COUNT * HEADER };
    g_autoptr(GString) zip = g_string_new(NULL), directory = g_string_new(NULL);
    for (guint32 i = 0; i < COUNT; i++) {
        guint32 size = END - (i + 1) * HEADER;
        g_string_append_len(zip, "PK\3\4\24\0", 6);
        append_numbers(zip, 6, (guint32[]){0, 0, 0, size, size, 6});
        g_string_append_printf(zip, "%03u.py", i);
    }
    for (guint32 i = COUNT; i--;) {
        guint32 start = i * HEADER, size = END - start - HEADER;
        guint32 sum = GUINT32_TO_LE(crc32(0, (Bytef *)zip->str + start + HEADER, size));
        memcpy(zip->str + start + 14, &sum, sizeof sum);
        g_string_append_len(g_string_append_len(directory, "PK\1\2\24\0", 6), zip->str + start + 4,
                            26);
        g_string_append_len(directory, "\0\0\0\0\0\0", 6);
        append_numbers(directory, 2, (guint32[]){0, start});
        g_string_append_printf(directory, "%03u.py", i);
    }
    g_string_append_len(zip, directory->str, (gssize)directory->len);
    append_numbers(zip, 5, (guint32[]){0x06054b50, 0, COUNT << 16 | COUNT, directory->len, END});
    g_string_append_len(zip, "\0\0", 2);
    put_bytes("c/b.zip", zip->str, zip->len);
    put_text("c/a.py", CODE);
    g_autoptr(akin_collection) collection = READ(PATH("c"));
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "c/a.py: c/a.py\n");
    assert_contains(actual, "c/b.zip/001.py: cannot be unpacked: it overlaps the member before");
    assert_contains(actual, "c/b.zip/398.py: not reached");
}

static void what_inflates_is_limited_wherever_it_lies(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) code = g_string_new(NULL);
    while (code->len < 7 << 20) g_string_append(code, CODE);
    put_text("c/a.py", CODE);
    put_copies("c/inner.zip", "x.tar", code, 3);
    put_copies("c/notes.zip", "x.ipynb", code, 13);
    g_autoptr(akin_collection) collection = READ(PATH("c"));
    g_autofree char *actual = describe_collection(collection);
    assert_contains(actual, "- c/inner.zip/x.tar: past the limit of 16 MB plus 50 times");
    assert_contains(actual, ".ipynb: past the limit of 16 MB plus 50 times");

    struct archive *writer = archive_begin("named.zip", NULL);
    for (int i = 0; i < 2000; i++) archive_put(writer, "bob/b.py", code->str, 32000);
    g_autofree char *honest = random_program(1, 200);
    archive_put(writer, "zoe/a.py", honest, strlen(honest));
    archive_end(writer);
    for (akin_input *in = (akin_input[]){PATH("named.zip"), FILES("named.zip"), {0}}; in->path;
         in++) {
        g_autoptr(akin_collection) named = READ(*in);
        assert_int_equal(akin_collection_losses(named), 2000);
        g_autofree char *described = describe_collection(named);
        assert_contains(described, ": named.zip/zoe/a.py\n");
    }
}

static void a_tar_is_read_past_a_damaged_header(G_GNUC_UNUSED void **state) {
    put_archive("c/x.tar", WORDS("a.py", "b.py", "c.py"));
    g_autoptr(GString) tar = get_bytes("c/x.tar");
    tar->str[1024] = 'B';
    put_bytes("c/x.tar", tar->str, tar->len);
    put_text("c/y.py", CODE);
    assert_read_with(READ(PATH("c")), "c/x.tar/a.py c/x.tar/c.py\nc/y.py: c/y.py\n"
                                      "- c/x.tar: a damaged archive, read in part");
}

static void one_compressed_file_is_read(G_GNUC_UNUSED void **state) {
    const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ,
                           ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_LZ4};
    g_autoptr(GString) code = g_string_new(CODE);
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        put_compressed("a.py.gz", filters[i], code);
        g_autoptr(akin_collection) collection = READ(PATH("a.py.gz"));
        assert_string_equal(only_file(collection)->text, CODE);
    }
}

static void any_damage_ends_in_a_collection(G_GNUC_UNUSED void **state) {
    put_random("w/a/a.py", "", 1);
    put_random("w/b/b.py", "", 2);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (const char *const *name = WORDS("c/x.zip", "c/x.tar", "c/x.7z", "c/x.tgz"); *name;
         name++) {
        put_text("c/good.py", CODE);
        pack(*name, "w");
        for (int round = 0; round < 60; round++) {
            g_autoptr(GString) whole = get_bytes(*name), bytes = get_bytes(*name);
            int at = g_rand_int_range(random, 0, (int)MIN(bytes->len, 4096));
            if (round % 3)
                bytes->str[at] ^= (char)g_rand_int_range(random, 1, 256);
            else
                g_string_truncate(bytes, at);
            put_bytes(*name, bytes->str, bytes->len);
            g_autoptr(akin_collection) collection = READ(PATH("c"));
            assert_int_equal(place_named(collection, *name), 1);
            put_bytes(*name, whole->str, whole->len);
        }
        assert_int_equal(remove(*name), 0);
    }
}

/* Each file's text, and each pair's score. */
static char *outcome_of(const char *path, unsigned jobs) {
    akin_collection *taken;
    assert_int_equal(
        akin_collection_read(&taken, &PATH(path), 1, &(akin_options){.jobs = jobs}, NULL), AKIN_OK);
    g_autoptr(akin_collection) collection = taken;
    g_autoptr(akin_result) result = check_collection(collection, AKIN_SELECT_ALL);
    g_autofree char *description = describe_collection(collection);
    GString *out = g_string_new(description);
    g_string_replace(out, path, "", 0);
    g_string_replace(out, ".zip", "", 0);
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);)
        g_string_append_printf(out, "%u %u %a\n", pair.a, pair.b, pair.score);
    return g_string_free(out, FALSE);
}

static void every_packing_gives_the_same_scores(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    /* Enough for a zip to be read in slices. */
    g_autofree char *comment = g_strnfill(30000, '#');
    comment[29999] = '\n';
    for (int student = 10; student < 22; student++) {
        g_autofree char *folder = g_strdup_printf("plain/zoë%d", student);
        for (const char *const *name = WORDS("a.py", "src/b.py.txt", "src/é/c.py", "vendor/d.py");
             *name; name++) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            put_random(path, comment, g_rand_int_range(random, 0, 40));
        }
        g_autofree char *zip = g_strdup_printf("zips/zoë%d.zip", student);
        pack(zip, folder);
    }
    g_autofree char *expected = outcome_of("plain", 1);
    for (const char *const *name = WORDS("x.zip", "x.tar", "x.tar.gz", "x.tar.bz2", "x.7z"); *name;
         name++) {
        for (const char *const *folder = WORDS("plain", "zips"); *folder; folder++) {
            pack(*name, *folder);
            g_autofree char *actual = outcome_of(*name, 3);
            assert_string_equal(actual, expected);
        }
    }
}

static const struct CMUnitTest tests[] = {
    scratch_test(rar_is_read_unless_it_is_old_and_solid),
    scratch_test(an_archive_works_wherever_a_folder_does),
    scratch_test(in_a_repository_an_archive_is_only_listed),
    scratch_test(odd_names_stay_inside_and_none_is_lost),
    scratch_test(names_in_legacy_encodings_are_read),
    scratch_test(links_in_a_tar_never_lead_out),
    scratch_test(a_bad_archive_is_named_and_hides_no_other),
    scratch_test(an_empty_archive_is_listed),
    scratch_test(nesting_has_a_limit),
    scratch_test(a_bomb_is_refused_and_hides_no_other),
    scratch_test(each_layer_of_compression_is_an_archive),
    scratch_test(members_that_overlap_are_refused),
    scratch_test(what_inflates_is_limited_wherever_it_lies),
    scratch_test(a_tar_is_read_past_a_damaged_header),
    scratch_test(one_compressed_file_is_read),
    scratch_test(any_damage_ends_in_a_collection),
    scratch_test(every_packing_gives_the_same_scores),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
