#include "program/row.h"

void row_of_tokens(row *out, const program *p) {
    out->count = 0;
    list_reserve(out, p->tokens.count);
    for (uint32_t i = 0; i < p->tokens.count; i++) {
        const program_token *t = &p->tokens.at[i];
        if (token_counts(t) && !t->is_brace)
            out->at[out->count++] = (item){token_blind(t), i, t->last_use};
    }
}

void row_of_steps(row *out, const program *p) {
    out->count = 0;
    list_reserve(out, p->steps.count);
    for (size_t i = 0; i < p->steps.count; i++) {
        const program_step *s = &p->steps.at[i];
        bool literal = s->kind == NODE_NUMBER || s->kind == NODE_STRING;
        out->at[out->count++] = (item){literal ? s->kind : s->sign, s->token, s->last_use};
    }
}

uint32_t hash_window(const item *first, size_t width) {
    uint64_t hash = 0;
    for (size_t k = 0; k < width; k++) hash = window_add(hash, first[k].label, first[k].last_use, k);
    return (uint32_t)hash;
}

size_t hash_windows(uint32_t *out, const row *items, size_t width) {
    size_t count = items->count < width ? 0 : items->count - width + 1;
    for (size_t i = 0; i < count; i++) out[i] = hash_window(items->at + i, width);
    return count;
}
