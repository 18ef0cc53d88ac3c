#include "compare/functions/idioms.h"

enum { MOST_HOLDERS = 8, SLOTS_PER_BODY = 32 };

void idioms_list(wording_list *out, outline *scratch, body b) {
    size_t start = out->count;
    *list_push(out) = 0;
    if (b.first == b.end || b.end - b.first > LONGEST_IDIOM) return;
    outline_read(scratch, b);
    for (size_t i = 0; i < scratch->statements.count; i++) {
        const statement *s = &scratch->statements.at[i], *first = scratch->statements.at;
        while (first->wording != s->wording) first++;
        if (first == s) *list_push(out) = s->wording;
    }
    out->at[start] = out->count - start - 1;
}

static unsigned bits_for(size_t bodies) {
    return MIN(g_bit_storage(SLOTS_PER_BODY * (bodies + 1)), 32);
}

size_t idioms_size(size_t bodies) { return sizeof(idioms) + ((size_t)1 << bits_for(bodies)); }

idioms *idioms_new(size_t bodies) {
    idioms *known = g_malloc0(idioms_size(bodies));
    known->shift = 32 - bits_for(bodies);
    return known;
}

void idioms_count(idioms *known, const uint32_t *listed) {
    for (uint32_t i = 1; i <= *listed; i++) {
        uint8_t *holders = &known->holders[listed[i] >> known->shift];
        *holders += *holders <= MOST_HOLDERS;
    }
}

bool is_idiom(const idioms *known, statement s) {
    return known->holders[s.wording >> known->shift] > MOST_HOLDERS;
}
