/* Statements are paired first by their wording, then by their shape alone; each time in order, and
 * then wherever they stand. Shapes also match by chance, so the names in the pairs vote on one
 * renaming, and a pair counts only as far as it follows that. Statements that are left over count
 * by the runs of three tokens that they share. */
#include "compare/functions/edits.h"

#include "base/diff.h"
#include "base/label.h"

#include <string.h>

enum { FULL_LENGTH = 14, SET_BITS = 13 };

/* A set of hashes, which may take one for another. */
typedef uint64_t bit_set[(1 << SET_BITS) / 64];

static uint32_t bit_of(uint32_t hash) { return hash * 0x27d4eb2fU >> (32 - SET_BITS); }

static void set_bit(bit_set set, uint32_t hash) {
    set[bit_of(hash) / 64] |= UINT64_C(1) << bit_of(hash) % 64;
}

static bool has_bit(const bit_set set, uint32_t hash) {
    return set[bit_of(hash) / 64] >> bit_of(hash) % 64 & 1;
}

static const float MOVED = 0.9F;   /* What a statement counts for if it is out of order, */
static const float CHANGED = 0.7F; /* and the parts that it keeps if it has no partner. */

/* A name, and the one that most often stands for it on the other side. */
typedef struct {
    uint32_t label, partner, votes;
    bool is_counted;
} ballot;

typedef struct {
    const akin_file *file; /* Of the outline. */
    outline outline;
    LIST(float) credits;         /* For each statement; negative while it has no partner. */
    LIST(uint32_t) places, keys; /* Of those without a partner. */
    LIST(ballot) ballots;        /* A hash table. */
    bit_set runs;
} side;

typedef struct {
    uint32_t a, b;
    float credit;
} statement_pair;

struct aligner {
    side a, b;
    LIST(statement_pair) pairs;
    LIST(uint32_t) heads, links;
};

aligner *aligner_new(void) { return g_new0(aligner, 1); }

static void side_clear(side *s) {
    outline_clear(&s->outline);
    g_free(s->credits.at);
    g_free(s->places.at);
    g_free(s->keys.at);
    g_free(s->ballots.at);
}

void aligner_free(aligner *al) {
    side_clear(&al->a);
    side_clear(&al->b);
    g_free(al->pairs.at);
    g_free(al->heads.at);
    g_free(al->links.at);
    g_free(al);
}

static void side_start(side *s, body b) {
    if (s->file != b.source->file || s->outline.labels != b.source->labels + b.first ||
        s->outline.words.count != b.end - b.first)
        outline_read(&s->outline, b);
    s->file = b.source->file;
    s->credits.count = 0;
    for (size_t i = 0; i < s->outline.statements.count; i++) *list_push(&s->credits) = -1;
    s->ballots.count = (size_t)1 << g_bit_storage(b.end - b.first);
    list_reserve(&s->ballots, s->ballots.count);
    memset(s->ballots.at, 0, s->ballots.count * sizeof(ballot));
}

static void list_unpaired(side *s, bool by_shape) {
    s->places.count = s->keys.count = 0;
    for (uint32_t i = 0; i < s->credits.count; i++) {
        if (s->credits.at[i] >= 0) continue;
        const statement *st = &s->outline.statements.at[i];
        *list_push(&s->places) = i;
        *list_push(&s->keys) = by_shape ? st->shape : st->wording;
    }
}

static void pair_up(aligner *al, uint32_t i, uint32_t j, float credit) {
    statement_pair p = {al->a.places.at[i], al->b.places.at[j], credit};
    if (al->a.outline.statements.at[p.a].length != al->b.outline.statements.at[p.b].length) return;
    al->a.credits.at[p.a] = al->b.credits.at[p.b] = 0;
    *list_push(&al->pairs) = p;
}

/* Each takes the first free statement that has its key. */
static void pair_moved(aligner *al) {
    const side *a = &al->a, *b = &al->b;
    size_t mask = ((size_t)2 << g_bit_storage(b->keys.count)) - 1;
    list_reserve(&al->heads, mask + 1);
    list_reserve(&al->links, b->keys.count);
    memset(al->heads.at, 0xff, (mask + 1) * sizeof *al->heads.at);
    for (uint32_t j = b->keys.count; j--;) {
        if (b->credits.at[b->places.at[j]] >= 0) continue;
        uint32_t *head = &al->heads.at[b->keys.at[j] >> 8 & mask];
        al->links.at[j] = *head;
        *head = j;
    }
    for (uint32_t i = 0; i < a->keys.count; i++) {
        if (a->credits.at[a->places.at[i]] >= 0) continue;
        uint32_t *link = &al->heads.at[a->keys.at[i] >> 8 & mask];
        while (*link != DIFF_NONE && b->keys.at[*link] != a->keys.at[i])
            link = &al->links.at[*link];
        if (*link == DIFF_NONE) continue;
        pair_up(al, i, *link, MOVED);
        *link = al->links.at[*link];
    }
}

static void pair_statements(aligner *al, bool by_shape) {
    side *a = &al->a, *b = &al->b;
    list_unpaired(a, by_shape);
    list_unpaired(b, by_shape);
    if (!a->keys.count || !b->keys.count) return;
    g_autofree uint32_t *partners = diff(a->keys.at, a->keys.count, b->keys.at, b->keys.count);
    for (uint32_t i = 0; i < a->keys.count; i++)
        if (partners[i] != DIFF_NONE) pair_up(al, i, partners[i], 1);
    pair_moved(al);
}

/* A member may keep its name where a variable of that name does not. */
static ballot *ballot_of(const side *s, uint32_t index) {
    uint32_t label = s->outline.labels[index] ^ (s->outline.marks[index] & MARK_MEMBER) << 26;
    size_t mask = s->ballots.count - 1, slot = label * 0x9e3779b1U >> 10 & mask;
    while (s->ballots.at[slot].label && s->ballots.at[slot].label != label)
        slot = (slot + 1) & mask;
    s->ballots.at[slot].label = label;
    return &s->ballots.at[slot];
}

/* Boyer and Moore's count of a majority, in which a long statement has more say. */
static void vote(ballot *on, uint32_t partner, uint32_t votes) {
    if (on->partner == partner) {
        on->votes += votes;
    } else if (on->votes >= votes) {
        on->votes -= votes;
    } else {
        on->partner = partner;
        on->votes = votes - on->votes;
    }
}

static void choose_renaming(const aligner *al) {
    const side *a = &al->a, *b = &al->b;
    for (const statement_pair *p = al->pairs.at; p < al->pairs.at + al->pairs.count; p++) {
        statement x = a->outline.statements.at[p->a], y = b->outline.statements.at[p->b];
        for (uint32_t i = x.first, j = y.first; i < x.first + x.length; i++, j++) {
            if (a->outline.shapes[i] > SHAPE_FARTHEST) continue;
            vote(ballot_of(a, i), b->outline.labels[j], x.length);
            vote(ballot_of(b, j), a->outline.labels[i], x.length);
        }
    }
}

/* The share of the pair's names that follow the renaming. */
static float follow_renaming(const aligner *al, statement_pair p, overlap_of_bodies *o) {
    const outline *a = &al->a.outline, *b = &al->b.outline;
    statement x = a->statements.at[p.a];
    uint32_t names = 0, clashes = 0;
    for (uint32_t i = x.first, j = b->statements.at[p.b].first; i < x.first + x.length; i++, j++) {
        bool differs = a->labels[i] != b->labels[j];
        o->other_literals += differs && shape_is_literal(a->shapes[i]);
        if (a->shapes[i] > SHAPE_FARTHEST) continue;
        ballot *forth = ballot_of(&al->a, i), *back = ballot_of(&al->b, j);
        names++;
        clashes += forth->partner != b->labels[j] || back->partner != a->labels[i];
        if (forth->is_counted || !(a->words.at[i] || b->words.at[j])) continue;
        forth->is_counted = true;
        o->names++;
        o->other_names += differs;
    }
    return names ? 1 - (float)clashes / (float)names : 1;
}

static uint32_t run_at(const side *s, uint32_t i) {
    const uint32_t *w = s->outline.words.at + i;
    return w[0] * 0x9e3779b1U + w[1] * 0x85ebca6bU + w[2] * 0xc2b2ae35U;
}

static void note_unpaired_runs(side *s) {
    memset(s->runs, 0, sizeof s->runs);
    for (size_t k = 0; k < s->credits.count; k++) {
        statement st = s->outline.statements.at[k];
        for (uint32_t i = st.first; s->credits.at[k] < 0 && i + 3 <= st.first + st.length; i++)
            set_bit(s->runs, run_at(s, i));
    }
}

/* So that one long statement, added or taken away, does not outweigh the rest. */
static float weight_of(statement s) {
    return (float)MIN(s.length, FULL_LENGTH) + (float)(s.length - MIN(s.length, FULL_LENGTH)) / 4;
}

typedef struct {
    float whole, paired, changed;
} weights;

static weights weigh(const side *s, const side *other) {
    weights sum = {0};
    for (size_t k = 0; k < s->credits.count; k++) {
        statement st = s->outline.statements.at[k];
        float weight = weight_of(st);
        sum.whole += weight;
        sum.paired += weight * MAX(s->credits.at[k], 0);
        if (s->credits.at[k] >= 0 || st.length < 3) continue;
        uint32_t kept = 0;
        for (uint32_t i = st.first; i + 3 <= st.first + st.length; i++)
            kept += has_bit(other->runs, run_at(s, i));
        sum.changed += weight * (float)kept / (float)(st.length - 2);
    }
    return sum;
}

static void count_substance(overlap_of_bodies *o, const side *s) {
    bit_set seen = {0};
    for (size_t k = 0; k < s->credits.count; k++) {
        statement st = s->outline.statements.at[k];
        if (s->credits.at[k] <= 0) continue;
        *(has_bit(seen, st.shape) ? &o->repeated : &o->distinct) +=
            (float)st.length * s->credits.at[k];
        set_bit(seen, st.shape);
    }
}

overlap_of_bodies align_bodies(aligner *al, body a, body b) {
    side_start(&al->a, a);
    side_start(&al->b, b);
    al->pairs.count = 0;
    pair_statements(al, false);
    pair_statements(al, true);
    choose_renaming(al);
    overlap_of_bodies o = {0};
    for (const statement_pair *p = al->pairs.at; p < al->pairs.at + al->pairs.count; p++)
        al->a.credits.at[p->a] = al->b.credits.at[p->b] = p->credit * follow_renaming(al, *p, &o);

    note_unpaired_runs(&al->a);
    note_unpaired_runs(&al->b);
    weights x = weigh(&al->a, &al->b), y = weigh(&al->b, &al->a);
    float half = MAX((x.whole + y.whole) / 2, 1), changed = CHANGED * MIN(x.changed, y.changed);
    o.shared = (x.paired + changed) / half;
    o.changed = changed / half;
    o.of_smaller = x.paired / MAX(MIN(x.whole, y.whole), 1);
    count_substance(&o, &al->a);
    return o;
}

uint32_t count_shared_names(aligner *al) {
    const outline *a = &al->a.outline, *b = &al->b.outline;
    bit_set in_a = {0}, in_both = {0};
    uint32_t count = 0;
    for (size_t i = 0; i < a->words.count; i++) set_bit(in_a, a->words.at[i]);
    for (size_t i = 0; i < b->words.count; i++) {
        uint32_t word = b->words.at[i];
        if (!word || b->shapes[i] > SHAPE_FARTHEST || !has_bit(in_a, word)) continue;
        count += !has_bit(in_both, word);
        set_bit(in_both, word);
    }
    return count;
}

bool share_more_than_idioms(const aligner *al, const idioms *known) {
    for (const statement_pair *p = al->pairs.at; p < al->pairs.at + al->pairs.count; p++) {
        statement s = al->a.outline.statements.at[p->a];
        if (s.wording == al->b.outline.statements.at[p->b].wording && !is_idiom(known, s))
            return true;
    }
    return false;
}
