/* One text is measured against all others at once. Every maximal common substring is a state of the
 * whole collection's suffix automaton, and each state has the set of texts that hold it. Among the
 * states of one text, a state is maximal for its holders, less the holders of the states that
 * extend it to the left or right. Large sets are bit sets, so one instruction serves hundreds of
 * pairs.
 *
 * Two kinds of state are pruned, which changes no sum: one that a single text holds, and one that
 * has the same holders as an extension of it. The second still rules out shorter states. */
#include "compare/methods/uaem/substrings.h"

#include "base/vector.h"
#include "compare/methods/uaem/automaton.h"

#include <stdbool.h>
#include <string.h>

typedef uint64_t word;

enum { WORD_BITS = 64, BITS_FROM_ONE_IN = 128 };

/* A state that two or more texts hold. They are numbered by length, and 0 is the empty string. */
typedef struct {
    uint32_t length, suffix, prefix;
    uint32_t holder_count;
    uint32_t twin; /* The extension with the same holders, which keeps them; or the state itself. */
    uint32_t place; /* Of its holders, in `bits` as a row, or in `holders`. */
} repeat;

typedef LIST(uint32_t) number_list;

struct substring_index {
    size_t text_count, words; /* `words` make a row of `bits`. */
    LIST(repeat) repeats;
    word *bits;
    uint32_t *holders;
    number_list *repeats_of; /* For each text. */
};

static bool has_bits(const substring_index *x, const repeat *r) {
    return (size_t)r->holder_count * BITS_FROM_ONE_IN >= x->text_count;
}

/* Gives each text its states, and returns for each state how many texts have it. */
static uint32_t *find_states(substring_index *x, automaton *a, const token_text *texts) {
    size_t tokens = 0;
    for (size_t t = 0; t < x->text_count; t++) tokens += texts[t].count;
    *a = automaton_new(tokens);
    g_autofree uint32_t *ends = g_new(uint32_t, tokens + 1);
    for (size_t t = 0, n = 0; t < x->text_count; t++)
        for (uint32_t i = 0, last = 0; i < texts[t].count; i++)
            ends[n++] = last = texts[t].at[i] ? automaton_extend(a, last, texts[t].at[i]) : 0;
    automaton_finish(a);

    uint32_t *counts = g_new0(uint32_t, a->states.count);
    g_autofree uint32_t *last_holder = g_new0(uint32_t, a->states.count); /* From 1. */
    for (size_t t = 0, n = 0; t < x->text_count; t++) {
        for (size_t i = 0; i < texts[t].count; i++) {
            for (uint32_t s = ends[n++]; s && last_holder[s] <= t; s = a->states.at[s].suffix) {
                last_holder[s] = t + 1;
                counts[s]++;
                *list_push(&x->repeats_of[t]) = s;
            }
        }
    }
    return counts;
}

/* Returns each state's number as a repeat, or 0. */
static uint32_t *number_repeats(substring_index *x, const automaton *a, const uint32_t *counts) {
    size_t count = a->states.count;
    g_autofree uint32_t *next = g_new0(uint32_t, count + 1); /* By length. */
    next[1] = 1;
    for (size_t s = 1; s < count; s++) next[a->states.at[s].length + 1] += counts[s] > 1;
    for (size_t length = 0; length < count; length++) next[length + 1] += next[length];
    x->repeats.count = next[count];
    x->repeats.at = g_new0(repeat, x->repeats.count);
    uint32_t *numbers = g_new0(uint32_t, count);
    for (size_t s = 1; s < count; s++)
        if (counts[s] > 1) numbers[s] = next[a->states.at[s].length]++;
    for (size_t s = 1; s < count; s++) {
        automaton_state state = a->states.at[s];
        if (!numbers[s]) continue;
        x->repeats.at[numbers[s]] = (repeat){
            state.length, numbers[state.suffix], numbers[state.prefix], counts[s], numbers[s], 0};
    }
    return numbers;
}

/* Finds the twins, longest first, and makes room for the holders. A list's place is its end. */
static void place_holders(substring_index *x) {
    size_t rows = 0, listed = 0;
    for (size_t i = x->repeats.count - 1; i; i--) {
        repeat *r = &x->repeats.at[i];
        repeat *suffix = &x->repeats.at[r->suffix], *prefix = &x->repeats.at[r->prefix];
        if (suffix->holder_count == r->holder_count) suffix->twin = r->twin;
        if (prefix->holder_count == r->holder_count) prefix->twin = r->twin;
        if (r->twin == i) r->place = has_bits(x, r) ? rows++ : (listed += r->holder_count);
    }
    x->bits = g_new0(word, rows * x->words);
    x->holders = g_new(uint32_t, listed);
}

static void add_holder(substring_index *x, uint32_t text, const uint32_t *numbers) {
    number_list *own = &x->repeats_of[text];
    size_t kept = 0;
    for (size_t i = 0; i < own->count; i++) {
        uint32_t number = numbers[own->at[i]];
        repeat *r = &x->repeats.at[number];
        if (number) own->at[kept++] = number;
        if (!number || r->twin != number) continue;
        if (has_bits(x, r)) {
            x->bits[r->place * x->words + text / WORD_BITS] |= (word)1 << text % WORD_BITS;
        } else {
            x->holders[--r->place] = text;
        }
    }
    own->at = g_renew(uint32_t, own->at, kept);
    own->count = own->capacity = kept;
}

substring_index *substring_index_new(const token_text *texts, size_t count) {
    substring_index *x = g_new(substring_index, 1);
    *x = (substring_index){count, count / WORD_BITS + 1, .repeats_of = g_new0(number_list, count)};
    automaton a;
    g_autofree uint32_t *counts = find_states(x, &a, texts);
    g_autofree uint32_t *numbers = number_repeats(x, &a, counts);
    g_free(a.states.at);
    place_holders(x);
    for (uint32_t t = 0; t < count; t++) add_holder(x, t, numbers);
    return x;
}

void substring_index_free(substring_index *x) {
    for (size_t t = 0; t < x->text_count; t++) g_free(x->repeats_of[t].at);
    g_free(x->repeats_of);
    g_free(x->repeats.at);
    g_free(x->bits);
    g_free(x->holders);
    g_free(x);
}

/* An entry in a list of repeats. */
typedef struct {
    uint32_t repeat, next; /* 0 ends the list. */
} entry;

struct substring_search {
    const substring_index *index;
    size_t first_word;
    LIST(entry) entries;
    uint32_t *extensions; /* For each repeat, the list of those in this text; 0 between searches. */
    number_list by_length; /* The list of this text's repeats of each length. */
    word *left, *found;    /* The texts for which one repeat is maximal, and any of its length. */
    uint32_t *sums;
};

substring_search *substring_search_new(const substring_index *x) {
    substring_search *s = g_new(substring_search, 1);
    *s = (substring_search){x, .extensions = g_new0(uint32_t, x->repeats.count),
                            .left = g_new0(word, x->words), .found = g_new0(word, x->words),
                            .sums = g_new(uint32_t, x->words * WORD_BITS)};
    return s;
}

void substring_search_free(substring_search *s) {
    g_free(s->entries.at);
    g_free(s->extensions);
    g_free(s->by_length.at);
    g_free(s->left);
    g_free(s->found);
    g_free(s->sums);
    g_free(s);
}

static void prepend(substring_search *s, uint32_t *list, uint32_t number) {
    *list_push(&s->entries) = (entry){number, *list};
    *list = s->entries.count - 1;
}

static void list_repeats(substring_search *s, const number_list *own) {
    const repeat *repeats = s->index->repeats.at;
    s->entries.count = s->by_length.count = 0;
    *list_push(&s->entries) = (entry){0};
    for (size_t i = 0; i < own->count; i++) {
        const repeat *r = &repeats[own->at[i]];
        if (r->suffix && repeats[r->suffix].twin == r->suffix)
            prepend(s, &s->extensions[r->suffix], r->twin);
        if (r->prefix && repeats[r->prefix].twin == r->prefix)
            prepend(s, &s->extensions[r->prefix], r->twin);
        if (r->twin != own->at[i]) continue;
        while (s->by_length.count <= r->length) *list_push(&s->by_length) = 0;
        prepend(s, &s->by_length.at[r->length], own->at[i]);
    }
}

static inline void take_away(word *restrict set, const substring_search *s, const repeat *r) {
    const substring_index *x = s->index;
    if (has_bits(x, r)) {
        const word *bits = x->bits + r->place * x->words;
        for (size_t w = s->first_word, end = x->words; w < end; w++) set[w] &= ~bits[w];
    } else {
        for (const uint32_t *h = x->holders + r->place, *end = h + r->holder_count; h < end; h++)
            set[*h / WORD_BITS] &= ~((word)1 << *h % WORD_BITS);
    }
}

/* Adds to `found` the texts for which a repeat is maximal. Of `left`, only its holders are read. */
VECTORISED static void find_maximal(substring_search *s, uint32_t number) {
    const substring_index *x = s->index;
    const repeat *r = &x->repeats.at[number];
    word *restrict left = s->left, *restrict found = s->found;
    size_t listed = has_bits(x, r) ? 0 : r->holder_count, end = x->words;
    for (size_t w = s->first_word; !listed && w < end; w++) left[w] = x->bits[r->place * end + w];
    for (size_t i = 0; i < listed; i++) left[x->holders[r->place + i] / WORD_BITS] = UINT64_MAX;
    for (uint32_t e = s->extensions[number]; e; e = s->entries.at[e].next)
        take_away(left, s, &x->repeats.at[s->entries.at[e].repeat]);
    s->extensions[number] = 0;
    for (size_t w = s->first_word; !listed && w < end; w++) found[w] |= left[w];
    for (size_t i = 0; i < listed; i++) {
        uint32_t text = x->holders[r->place + i];
        found[text / WORD_BITS] |= left[text / WORD_BITS] & (word)1 << text % WORD_BITS;
    }
}

VECTORISED static void add_length(substring_search *s, uint32_t length) {
    enum { HALF = WORD_BITS / 2 };
    for (size_t w = s->first_word; w < s->index->words; w++) {
        word found = s->found[w];
        s->found[w] = 0;
        for (uint32_t *sums = s->sums + w * WORD_BITS; found; found >>= HALF, sums += HALF)
            for (uint32_t i = 0; i < HALF; i++) sums[i] += ((uint32_t)found >> i & 1) * length;
    }
}

const uint32_t *substring_sums(substring_search *s, size_t text, size_t first) {
    const substring_index *x = s->index;
    s->first_word = first / WORD_BITS;
    memset(s->sums, 0, x->words * WORD_BITS * sizeof *s->sums);
    memset(s->found, 0, x->words * sizeof *s->found);
    list_repeats(s, &x->repeats_of[text]);
    for (uint32_t length = 1; length < s->by_length.count; length++) {
        for (uint32_t e = s->by_length.at[length]; e; e = s->entries.at[e].next)
            find_maximal(s, s->entries.at[e].repeat);
        if (s->by_length.at[length]) add_length(s, length);
    }
    return s->sums;
}
