/* The marks by which a file's authors hide code from akin, CPD and jscpd. */
#include "represent/source/marking.h"

static const struct {
    const char *start, *end;
    bool in_annotation; /* It may be the string of a @SuppressWarnings, as well as in a comment. */
} spellings[] = {
    {"akin:ignore-start", "akin:ignore-end", false},
    {"jscpd:ignore-start", "jscpd:ignore-end", false},
    {"CPD-OFF", "CPD-ON", false},
    {"CPD-START", "CPD-END", true},
};

enum { LONGEST_ANNOTATION = 16 };

static bool holds(const token *t, const char *words) {
    return g_strstr_len(t->text, t->length, words);
}

/* The `@` of the @SuppressWarnings that holds a string, or NULL. */
static const token *annotation_of(const token *t, const token *first) {
    for (int back = 0; t > first && back < LONGEST_ANNOTATION && t->label != ')'; back++, t--)
        if (t->kind == TOKEN_NAME && holds(t, "SuppressWarnings")) return t - 1;
    return NULL;
}

/* Whether only the opener of a comment comes before `at` on its line. A page and its scripts have
 * kinds of comment that the lexer of the file's language does not know. */
static bool follows_opener(const source *s, const char *at) {
    const char *text = s->file->text;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t')) at--;
    const char *const openers[] = {"<!--", "//"};
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        size_t length = strlen(openers[i]);
        if ((size_t)(at - text) >= length && memcmp(at - length, openers[i], length) == 0)
            return true;
    }
    return false;
}

/* The byte at which the next of these marks takes effect, or the file's length. `*next` is the
 * token to look on from, and `*from` the byte. */
static size_t find_mark(const source *s, const token_list *tokens, size_t *next, const char **from,
                        const char *mark, bool in_annotation) {
    for (const char *at; (at = strstr(*from, mark));) {
        *from = at + strlen(mark);
        size_t byte = at - s->file->text;
        while (*next + 1 < tokens->count && tokens->at[*next].end <= byte) ++*next;
        const token *t = &tokens->at[*next];
        if (g_ascii_isalnum(**from)) continue;
        if (t->kind == TOKEN_COMMENT || (t->kind != TOKEN_STRING && follows_opener(s, at)))
            return byte;
        const token *annotation = in_annotation ? annotation_of(t, tokens->at) : NULL;
        if (annotation) return annotation->start;
    }
    *from = s->file->text + s->file->length;
    return s->file->length;
}

void mark_suppressed(source *s, const token_list *tokens) {
    const char *text = s->file->text;
    if (!s->count || (!strstr(text, "CPD-") && !strstr(text, ":ignore-start"))) return;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        size_t next = 0;
        for (const char *from = text; *from;) {
            bool annotated = spellings[i].in_annotation;
            size_t start = find_mark(s, tokens, &next, &from, spellings[i].start, annotated);
            size_t end = find_mark(s, tokens, &next, &from, spellings[i].end, annotated);
            uint32_t first = source_token_at(s, start), last = source_token_at(s, end);
            mark_rule(s, first, last, AKIN_QUIET_MARKED);
            s->has_open_mark |= first < last && end == s->file->length;
        }
    }
}
