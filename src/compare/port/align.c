/* Statements are aligned as in a diff, but by how alike they are, since a port changes each a
 * little. Moved statements find no counterpart. */
#include "compare/port/align.h"

#include "base/diff.h"
#include "base/vector.h"

#include <string.h>

enum { SKETCH_WORDS = 4, MOST_CELLS = 1 << 22 };

static const float LEAST_LIKENESS = 0.35F;

/* A small set of hashes of a statement's steps. */
typedef struct {
    uint64_t bits[SKETCH_WORDS];
} sketch;

static void add_hash(sketch *s, uint64_t hash) {
    hash = mix(hash, 0);
    s->bits[hash >> 6 & (SKETCH_WORDS - 1)] |= (uint64_t)1 << (hash & 63);
}

static sketch sketch_of(const glossary *g, const step *first, bool side) {
    sketch made = {0};
    add_hash(&made, mix(first->head, 1));
    add_hash(&made, mix(kind_of_step(first), 2));
    for (const step *s = first; s < first + first->size; s++) {
        step_kind kind = kind_of_step(s);
        add_hash(&made, s->head);
        if (s > first) add_hash(&made, mix(s[-1].head, s->head));
        if (kind == STEP_NAME) add_hash(&made, mix(spelling_in_common(g, s->label, side), kind));
        if (kind == STEP_NUMBER || kind == STEP_STRING) add_hash(&made, mix(s->label, kind));
    }
    return made;
}

static inline float likeness_of(const sketch *a, const sketch *b) {
    int shared = 0, all = 0;
    for (int i = 0; i < SKETCH_WORDS; i++) {
        shared += __builtin_popcountll(a->bits[i] & b->bits[i]);
        all += __builtin_popcountll(a->bits[i] | b->bits[i]);
    }
    return (float)(2 * shared) / (float)(all + shared);
}

float statement_likeness(const glossary *g, const step *a, const step *b) {
    sketch x = sketch_of(g, a, false), y = sketch_of(g, b, true);
    return likeness_of(&x, &y);
}

static inline float gain_of(const sketch *a, const sketch *b) {
    return likeness_of(a, b) - LEAST_LIKENESS;
}

/* best[i * stride + j] becomes the most that statements from i and from j onwards can gain. */
VECTORISED static void find_gains(float *best, const sketch *a, size_t a_count, const sketch *b,
                                  size_t b_count) {
    size_t stride = b_count + 1;
    for (size_t i = a_count; i--;) {
        for (size_t j = b_count; j--;) {
            float *here = &best[i * stride + j];
            float paired = here[stride + 1] + gain_of(&a[i], &b[j]);
            *here = MAX(paired, MAX(here[1], here[stride]));
        }
    }
}

static sketch *sketches_of(const glossary *g, const routine *r, bool side) {
    sketch *made = g_new(sketch, r->statements.count + 1);
    for (size_t i = 0; i < r->statements.count; i++) made[i] = sketch_of(g, steps_of(r, i), side);
    return made;
}

alignment align_routines(const glossary *g, const routine *a, const routine *b) {
    alignment made = {.sides = {a, b}};
    g_autofree sketch *x = sketches_of(g, a, false), *y = sketches_of(g, b, true);
    uint32_t x_end = a->statements.count, y_end = b->statements.count, first = 0;
    /* Equal ends are left out only where that is needed: it can misplace a gap among repeats. */
    while ((size_t)(x_end - first) * (y_end - first) > MOST_CELLS) {
        if (!memcmp(&x[first], &y[first], sizeof *x)) {
            *list_push(&made.rows) = (row){{first, first}, 1};
            first++;
        } else if (!memcmp(&x[x_end - 1], &y[y_end - 1], sizeof *x)) {
            x_end--, y_end--;
        } else {
            made.is_partial = true;
            return made;
        }
    }
    size_t stride = y_end - first + 1;
    g_autofree float *best = g_new0(float, (x_end - first + 1) * stride);
    find_gains(best, x + first, x_end - first, y + first, y_end - first);
    for (uint32_t i = first, j = first; i < x_end || j < y_end;) {
        const float *here = &best[(i - first) * stride + j - first];
        bool both = i < x_end && j < y_end && *here == here[stride + 1] + gain_of(&x[i], &y[j]);
        bool from_a = both || j == y_end || (i < x_end && *here == here[stride]);
        bool from_b = both || !from_a;
        *list_push(&made.rows) =
            (row){{from_a ? i : NONE, from_b ? j : NONE}, both ? likeness_of(&x[i], &y[j]) : 0};
        i += from_a;
        j += from_b;
    }
    while (x_end < a->statements.count) *list_push(&made.rows) = (row){{x_end++, y_end++}, 1};
    return made;
}

float aligned_share(const alignment *aligned, bool side) {
    const routine *of = aligned->sides[side];
    if (!of->steps.count) return aligned->sides[!side]->steps.count ? 0 : 1;
    float sum = 0;
    for (const row *r = aligned->rows.at; r < aligned->rows.at + aligned->rows.count; r++)
        if (r->likeness > 0) sum += r->likeness * (float)steps_of(of, r->of[side])->size;
    return sum / (float)of->steps.count;
}

static uint32_t *kinds_of(const step *first) {
    uint32_t *kinds = g_new(uint32_t, first->size);
    for (uint32_t i = 0; i < first->size; i++) kinds[i] = kind_of_step(&first[i]);
    return kinds;
}

uint32_t *align_steps(const step *a, const step *b) {
    g_autofree uint32_t *x = kinds_of(a), *y = kinds_of(b);
    return diff(x, a->size, y, b->size);
}

void hear_alignment(testimony *out, const alignment *aligned) {
    for (const row *r = aligned->rows.at; r < aligned->rows.at + aligned->rows.count; r++) {
        if (r->likeness < GOOD_LIKENESS) continue;
        const step *a = steps_of(aligned->sides[0], r->of[0]);
        const step *b = steps_of(aligned->sides[1], r->of[1]);
        g_autofree uint32_t *partners = align_steps(a, b);
        for (uint32_t i = 0; i < a->size; i++)
            if (kind_of_step(&a[i]) == STEP_NAME && partners[i] != DIFF_NONE)
                *list_push(&out->links) = link_of(a[i].label, b[partners[i]].label);
    }
}
