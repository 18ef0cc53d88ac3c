#include "support.h"

#include <ftw.h>
#include <unistd.h>

void check_contains(const char *text, const char *part, bool expected, const char *file, int line) {
    if ((strstr(text, part) != NULL) == expected) return;
    print_error("expected %s\"%s\" in:\n%s\n", expected ? "" : "no ", part, text);
    _fail(file, line);
}

int scratch_enter(void **state) {
    *state = g_dir_make_tmp("akin-test-XXXXXX", NULL);
    return *state ? chdir(*state) : -1;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
    return remove(path);
}

int scratch_leave(void **state) {
    g_autofree char *folder = *state;
    return chdir(AKIN_TESTS_DIR) || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void put_bytes(const char *path, const void *bytes, size_t length) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents_full(path, bytes, (gssize)length,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

void put_text(const char *path, const char *text) { put_bytes(path, text, strlen(text)); }

char *get_text(const char *path) {
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static void append_expression(GString *code, GRand *random, int variables) {
    static const char *const operators[] = {"+", "-", "*", "//", "%", "&", "|", "^", "<<"};
    static const char *const calls[] = {"abs", "len", "int", "round", "sum", "hash"};
    for (int terms = g_rand_int_range(random, 2, 5); terms--;) {
        int variable = g_rand_int_range(random, 0, variables);
        switch (g_rand_int_range(random, 0, 4)) {
        case 0: g_string_append_printf(code, "%s(v%d)", PICK(random, calls), variable); break;
        case 1:
            g_string_append_printf(code, "v%d[%d]", variable, g_rand_int_range(random, 0, 999));
            break;
        default: g_string_append_printf(code, "v%d", variable);
        }
        if (terms) g_string_append_printf(code, " %s ", PICK(random, operators));
    }
}

char *random_program(uint32_t seed, int functions) {
    static const char *const openers[] = {"if", "while", "for _ in"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *code = g_string_new(NULL);
    for (int f = 0; f < functions; f++) {
        guint32 name = g_rand_int(random);
        g_string_append_printf(code, "def f%x(v0, v1):\n", name);
        int variables = 2;
        for (int statements = g_rand_int_range(random, 3, 6); statements--; variables++) {
            if (g_rand_int_range(random, 0, 3) == 0) {
                g_string_append_printf(code, "    %s ", PICK(random, openers));
                append_expression(code, random, variables);
                g_string_append(code, ":\n    ");
            }
            /* Each variable feeds the next, so that no statement is dead. */
            g_string_append_printf(code, "    v%d = v%d + ", variables, variables - 1);
            append_expression(code, random, variables);
            g_string_append_c(code, '\n');
        }
        g_string_append_printf(code, "    return v%d\nprint(f%x(input(), %d))\n", variables - 1,
                               name, g_rand_int_range(random, 0, 999));
    }
    return g_string_free(code, FALSE);
}

akin_collection *read_inputs(const akin_input *inputs, size_t count) {
    akin_collection *collection;
    akin_error err;
    if (akin_collection_read(&collection, inputs, count, NULL, &err)) fail_msg("%s", err.message);
    return collection;
}

akin_result *check_collection(const akin_collection *collection, akin_selection select) {
    akin_result *result;
    akin_error err;
    if (akin_check(&result, collection, &(akin_options){.select = select}, &err))
        fail_msg("%s", err.message);
    return result;
}

char *describe_collection(const akin_collection *collection) {
    GString *out = g_string_new(NULL);
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(out, "%s:", submissions[i].name);
        for (size_t f = 0; f < submissions[i].file_count; f++)
            g_string_append_printf(out, " %s", submissions[i].files[f].path);
        g_string_append_c(out, '\n');
    }
    const akin_file *base = akin_collection_base(collection, &count);
    for (size_t i = 0; i < count; i++) g_string_append_printf(out, "+ %s\n", base[i].path);
    const akin_notice *skipped = akin_collection_skipped(collection, &count);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(out, "- %s: %s\n", skipped[i].path, skipped[i].reason);
    return g_string_free(out, FALSE);
}

const akin_file *only_file(const akin_collection *collection) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    assert_int_equal(count, 1);
    assert_int_equal(submissions->file_count, 1);
    return submissions->files;
}
