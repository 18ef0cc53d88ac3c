/* The small files that people type, or keep from run to run. */
#include "support.h"

#include <akin/anonymise.h>
#include <akin/grades.h>
#include <akin/page.h>

static void read_pairs(const char *path, akin_error *err) {
    akin_pair_file *file;
    if (!succeeded(akin_pair_file_read(&file, path, err), err)) return;
    size_t count;
    akin_collection_submissions(samples(), &count);
    for (int labelled = 0; labelled < 2; labelled++) {
        akin_labels *labels;
        if (!succeeded(akin_labels_find(&labels, file, samples(), labelled, err), err)) continue;
        for (size_t i = 0; i < labels->count; i++)
            g_assert(labels->pairs[i].a < labels->pairs[i].b && labels->pairs[i].b < count);
        akin_labels_free(labels);
    }
    akin_pair_file_free(file);
}

/* Sample students, two of them namesakes. */
static const char *class_folder(void) {
    static const char *folder;
    if (folder) return folder;
    folder = scratch("class");
    g_mkdir_with_parents(folder, 0700);
    const char *names[] = {"Ann Sample_11", "Bob Test_12", "Wei Test_13", "Wei Test_14", "Zoë_15"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s_assignsubmission_file_a.c", folder, names[i]);
        put(path, "int a;", strlen("int a;"));
    }
    return folder;
}

static void read_teams(const char *path, G_GNUC_UNUSED akin_error *err) {
    g_autoptr(akin_collection) c = READ({.path = class_folder()}, {AKIN_INPUT_TEAMS, .path = path});
    for (size_t i = 1; c && i < 5; i++) g_assert(akin_may_pair(c, 0, i) == akin_may_pair(c, i, 0));
}

static void read_key(const char *path, akin_error *err) {
    akin_key *key;
    if (!succeeded(akin_key_read(&key, path, err), err)) return;
    g_autoptr(akin_collection) collection = READ({.path = class_folder()});
    akin_key_rename(key, collection);
    g_assert(!akin_key_write(key, nowhere(), NULL));
    akin_key_free(key);
}

static void read_marks(const char *path, akin_error *err) {
    static akin_result *result;
    if (!result) g_assert(!akin_check(&result, samples(), &one_thread, NULL));
    akin_marks *marks;
    if (!succeeded(akin_marks_read(&marks, path, err), err)) return;
    akin_marks_foreign(marks, &(akin_assignment){.result = result}, 1);
    akin_marks_free(marks);
}

static void read_grades(const char *path, akin_error *err) {
    akin_grades *grades;
    if (!succeeded(akin_grades_open(&grades, path, true, err), err)) return;
    akin_grades_describe(grades, nowhere());
    akin_label_counts counts;
    for (int for_training = 0; for_training < 2; for_training++)
        succeeded(akin_grades_write_labels(&counts, grades, nowhere(), for_training, err), err);
    akin_grades_free(grades);
}

/* Any value may be a glob. */
static bool take_setting(const char *key, const char *value, G_GNUC_UNUSED bool is_item,
                         G_GNUC_UNUSED void *context, akin_error *err) {
    akin_globs *globs;
    if (akin_globs_new(&globs, (const char *[]){value, NULL}, err)) return false;
    akin_globs_match(globs, key, false);
    akin_globs_match(globs, "src/third_party/a.pb.go", true);
    akin_globs_free(globs);
    return true;
}

static void read_settings(const char *path, akin_error *err) {
    succeeded(akin_settings_read(path, take_setting, NULL, err), err);
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    static const struct {
        const char *kind;
        void (*read)(const char *path, akin_error *err);
    } readers[] = {{"pairs", read_pairs}, {"teams", read_teams},   {"key", read_key},
                   {"marks", read_marks}, {"grades", read_grades}, {"settings", read_settings}};
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++) {
        if (!g_str_equal(kind, readers[i].kind)) continue;
        readers[i].read(put(scratch("list"), bytes, length), &(akin_error){0});
        return true;
    }
    return false;
}

void write_seeds(void) { seed_sections(NULL, FIXTURE("fuzz/seeds/lists.txt")); }
