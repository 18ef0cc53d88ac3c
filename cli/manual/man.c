#include "manual.h"

/* `font` is R, B or I. */
static void append_text(GString *out, const char *font, const char *text, const char *end) {
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "\\", "\\e", 0);
    g_string_replace(escaped, "-", "\\-", 0);
    g_string_replace(escaped, "`", "\\(aq", 0);
    g_string_append_printf(out, "\\f%s%s\\fR%s", font, escaped->str, end);
}

void describe_for_man(GString *out, const verb *v) {
    g_string_append_printf(out, ".SS akin %s%s%s\n", v->name, v->operands ? " " : "",
                           v->operands ? v->operands : "");
    append_text(out, "R", v->summary, ".\n");
    g_autofree const option_row **rows = options_of(v);
    for (size_t i = 0; rows[i]; i++) {
        const option_row *o = rows[i];
        g_auto(GStrv) spellings = spellings_of(o);
        g_autofree char *names = g_strjoinv(", ", spellings);
        g_string_append(out, ".TP\n");
        append_text(out, "B", names, o->value ? " " : "\n");
        if (o->value) append_text(out, "I", o->value, "\n");
        append_text(out, "R", o->help, ".\n");
    }
}
