#include "option.h"

LIST_SETTER(add_base, input.base)
LIST_SETTER(add_against, input.against)
LIST_SETTER(add_teams, input.teams)
LIST_SETTER(add_include, input.include)
LIST_SETTER(add_exclude, input.exclude)
WORD_SETTER(set_language, input.language)
WORD_SETTER(set_encoding, input.encoding)
WORD_SETTER(set_submissions, input.submissions)

SETTER(add_kept) {
    static const GDebugKey kinds[] = {{"vendored", AKIN_KEEP_VENDORED},
                                      {"generated", AKIN_KEEP_GENERATED},
                                      {"installed", AKIN_KEEP_INSTALLED},
                                      {"hidden", AKIN_KEEP_HIDDEN},
                                      {"all", ~0U}};
    g_auto(GStrv) words = g_strsplit(*value ? value : ",", ",", -1);
    for (char **word = words; *word; word++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(kinds) && !g_str_equal(*word, kinds[i].key)) i++;
        if (i == G_N_ELEMENTS(kinds))
            return reject(error, option, "vendored, generated, installed, hidden or all", *word);
        SETTINGS->input.keep |= kinds[i].value;
    }
    return true;
}

const option_row input_options[] = {
    {"base", 0, FOR_COPYING | FOR_TRAIN, "PATH", add_base,
     "Starter code, which never counts; repeatable"},
    {"against", 0, FOR_CHECK, "PATH", add_against, "Past work or known solutions; repeatable"},
    {"teams", 0, FOR_CHECK, "FILE", add_teams, "Who may work together: a team a line"},
    {"submissions", 0, FOR_COPYING | FOR_INDEX, "HOW", set_submissions,
     "What one is: whole, entries, files, a depth, a platform"},
    {"include", 0, FOR_READING, "GLOB", add_include, "Read only such files; repeatable"},
    {"exclude", 0, FOR_READING, "GLOB", add_exclude, "Leave out such paths; repeatable"},
    {"keep", 0, FOR_READING, "KINDS", add_kept,
     "Also read: vendored, generated, installed, hidden, all"},
    {"lang", 0, FOR_DESCRIBE | FOR_READING, "NAME", set_language,
     "Read every file as this language"},
    {"encoding", 0, FOR_READING, "NAME", set_encoding, "The encoding of files that are not UTF-8"},
    {0},
};

void input_settings_clear(input_settings *s) {
    g_free(s->base);
    g_free(s->against);
    g_free(s->teams);
    g_free(s->include);
    g_free(s->exclude);
}

static void add_inputs(GArray *inputs, const input_settings *s, akin_input_role role,
                       const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        akin_input input = {.role = role,
                            .path = paths[i],
                            .language = s->language,
                            .submissions = s->submissions,
                            .encoding = s->encoding,
                            .include = s->include,
                            .exclude = s->exclude,
                            .keep = s->keep,
                            .hashes = s->hashes,
                            .filter = s->filter,
                            .filter_context = s->filter_context};
        if (s->by_folder && role == AKIN_INPUT_SUBMISSION) {
            g_autofree char *folder = g_path_get_dirname(paths[i]);
            input.submission = g_intern_string(folder);
        }
        g_array_append_val(inputs, input);
    }
}

GArray *inputs_for(const input_settings *s, akin_input_role role, char *const *paths,
                   size_t count) {
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(akin_input));
    add_inputs(inputs, s, role, (const char *const *)paths, count);
    add_inputs(inputs, s, AKIN_INPUT_BASE, s->base, word_count(s->base));
    add_inputs(inputs, s, AKIN_INPUT_REFERENCE, s->against, word_count(s->against));
    add_inputs(inputs, s, AKIN_INPUT_TEAMS, s->teams, word_count(s->teams));
    return inputs;
}
