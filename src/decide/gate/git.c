#include "decide/gate/git.h"

#include "base/error.h"
#include "input/text_file.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool is_checkout(const char *folder) {
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    return access(marker, F_OK) == 0;
}

static char **environment_for(const char *top) {
    char **environment = g_get_environ();
    /* A hook inherits GIT_DIR and its kin, which are not those of every checkout that is read. */
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "GIT_") && !g_str_has_prefix(*name, "GIT_CONFIG_"))
            environment = g_environ_unsetenv(environment, *name);
    /* The self-contained akin points these at parts of its own C library. */
    environment = g_environ_unsetenv(g_environ_unsetenv(environment, "GCONV_PATH"), "LOCPATH");
    g_autofree char *parent = g_path_get_dirname(top);
    const char *settings[][2] = {{"GIT_CEILING_DIRECTORIES", parent},
                                 {"GIT_NO_LAZY_FETCH", "1"},
                                 {"GIT_ALLOW_PROTOCOL", "none"}, /* For a git without the last. */
                                 {"GIT_OPTIONAL_LOCKS", "0"}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        environment = g_environ_setenv(environment, settings[i][0], settings[i][1], TRUE);
    return environment;
}

static GString *run(char **words, char **environment, const GString *input, akin_error *err) {
    /* With files for these two, no pipe can fill up while another is waited for. */
    g_autoptr(FILE) in = tmpfile();
    g_autoptr(FILE) errors = tmpfile();
    if (!in || !errors || (input && fwrite(input->str, 1, input->len, in) < input->len) ||
        fseek(in, 0, SEEK_SET) != 0) {
        fail(err, AKIN_EIO, "cannot make a temporary file: %s", g_strerror(errno));
        return NULL;
    }
    GPid child;
    int out, status = -1;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, (const char *const *)words, (const char *const *)environment,
            G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, fileno(in), -1,
            fileno(errors), NULL, NULL, 0, &child, NULL, &out, NULL, &error)) {
        fail(err, AKIN_EIO, "cannot run git: %s", error->message);
        return NULL;
    }
    g_autoptr(GString) output = g_string_new(NULL), said = g_string_new(NULL);
    int error_number = read_to_end(output, out, SIZE_MAX);
    close(out);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    if (status == 0 && !error_number) return g_steal_pointer(&output);
    rewind(errors);
    read_to_end(said, fileno(errors), sizeof err->message);
    fail(err, AKIN_EIO, "git: %s",
         said->len ? g_strstrip(g_strdelimit(said->str, "\n\t", ' ')) : "it failed");
    return NULL;
}

GString *git_run(const char *top, const GString *input, akin_error *err, ...) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* The empty value turns the monitor off in a git of any age. */
    const char *first[] = {"git", "--no-pager",     "-C", top, "--work-tree=.",
                           "-c",  "core.fsmonitor="};
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++) g_strv_builder_add(builder, first[i]);
    va_list arguments;
    va_start(arguments, err);
    for (const char *word; (word = va_arg(arguments, const char *));)
        g_strv_builder_add(builder, word);
    va_end(arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_auto(GStrv) environment = environment_for(top);
    return run(words, environment, input, err);
}
