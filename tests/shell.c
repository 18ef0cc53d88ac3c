#include "shell.h"

#include <sys/wait.h>

char *out, *errors;

void run(int expected_status, const char *command) {
    g_clear_pointer(&out, g_free);
    g_clear_pointer(&errors, g_free);
    g_autofree char *script = g_strconcat(
        "export XDG_CACHE_HOME=$PWD/.cache; akin() { \"$0\" \"$@\"; }; ", command, NULL);
    char *arguments[] = {"/bin/sh", "-c", script, AKIN_PROGRAM, NULL};
    int status;
    assert_true(g_spawn_sync(NULL, arguments, NULL, 0, NULL, NULL, &out, &errors, &status, NULL));
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status)
        fail_msg("%s\nexited with %d, not %d:\n%s", command, WEXITSTATUS(status), expected_status,
                 errors);
}

void assert_same_output(const char *command, const char *other) {
    run(0, command);
    g_autofree char *first = g_steal_pointer(&out);
    assert_string_not_equal(first, "");
    run(0, other);
    assert_string_equal(out, first);
}

void assert_error(const char *command, const char *cause) {
    run(2, command);
    assert_string_equal(out, "");
    assert_contains(errors, cause);
}

int enter_course(void **state) {
    if (scratch_enter(state) != 0) return -1;
    run(0, "cp -R '" AKIN_TESTS_DIR "/../examples/course/.' .");
    return 0;
}
