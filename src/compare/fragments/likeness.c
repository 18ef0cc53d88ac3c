#include "compare/fragments/likeness.h"

#include "base/label.h"

#include <string.h>

struct renaming_slot {
    uint32_t name, partner, age;
};

void renaming_reset(renaming *r, uint32_t tokens) {
    uint32_t size = 1U << g_bit_storage(tokens + tokens / 2 + 8);
    if (2 * size > r->capacity) {
        g_free(r->slots);
        *r = (renaming){g_new0(struct renaming_slot, 2 * size), .capacity = 2 * size};
    }
    r->mask = size - 1;
    r->age++;
}

void renaming_free(renaming *r) { g_free(r->slots); }

static uint32_t name_at(const source *s, uint32_t i) {
    return s->marks[i] & MARK_MEMBER ? ~s->labels[i] : s->labels[i];
}

/* Gives a name of one side its partner. */
static names_verdict assign(renaming *r, int side, uint32_t name, uint32_t partner) {
    struct renaming_slot *slots = r->slots + side * (r->mask + 1);
    uint32_t at = (uint32_t)(name * 0x9e3779b97f4a7c15U >> 32) & r->mask;
    while (slots[at].age == r->age && slots[at].name != name) at = (at + 1) & r->mask;
    struct renaming_slot old = slots[at];
    slots[at] = (struct renaming_slot){name, partner, r->age};
    if (old.age != r->age) return NAMES_NEW;
    return old.partner == partner ? NAMES_KNOWN : NAMES_CONFLICT;
}

names_verdict renaming_pair(renaming *r, const source *a, uint32_t i, const source *b, uint32_t j) {
    uint32_t x = name_at(a, i), y = name_at(b, j);
    names_verdict forth = assign(r, 0, x, y), back = assign(r, 1, y, x);
    return MAX(forth, back);
}

bool stretches_equal(const source_set *sources, stretch a, stretch b) {
    const uint32_t *x = source_at(sources, a.source)->labels + a.first,
                   *y = source_at(sources, b.source)->labels + b.first;
    return stretch_length(a) == stretch_length(b) &&
           memcmp(x, y, stretch_length(a) * sizeof *x) == 0;
}

bool stretches_renamed(const source_set *sources, stretch a, stretch b) {
    if (stretch_length(a) != stretch_length(b)) return false;
    const source *x = source_at(sources, a.source), *y = source_at(sources, b.source);
    renaming names = {0};
    renaming_reset(&names, stretch_length(a));
    bool fits = true;
    for (uint32_t i = a.first, j = b.first; fits && i < a.end; i++, j++) {
        uint8_t s = x->shapes[i], t = y->shapes[j];
        if (s <= SHAPE_FARTHEST && t <= SHAPE_FARTHEST) {
            fits = renaming_pair(&names, x, i, y, j) != NAMES_CONFLICT;
        } else {
            fits = x->labels[i] == y->labels[j] || (shape_is_name(s) && shape_is_name(t)) ||
                   (shape_is_literal(s) && shape_is_literal(t));
        }
    }
    renaming_free(&names);
    return fits;
}

enum { GRAM_BITS = 11 };

/* Adds `weight` to the count of each token, and of each run of four shapes. */
static void count_grams(int32_t *counts, const source_set *sources, stretch s, int weight) {
    const source *in = source_at(sources, s.source);
    uint32_t shapes = 0;
    for (uint32_t i = s.first; i < s.end; i++) {
        shapes = shapes << 8 | shape_loosely(in->shapes[i]);
        counts[mix(0, shapes) >> (64 - GRAM_BITS)] += weight;
        counts[mix(1, in->labels[i]) >> (64 - GRAM_BITS)] += weight;
    }
}

/* The share of tokens and of short runs of shapes that both have. */
static float overlap(const source_set *sources, stretch a, stretch b) {
    int32_t counts[1 << GRAM_BITS] = {0};
    count_grams(counts, sources, a, 1);
    count_grams(counts, sources, b, -1);
    uint32_t unshared = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) unshared += ABS(counts[i]);
    return 1 - (float)MAX(unshared, 1) / (2 * (float)(stretch_length(a) + stretch_length(b)));
}

found_copy copy_of(const source_set *sources, stretch first, stretch copy) {
    bool is_equal = stretches_equal(sources, first, copy);
    if ((is_equal || stretches_renamed(sources, first, copy)) &&
        stretch_nesting(sources, first) == stretch_nesting(sources, copy))
        return (found_copy){copy, is_equal ? AKIN_CLONE_EXACT : AKIN_CLONE_RENAMED, .score = 1};
    return (found_copy){copy, AKIN_CLONE_EDITED, .score = overlap(sources, first, copy)};
}
