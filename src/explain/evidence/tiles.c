/* Greedy tiling: finds the runs of equal windows, then lays them longest first.
 *
 * To stay linear it tries only a few places for each window and goes on after the longest run, so
 * in very repetitive code it may pair a passage with another of its repeats. */
#include "explain/evidence/tiles.h"

#include "base/order.h"

enum { TOKEN_WIDTH = 12, STEP_WIDTH = 8, MOST_PLACES = 16, FARTHEST_BACK = 256 };

reading reading_of(const program *p, reading_kind kind) {
    reading r = {.width = kind == READ_TOKENS ? TOKEN_WIDTH : STEP_WIDTH};
    (kind == READ_TOKENS ? row_of_tokens : row_of_steps)(&r.items, p);
    if (kind == READ_TOKENS && r.items.count) r.width = MIN(r.width, r.items.count);
    r.windows = g_new(uint32_t, r.items.count);
    r.window_count = hash_windows(r.windows, &r.items, r.width);
    for (size_t i = 0; i < r.window_count; i++) r.windows[i] += !r.windows[i];
    return r;
}

void reading_clear(reading *r) {
    g_free(r->items.at);
    g_free(r->windows);
}

static tile_list find_runs(const reading *a, const reading *b) {
    /* Chains of b's windows, earliest first. Places count from 1. */
    size_t mask = ((size_t)1 << g_bit_storage(b->window_count)) - 1;
    g_autofree uint32_t *first = g_new0(uint32_t, mask + 1);
    g_autofree uint32_t *next = g_new(uint32_t, b->window_count + 1);
    for (uint32_t place = b->window_count; place; place--) {
        next[place] = first[b->windows[place - 1] & mask];
        first[b->windows[place - 1] & mask] = place;
    }
    tile_list runs = {0};
    for (uint32_t i = 0, longest; i < a->window_count; i += longest) {
        longest = 1;
        uint32_t place = first[a->windows[i] & mask];
        for (int tries = 0; place && tries < MOST_PLACES; tries++, place = next[place]) {
            uint32_t k = place - 1, ahead = 0, back = 0;
            while (i + ahead < a->window_count && k + ahead < b->window_count &&
                   a->windows[i + ahead] == b->windows[k + ahead])
                ahead++;
            if (!ahead) continue;
            while (back < MIN(MIN(i, k), FARTHEST_BACK) &&
                   a->windows[i - back - 1] == b->windows[k - back - 1])
                back++;
            *list_push(&runs) = (tile){i - back, k - back, back + ahead + a->width - 1};
            longest = MAX(longest, ahead);
        }
    }
    return runs;
}

static int longest_first(const void *a, const void *b) {
    const tile *x = a, *y = b;
    return ORDER(y->length, x->length) ?: ORDER(x->a, y->a) ?: ORDER(x->b, y->b);
}

/* Leaves out the common code at both ends, but for what shares a window with the rest. */
static tile trim_common(tile t, const reading *a, const common_code *common) {
    while (t.length >= a->width && is_common(common, a->windows[t.a]))
        t = (tile){t.a + 1, t.b + 1, t.length - 1};
    while (t.length >= a->width && is_common(common, a->windows[t.a + t.length - a->width]))
        t.length--;
    return t;
}

tile_list find_tiles(const reading *a, const reading *b, const common_code *common) {
    tile_list runs = find_runs(a, b), tiles = {0};
    if (!runs.count) return tiles;
    list_sort(&runs, longest_first);
    g_autofree bool *a_taken = g_new0(bool, a->items.count);
    g_autofree bool *b_taken = g_new0(bool, b->items.count);
    for (const tile *run = runs.at; run < runs.at + runs.count; run++) {
        for (uint32_t from = 0, to; from < run->length; from = to + 1) {
            for (to = from; to < run->length && !a_taken[run->a + to] && !b_taken[run->b + to];)
                to++;
            if (to - from < a->width) continue;
            for (uint32_t i = from; i < to; i++) a_taken[run->a + i] = b_taken[run->b + i] = true;
            tile t = trim_common((tile){run->a + from, run->b + from, to - from}, a, common);
            if (t.length >= a->width) *list_push(&tiles) = t;
        }
    }
    g_free(runs.at);
    return tiles;
}
