/* A name of the library is no one's choice. The normal form knows the library's functions and
 * members, but not its values, and has lost declarations, helpers and dead code. There the
 * neighbouring tokens tell. */
#include "explain/reasons/reasons.h"
#include "represent/program/statements.h"

static bool looks_declared(const program_token *t, const char *text) {
    bool follows_type = t[-1].kind == TOKEN_NAME ||
                        (t[-1].kind == TOKEN_KEYWORD && !token_spells(t - 1, text, "new") &&
                         !token_spells(t - 1, text, "return"));
    return token_among(t + 1, text, follows_type ? "=(,);[" : "=");
}

static void note(GHashTable *origins, const program_token *t, name_origin origin) {
    void *label = GUINT_TO_POINTER(t->label);
    if (origin > GPOINTER_TO_UINT(g_hash_table_lookup(origins, label)))
        g_hash_table_insert(origins, label, GUINT_TO_POINTER(origin));
}

static GHashTable *origins_in(const program *p) {
    GHashTable *origins = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_librarys = g_new0(bool, p->tokens.count);
    for (const program_step *s = p->steps.at; s < p->steps.at + p->steps.count; s++) {
        if (s->is_own)
            note(origins, &p->tokens.at[s->token],
                 s->kind == NODE_NAME ? NAME_OF_A_VALUE : NAME_DECLARED);
        else if (s->kind == NODE_NAME || s->kind == NODE_CALL || s->kind == NODE_MEMBER)
            is_librarys[s->token] = true;
    }
    for (size_t f = 0; f < p->submission->file_count; f++) {
        for (uint32_t i = p->file_tokens[f] + 1; i + 1 < p->file_tokens[f + 1]; i++) {
            const program_token *t = &p->tokens.at[i];
            if (t->kind == TOKEN_NAME && !is_librarys[i] &&
                looks_declared(t, p->submission->files[f].text))
                note(origins, t, NAME_DECLARED);
        }
    }
    return origins;
}

name_origin origin_of(draft_case *d, int side, uint32_t token_index) {
    const program *p = d->sides[side];
    if (!d->origins[side]) d->origins[side] = origins_in(p);
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(d->origins[side], GUINT_TO_POINTER(p->tokens.at[token_index].label)));
}
