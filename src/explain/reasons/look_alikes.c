/* Names that read as plain Latin ones and are not, which defeats a search for equal text. */
#include "explain/reasons/reasons.h"

#include <string.h>

enum { MOST_NAMES = 3 };

/* Cyrillic, then Greek letters, and the Latin ones that they look like. */
static const char foreign[] = "аеорсухіјѕԁһԛԝАВЕКМНОРСТХУІЈЅοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ";
static const char latin[] = "aeopcyxijsdhqwABEKMHOPCTXYIJSoABEZHIKMNOPTYX";

/* Appends what a character outside ASCII passes for. False if it passes for nothing. */
static bool append_plain(GString *out, const char *at) {
    gunichar c = g_utf8_get_char(at), parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
    const char *twin = g_utf8_strchr(foreign, -1, c);
    if (twin)
        g_string_append_c(out, latin[g_utf8_pointer_to_offset(foreign, twin)]);
    else if (g_unichar_fully_decompose(c, TRUE, parts, G_N_ELEMENTS(parts)) == 1 && *parts < 0x80 &&
             c >= 0xff00) /* Full-width and mathematical letters. */
        g_string_append_c(out, (char)*parts);
    else
        return is_invisible(at);
    return true;
}

/* The first character that is not what it seems, or NULL. `plain` gets how the name reads. */
static const char *find_disguise(GString *plain, const char *at, const char *end) {
    const char *odd = NULL;
    for (g_string_truncate(plain, 0); at < end; at = g_utf8_next_char(at)) {
        if (!(*at & 0x80))
            g_string_append_c(plain, *at);
        else if (!append_plain(plain, at))
            return NULL;
        else if (!odd)
            odd = at;
    }
    return odd;
}

static void add_side(draft_case *d, int side) {
    const program *p = d->sides[side];
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < p->tokens.count && g_hash_table_size(told) < MOST_NAMES; i++) {
        const program_token *t = &p->tokens.at[i];
        if (t->kind != TOKEN_NAME || t->in_base || t->last_use) continue;
        const char *text = program_text_of(p, i);
        const char *odd = find_disguise(plain, text, text + (t->end - t->start));
        if (!odd || !g_hash_table_add(told, GUINT_TO_POINTER(t->label))) continue;
        token_span span = {i, i};
        add_reason(d, AKIN_REASON_LOOK_ALIKE, side ? NULL : &span, side ? &span : NULL,
                   "In %c, a name that reads %s holds %s (U+%04X).", "AB"[side],
                   quoted(d, plain->str, plain->len),
                   is_invisible(odd) ? "an invisible character" : "a look-alike of a Latin letter",
                   g_utf8_get_char(odd));
    }
}

void add_look_alikes(draft_case *d) {
    add_side(d, 0);
    add_side(d, 1);
}
