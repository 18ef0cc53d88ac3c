#include "page_command.h"

#include "option.h"

#include <string.h>

static bool is_spelled(const option_row *o, const char *word) {
    if (word[1] != '-') return o->letter && word[1] == o->letter;
    size_t length = strcspn(word + 2, "=");
    return strlen(o->name) == length && strncmp(o->name, word + 2, length) == 0;
}

/* NULL for an operand. */
static const option_row *option_in(const char *word) {
    for (size_t i = 0; *word == '-' && option_parts[i]; i++)
        for (const option_row *o = option_parts[i]; o->name; o++)
            if (*o->name && is_spelled(o, word)) return o;
    return NULL;
}

static bool names_no_one(const option_row *o) {
    static const char *const kinds[] = {"N", "X", "NAME", "GATE", "HOW", "KINDS", NULL};
    return g_strv_contains(kinds, o->value);
}

/* Returns the last word that the option takes. */
static char **append_option(GString *out, const option_row *o, char **word) {
    const char *value = NULL;
    if (o->value) {
        const char *rest = (*word)[1] == '-' ? strchr(*word, '=') : (*word)[2] ? *word + 1 : NULL;
        value = rest ? rest + 1 : word[1] ? *++word : "";
    }
    /* The number of threads never changes a result, so it changes no report. */
    if (o->letter == 'j') return word;
    g_string_append_printf(out, " --%s", o->name);
    if (value) g_string_append_printf(out, " %s", names_no_one(o) ? value : o->value);
    return word;
}

char *command_without_paths(char **arguments) {
    g_autoptr(GString) options = g_string_new(NULL);
    size_t operands = 0;
    bool ended = false;
    for (char **word = arguments + 1; *word; word++) {
        const option_row *o = ended ? NULL : option_in(*word);
        if (o)
            word = append_option(options, o, word);
        else if (!ended && strcmp(*word, "--") == 0)
            ended = true;
        else
            operands++;
    }
    return g_strconcat("akin ", *arguments, operands > 1 ? " PATH..." : " PATH", options->str,
                       NULL);
}
