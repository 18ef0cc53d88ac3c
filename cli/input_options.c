#include "option.h"

LIST_SETTER(add_base, input.base)
LIST_SETTER(add_against, input.against)

SETTER(set_language) {
    SETTINGS->input.language = g_intern_string(value);
    return true;
}

const option_row input_options[] = {
    {"base", 0, FOR_COPYING, "PATH", add_base, "Starter code, which never counts; repeatable"},
    {"against", 0, FOR_CHECK, "PATH", add_against, "Past work or known solutions; repeatable"},
    {"lang", 0, FOR_READING, "NAME", set_language, "Read every file as this language"},
    {0},
};

void input_settings_clear(input_settings *s) {
    g_free(s->base);
    g_free(s->against);
}

static void add_inputs(GArray *inputs, const input_settings *s, akin_input_role role,
                       const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        akin_input input = {.role = role, .path = paths[i], .language = s->language};
        g_array_append_val(inputs, input);
    }
}

GArray *inputs_for(const input_settings *s, akin_input_role role, char *const *paths,
                   size_t count) {
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(akin_input));
    add_inputs(inputs, s, role, (const char *const *)paths, count);
    add_inputs(inputs, s, AKIN_INPUT_BASE, s->base, word_count(s->base));
    add_inputs(inputs, s, AKIN_INPUT_REFERENCE, s->against, word_count(s->against));
    return inputs;
}
