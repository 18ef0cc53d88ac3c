#include "compare/port/terms.h"

#include "base/numbering.h"
#include "base/order.h"
#include "base/parallel.h"

#include <math.h>

typedef struct {
    run_table rows;
    const float *rarities;
    const uint32_t (*counts)[2];
} weigher;

static int by_rarity(const void *a, const void *b, void *context) {
    const weigher *w = context;
    uint32_t x = ((const weighted *)a)->id, y = ((const weighted *)b)->id;
    uint32_t x_count = w->counts[x][0] + w->counts[x][1],
             y_count = w->counts[y][0] + w->counts[y][1];
    return ORDER(x_count, y_count) ?: ORDER(x, y);
}

static void weigh_row(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const weigher *w = context;
    weighted *row = w->rows.items + w->rows.starts[index];
    size_t count = w->rows.starts[index + 1] - w->rows.starts[index];
    float squares = 0;
    for (size_t i = 0; i < count; i++) {
        row[i].weight *= w->rarities[row[i].id];
        squares += row[i].weight * row[i].weight;
    }
    for (size_t i = 0; i < count; i++) row[i].weight /= sqrtf(squares);
    g_qsort_with_data(row, (int)count, sizeof *row, by_rarity, context);
}

/* A term that one side uses far more than the other is an idiom of its language. */
static float rarity_of(const trees *t, const uint32_t counts[2], bool is_shared) {
    float rarity = logf(1 + (float)t->routines.count / (float)MAX(counts[0] + counts[1], 2));
    if (!is_shared) return rarity;
    float fewer = (float)MIN(counts[0], counts[1]), more = (float)MAX(counts[0], counts[1]);
    return rarity * sqrtf((fewer + 0.3F) / (more + 0.3F));
}

term_table terms_from_rows(const trees *t, run_table rows, uint32_t term_count, bool is_shared,
                           const akin_options *options) {
    uint32_t(*counts)[2] = g_malloc0_n(term_count + 1, sizeof *counts);
    for (uint32_t r = 0; r < t->routines.count; r++)
        for (weighted_run row = run_at(&rows, r); row.at < row.end; row.at++)
            counts[row.at->id][side_of(t, r)]++;
    g_autofree float *rarities = g_new(float, term_count + 1);
    for (uint32_t i = 0; i < term_count; i++) rarities[i] = rarity_of(t, counts[i], is_shared);
    weigher w = {rows, rarities, (const uint32_t(*)[2])counts};
    parallel_run(&(parallel_loop){NULL, t->routines.count, &w, .each = weigh_row}, options);

    /* starts[p + 1] is where list p is filled, and so ends as the start of the next. */
    run_table postings = {g_new0(size_t, 2 * (size_t)term_count + 2),
                          g_new(weighted, rows.starts[t->routines.count] + 1)};
    for (size_t p = 0; p < 2 * (size_t)term_count; p++)
        postings.starts[p + 2] = postings.starts[p + 1] + counts[p / 2][p % 2];
    for (uint32_t r = 0; r < t->routines.count; r++)
        for (weighted_run row = run_at(&rows, r); row.at < row.end; row.at++)
            postings.items[postings.starts[2 * (size_t)row.at->id + side_of(t, r) + 1]++] =
                (weighted){r, row.at->weight};
    g_free(counts);
    return (term_table){term_count, rows, postings};
}

term_table terms_from_bags(const trees *t, bag *const *bags, const akin_options *options) {
    run_table rows = {g_new0(size_t, t->routines.count + 1), NULL};
    for (size_t r = 0; r < t->routines.count; r++)
        rows.starts[r + 1] = rows.starts[r] + bags[r]->count;
    weighted *item = rows.items = g_new(weighted, rows.starts[t->routines.count] + 1);
    numbering ids = {0};
    for (size_t r = 0; r < t->routines.count; r++) {
        numbering_reserve(&ids, bags[r]->count);
        for (const feature *f = bags[r]->features; f < bags[r]->features + bags[r]->count; f++) {
            uint32_t hash = (uint32_t)mix(feature_key(*f), 0) | 1;
            *item++ = (weighted){numbering_take(&ids, &hash, &hash), times_of(*f)};
        }
    }
    g_free(ids.slots);
    return terms_from_rows(t, rows, ids.count, true, options);
}

void terms_clear(term_table *table) {
    g_free(table->rows.starts);
    g_free(table->rows.items);
    g_free(table->postings.starts);
    g_free(table->postings.items);
}
