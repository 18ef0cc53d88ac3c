/* The grammars take statements and methods outside any class, and need no declarations, so nothing
 * is wrapped around a snippet. */
#include "compare/methods/simon/repair.h"

#include <string.h>

/* Where the code starts after an interpreter's prompt; NULL if the line has none. */
static const char *after_prompt(const char *line, bool or_continuation) {
    line += strspn(line, " ");
    const char *end = NULL;
    if (g_str_has_prefix(line, ">>>") || (or_continuation && g_str_has_prefix(line, "...")))
        end = line + 3;
    if (g_str_has_prefix(line, "In [") && strstr(line, "]:")) end = strstr(line, "]:") + 2;
    if (end && *end == ':') end++;
    return end ? end + (*end == ' ') : NULL;
}

/* Drops prompts, what the interpreter answered, lines that only say "...", and the indentation that
 * all lines share. */
static GString *keep_code(const char *text, bool has_prompts) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    bool is_transcript = false,
         is_in_block = false; /* Some interpreters prompt only once for it. */
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    size_t margin = SIZE_MAX;
    for (char **line = lines; *line; line++) {
        g_strchomp(*line);
        const char *code = has_prompts ? after_prompt(*line, is_transcript) : NULL;
        is_transcript |= code != NULL;
        is_in_block = code ? g_str_has_suffix(code, ":") : is_in_block && g_ascii_isspace(**line);
        if (!code && (!is_transcript || is_in_block)) code = *line;
        size_t indent = code ? strspn(code, " \t") : 0;
        if (!code || !code[indent] || (!has_prompts && strcmp(code + indent, "...") == 0)) continue;
        margin = MIN(margin, indent);
        g_ptr_array_add(kept, (char *)code);
    }
    GString *code = g_string_new(NULL);
    for (size_t i = 0; i < kept->len; i++)
        g_string_append_c(g_string_append(code, (char *)kept->pdata[i] + margin), '\n');
    return code;
}

/* Blanks the brackets that close nothing, and closes what is left open. */
static void complete(GString *code, const language *lang, bool is_python) {
    static const char opening[] = "([{", closing[] = ")]}";
    token_list tokens = {0};
    lex(&tokens, lang, code->str);
    g_autoptr(GString) open = g_string_new(NULL);
    char last = 0;
    for (const token *t = tokens.at; t && t < tokens.at + tokens.count; t++) {
        if (t->kind == TOKEN_COMMENT) continue;
        char c = t->kind == TOKEN_SYMBOL && t->length == 1 ? *t->text : 'a';
        const char *opens = strchr(opening, c);
        if (opens) g_string_append_c(open, closing[opens - opening]);
        bool closes = strchr(closing, c), is_stray = closes && !open->len;
        if (closes && open->len && open->str[open->len - 1] == c)
            g_string_truncate(open, open->len - 1);
        if (is_stray)
            code->str[t->start] = ' ';
        else
            last = c;
    }
    g_free(tokens.at);
    bool has_semicolons = lang->statements == STATEMENTS_SEMICOLONS;
    for (size_t i = open->len;; last = open->str[--i], g_string_append_c(code, last)) {
        bool ends_statement = !i || open->str[i - 1] == '}';
        if (has_semicolons && ends_statement && !strchr(";{}", last)) g_string_append_c(code, ';');
        if (!i) break;
    }
    if (is_python && last == ':')
        g_string_append(g_string_truncate(code, code->len - 1), " pass\n");
}

char *repair_snippet(const akin_language *about, const char *text) {
    bool is_python = strcmp(about->name, "python") == 0;
    GString *code = keep_code(text, is_python);
    if (about->parsed) complete(code, language_load(about), is_python);
    return g_string_free(code, FALSE);
}

syntax read_snippet(char **repaired, syntax_reader *reader, pool *nodes, const akin_language *about,
                    const char *text) {
    *repaired = repair_snippet(about, text);
    akin_file file = {"", about, *repaired, strlen(*repaired), .own_path = ""};
    return syntax_read(reader, &file, nodes, 0);
}
