#include "option.h"
#include "terminal.h"

#include <inttypes.h>
#include <string.h>

const option_row *const option_parts[] = {
    input_options, check_options,   page_options, clones_options, port_options, index_options,
    label_options, general_options, work_options, method_options, moss_options, NULL};

bool reject(GError **error, const char *option, const char *wanted, const char *value) {
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s takes %s, not \"%s\"", option,
                wanted, value);
    return false;
}

bool read_whole(guint64 *out, const char *option, const char *value, guint64 least, guint64 most,
                GError **error) {
    if (g_ascii_string_to_unsigned(value, 10, least, most, out, NULL)) return true;
    g_autofree char *wanted =
        most == SIZE_MAX
            ? g_strdup_printf("a whole number of at least %" PRIu64, least)
            : g_strdup_printf("a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return reject(error, option, wanted, value);
}

size_t word_count(const char *const *list) { return list ? g_strv_length((char **)list) : 0; }

void append_word(const char ***list, const char *word) {
    size_t count = word_count(*list);
    *list = g_renew(const char *, *list, count + 2);
    (*list)[count] = g_intern_string(word);
    (*list)[count + 1] = NULL;
}

static GOptionGroup *group_for(const verb *v, settings *s) {
    GOptionGroup *group = g_option_group_new(v->name, "", "", s, NULL);
    for (size_t i = 0; option_parts[i]; i++) {
        for (const option_row *o = option_parts[i]; o->name; o++) {
            if (!(o->verbs & v->options)) continue;
            /* As a file name, a value reaches its setter byte for byte, whatever the locale. */
            int flags = o->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG;
            GOptionEntry entry = {o->name, o->letter, flags,   G_OPTION_ARG_CALLBACK,
                                  o->set,  o->help,   o->value};
            g_option_group_add_entries(group, (GOptionEntry[]){entry, {0}});
        }
    }
    GOptionEntry operands = {.long_name = G_OPTION_REMAINING,
                             .arg = G_OPTION_ARG_FILENAME_ARRAY,
                             .arg_data = &s->operands};
    g_option_group_add_entries(group, (GOptionEntry[]){operands, {0}});
    return group;
}

/* GOption takes "-j 1" but not "-j1". The caller frees the copy. */
static char **copy_with_jobs_apart(char **arguments) {
    GPtrArray *copy = g_ptr_array_new();
    for (bool ended = false; *arguments; arguments++) {
        const char *word = *arguments;
        ended |= strcmp(word, "--") == 0;
        bool joined = !ended && g_str_has_prefix(word, "-j") && g_ascii_isdigit(word[2]);
        if (joined) g_ptr_array_add(copy, g_strdup("-j"));
        g_ptr_array_add(copy, g_strdup(joined ? word + 2 : word));
    }
    g_ptr_array_add(copy, NULL);
    return (char **)g_ptr_array_free(copy, FALSE);
}

bool options_parse(settings *s, const verb *v, char **arguments) {
    *s = (settings){.format = v->format, .page.arguments = arguments};
    g_autofree char *command = g_strconcat("akin ", v->name, NULL);
    g_set_prgname(command);
    g_autoptr(GOptionContext) context = g_option_context_new(v->operands);
    g_option_context_set_summary(context, v->summary);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group_for(v, s));

    g_auto(GStrv) copy = copy_with_jobs_apart(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &copy, &error)) {
        complain("%s; see `%s --help`", error->message, command);
        return false;
    }
    const char *extension = s->output ? strrchr(s->output, '.') : NULL;
    if (extension && !s->has_format) find_format(&s->format, extension + 1);
    s->operand_count = s->operands ? g_strv_length(s->operands) : 0;
    if (s->wants_help) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        puts(g_strchomp(help));
    } else if (s->operand_count && !v->operands) {
        complain("`%s` takes no arguments", command);
        return false;
    }
    return true;
}

void settings_clear(settings *s) {
    input_settings_clear(&s->input);
    g_free(s->among);
    g_free(s->method.documentation);
    g_strfreev(s->operands);
}
