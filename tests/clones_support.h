/* For tests of `akin clones`. They start in a folder that has a.py with the function `totals`, b.py
 * with `routes` and c.py with `headers`, none of them like another. */
#pragma once
#include "shell.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static inline int enter_project(void **state) {
    if (scratch_enter(state) != 0) return -1;
    run(0, "for f in a:totals b:routes c:headers; do "
           "cp '" AKIN_TESTS_DIR "/clones/'${f#*:}.txt ${f%:*}.py; done");
    return 0;
}

#define project_test(test) cmocka_unit_test_setup_teardown(test, enter_project, scratch_leave)

#define GIT "git -c user.name=Sample -c user.email=sample@example.org -c commit.gpgsign=false "
#define COMMIT "git add -A && " GIT "commit -qm change"
#define FIRST_COMMIT "git init -q -b main && echo .cache >.git/info/exclude && " COMMIT

static inline json_t *printed_json(void) {
    json_error_t error;
    json_t *parsed = json_loads(out, JSON_REJECT_DUPLICATES, &error);
    if (!parsed) fail_msg("%s in:\n%s", error.text, out);
    return parsed;
}

/* What lies at a path such as "runs.0.results". It must be there. */
static inline json_t *json_at(json_t *value, const char *path) {
    g_auto(GStrv) steps = g_strsplit(path, ".", 0);
    for (char **step = steps; *step; step++)
        value = json_is_array(value) ? json_array_get(value, g_ascii_strtoull(*step, NULL, 10))
                                     : json_object_get(value, *step);
    if (!value) fail_msg("no %s in:\n%s", path, out);
    return value;
}

#define assert_text_at(value, path, text)                                                          \
    assert_string_equal(json_string_value(json_at(value, path)), text)
#define assert_number_at(value, path, number)                                                      \
    assert_int_equal(json_integer_value(json_at(value, path)), number)
#define assert_size_at(value, path, size)                                                          \
    assert_int_equal(json_array_size(json_at(value, path)), size)
