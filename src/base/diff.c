/* Equal ends are paired first. What is left is solved exactly if it is small. Otherwise it is cut
 * at runs that occur once on each side, as patience diff does with lines, or failing that in the
 * middle, which can lose partners in long, repetitive sequences. */
#include "base/diff.h"

#include "base/label.h"
#include "base/list.h"
#include "base/order.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 1 << 18, RUN = 4, MOST_DEPTH = 24 };

typedef struct {
    uint32_t a, a_end, b, b_end;
    unsigned depth;
} box;

typedef struct {
    const uint32_t *a, *b;
    uint32_t *partners;
    LIST(box) boxes;
} differ;

static void solve(differ *d, box x) {
    size_t rows = x.a_end - x.a, columns = x.b_end - x.b, stride = columns + 1;
    const uint32_t *a = d->a + x.a, *b = d->b + x.b;
    /* best[i * stride + j] counts the partners from i and from j onwards. */
    g_autofree uint16_t *best = g_new0(uint16_t, (rows + 1) * stride);
    for (size_t i = rows; i--;) {
        for (size_t j = columns; j--;) {
            uint16_t *here = &best[i * stride + j];
            *here = a[i] == b[j] ? here[stride + 1] + 1 : MAX(here[1], here[stride]);
        }
    }
    for (size_t i = 0, j = 0; i < rows && j < columns;) {
        if (a[i] == b[j])
            d->partners[x.a + i++] = x.b + j++;
        else if (best[(i + 1) * stride + j] >= best[i * stride + j + 1])
            i++;
        else
            j++;
    }
}

typedef struct {
    uint64_t hash;
    uint32_t place;
    uint32_t side;
} run;

static int compare_runs(const void *left, const void *right) {
    const run *a = left, *b = right;
    return ORDER(a->hash, b->hash) ?: (int)a->side - (int)b->side;
}

static run *add_runs(run *out, const uint32_t *items, uint32_t first, uint32_t end, uint32_t side) {
    for (uint32_t i = first; i + RUN <= end; i++)
        *out++ = (run){XXH3_64bits(items + i, RUN * sizeof *items), i, side};
    return out;
}

/* For each place in the box's part of `a`, where the same run starts in `b`, if each has one. */
static uint32_t *unique_runs(const differ *d, box x) {
    uint32_t *twins = g_new(uint32_t, x.a_end - x.a);
    memset(twins, 0xff, (x.a_end - x.a) * sizeof *twins);
    g_autofree run *runs = g_new(run, (size_t)(x.a_end - x.a) + (x.b_end - x.b));
    const run *end = add_runs(add_runs(runs, d->a, x.a, x.a_end, 0), d->b, x.b, x.b_end, 1);
    qsort(runs, end - runs, sizeof *runs, compare_runs);
    for (const run *r = runs, *next; r < end; r = next) {
        for (next = r + 1; next < end && next->hash == r->hash;) next++;
        if (next - r == 2 && r[0].side != r[1].side) twins[r[0].place - x.a] = r[1].place;
    }
    return twins;
}

/* Cuts the box at the longest rising chain of unique runs. False if there are none. */
static bool cut_at_runs(differ *d, box x) {
    uint32_t count = x.a_end - x.a, length = 0;
    g_autofree uint32_t *twins = unique_runs(d, x);
    g_autofree uint32_t *tails = g_new(uint32_t, count), *before = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        if (twins[i] == DIFF_NONE) continue;
        uint32_t low = FIRST_WHERE(k, 0, length, twins[tails[k]] >= twins[i]);
        before[i] = low ? tails[low - 1] : DIFF_NONE;
        tails[low] = i;
        length += low == length;
    }
    if (!length) return false;
    x.depth++;
    for (uint32_t i = tails[length - 1]; i != DIFF_NONE; i = before[i]) {
        *list_push(&d->boxes) = (box){x.a + i, x.a_end, twins[i], x.b_end, x.depth};
        x.a_end = x.a + i;
        x.b_end = twins[i];
    }
    *list_push(&d->boxes) = x;
    return true;
}

static void open_box(differ *d, box x) {
    while (x.a < x.a_end && x.b < x.b_end && d->a[x.a] == d->b[x.b]) d->partners[x.a++] = x.b++;
    while (x.a < x.a_end && x.b < x.b_end && d->a[x.a_end - 1] == d->b[x.b_end - 1])
        d->partners[--x.a_end] = --x.b_end;
    uint64_t cells = (uint64_t)(x.a_end - x.a) * (x.b_end - x.b);
    if (!cells) return;
    if (cells <= MOST_CELLS) {
        solve(d, x);
    } else if (x.depth >= MOST_DEPTH || !cut_at_runs(d, x)) {
        uint32_t a = x.a + (x.a_end - x.a) / 2, b = x.b + (x.b_end - x.b) / 2;
        *list_push(&d->boxes) = (box){x.a, a, x.b, b, x.depth + 1};
        *list_push(&d->boxes) = (box){a, x.a_end, b, x.b_end, x.depth + 1};
    }
}

uint32_t *diff(const uint32_t *a, uint32_t a_count, const uint32_t *b, uint32_t b_count) {
    differ d = {.a = a, .b = b, .partners = g_new(uint32_t, a_count)};
    for (uint32_t i = 0; i < a_count; i++) d.partners[i] = DIFF_NONE;
    *list_push(&d.boxes) = (box){.a_end = a_count, .b_end = b_count};
    while (d.boxes.count) open_box(&d, d.boxes.at[--d.boxes.count]);
    g_free(d.boxes.at);
    return d.partners;
}
