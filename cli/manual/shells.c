/* A verb, in the terms of each shell's completions. */
#include "manual.h"

/* Appends a space and one word, quoted as all three shells read it. */
static void G_GNUC_PRINTF(2, 3) append_quoted(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *word = g_strdup_vprintf(format, arguments), *quoted = g_shell_quote(word);
    va_end(arguments);
    g_string_append_printf(out, " %s", quoted);
}

static void append_bash_case(GString *out, const verb *v, const char *previous, values what) {
    static const char *const kinds[] = {
        [ANY_TEXT] = "words", [FILES] = "default", [FOLDERS] = "dirnames", [WORDS] = "words"};
    g_string_append_printf(out, "    '%s %s') kind=%s words='%s' ;;\n", v->name, previous,
                           kinds[what.kind], what.words);
}

void describe_for_bash(GString *out, const verb *v) {
    g_string_append_printf(out, "  verbs+=' %s'\n  case $1 in\n", v->name);
    g_autoptr(GString) all = g_string_new(NULL);
    g_autofree const option_row **rows = options_of(v);
    for (size_t i = 0; rows[i]; i++) {
        g_auto(GStrv) spellings = spellings_of(rows[i]);
        for (char **spelling = spellings; *spelling; spelling++) {
            g_string_append_printf(all, "%s%s", all->len ? " " : "", *spelling);
            if (rows[i]->value) append_bash_case(out, v, *spelling, values_of_option(v, rows[i]));
        }
    }
    append_bash_case(out, v, "OPTION", (values){WORDS, all->str});
    append_bash_case(out, v, "FIRST", values_of_first_operand(v));
    g_string_append(out, "  esac\n");
}

static char *escape_for_zsh(const char *text) {
    g_autoptr(GRegex) special = g_regex_new("[][:\\\\]", 0, 0, NULL);
    return g_regex_replace(special, text, -1, 0, "\\\\\\0", 0, NULL);
}

static char *zsh_action(const char *name, values what) {
    static const char *const actions[] = {
        [ANY_TEXT] = " ", [FILES] = "_files", [FOLDERS] = "_files -/"};
    g_autofree char *message = escape_for_zsh(name);
    return what.kind == WORDS ? g_strdup_printf(":%s:(%s)", message, what.words)
                              : g_strdup_printf(":%s:%s", message, actions[what.kind]);
}

void describe_for_zsh(GString *out, const verb *v) {
    g_string_append(out, "verbs+=(");
    append_quoted(out, "%s:%s", v->name, v->summary);
    g_string_append_printf(out, " )\n[[ $words[2] == %s ]] && specs=(\n", v->name);
    g_autofree const option_row **rows = options_of(v);
    for (size_t i = 0; rows[i]; i++) {
        const option_row *o = rows[i];
        g_autofree char *help = escape_for_zsh(o->help);
        g_autofree char *action = o->value ? zsh_action(o->value, values_of_option(v, o)) : NULL;
        g_auto(GStrv) spellings = spellings_of(o);
        for (char **spelling = spellings; *spelling; spelling++)
            append_quoted(out, "*%s%s[%s]%s", *spelling, action && (*spelling)[1] == '-' ? "=" : "",
                          help, action ? action : "");
        g_string_append_c(out, '\n');
    }
    if (v->operands) {
        g_autofree char *first = zsh_action(v->operands, values_of_first_operand(v));
        append_quoted(out, "%s", first);
        append_quoted(out, "*:PATH:_files");
    }
    g_string_append(out, " )\n");
}

void describe_for_fish(GString *out, const verb *v) {
    g_string_append_printf(out, "complete -c akin -n '__akin_is_after' -f -a %s -d", v->name);
    append_quoted(out, "%s", v->summary);
    values first = values_of_first_operand(v);
    if (first.kind != FILES)
        g_string_append_printf(out, "\ncomplete -c akin -n '__akin_is_after %s' -f -a '%s'",
                               v->name, first.words);
    g_autofree const option_row **rows = options_of(v);
    for (size_t i = 0; rows[i]; i++) {
        const option_row *o = rows[i];
        g_string_append_printf(out, "\ncomplete -c akin -n '__akin_has_verb %s'", v->name);
        if (o->letter) g_string_append_printf(out, " -s %c", o->letter);
        if (*o->name) g_string_append_printf(out, " -l %s", o->name);
        if (o->value) {
            values what = values_of_option(v, o);
            const char *words = what.kind == FOLDERS ? "(__fish_complete_directories)" : what.words;
            g_string_append_printf(out, what.kind == FILES ? " -r" : " -x -a '%s'", words);
        }
        g_string_append(out, " -d");
        append_quoted(out, "%s", o->help);
    }
    g_string_append_c(out, '\n');
}
