/* `akin-manual PAGE` writes PAGE from PAGE.in, with all verbs in place of the line "# VERBS". */
#include "manual.h"
#include "terminal.h"

static const struct {
    const char *page;
    void (*describe)(GString *out, const verb *v);
} writers[] = {{"akin.1", describe_for_man},
               {"akin.bash", describe_for_bash},
               {"akin.zsh", describe_for_zsh},
               {"akin.fish", describe_for_fish}};

int main(int argc, char **argv) {
    size_t i = 0;
    while (argc == 2 && i < G_N_ELEMENTS(writers) && !g_str_equal(argv[1], writers[i].page)) i++;
    if (argc != 2 || i == G_N_ELEMENTS(writers)) return complain("name a page, such as akin.1");

    g_autofree char *source = g_strconcat(argv[1], ".in", NULL), *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(source, &text, NULL, &error)) return complain("%s", error->message);
    g_autoptr(GString) page = g_string_new(text), described = g_string_new(NULL);
    for (const verb *v = verbs; v->name; v++) writers[i].describe(described, v);
    if (g_string_replace(page, "# VERBS\n", described->str, 0) != 1)
        return complain("%s has no place for the verbs", source);
    return g_file_set_contents(argv[1], page->str, -1, &error) ? EXIT_RAN
                                                               : complain("%s", error->message);
}
