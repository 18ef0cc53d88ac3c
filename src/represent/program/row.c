#include "represent/program/row.h"

#include "base/vector.h"

#include <string.h>

void row_of_tokens(row *out, const program *p) {
    out->count = 0;
    list_reserve(out, p->tokens.count);
    for (const uint32_t *f = p->file_order; f < p->file_order + p->submission->file_count; f++) {
        for (uint32_t i = p->file_tokens[*f]; i < p->file_tokens[*f + 1]; i++) {
            const program_token *t = &p->tokens.at[i];
            if (token_counts(t) && !t->is_brace)
                out->at[out->count++] = (item){token_blind(t), i, t->last_use};
        }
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

/* Takes all windows one item further at a time, which lets one instruction serve many. */
VECTORISED static void extend_windows(uint32_t *restrict hashes, const uint32_t *labels,
                                      const uint32_t *last_uses, size_t count, size_t width) {
    for (uint32_t k = 0; k < width; k++)
        for (size_t i = 0; i < count; i++)
            hashes[i] = window_add(hashes[i], labels[i + k], last_uses[i + k], k);
}

size_t hash_windows(uint32_t *out, const row *items, size_t width) {
    if (items->count < width) return 0;
    size_t count = items->count - width + 1;
    g_autofree uint32_t *labels = g_new(uint32_t, 2 * items->count);
    uint32_t *last_uses = labels + items->count;
    for (size_t i = 0; i < items->count; i++) {
        labels[i] = items->at[i].label;
        last_uses[i] = items->at[i].last_use;
    }
    memset(out, 0, count * sizeof *out);
    extend_windows(out, labels, last_uses, count, width);
    return count;
}
