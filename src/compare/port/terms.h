/* Routines as weighted sets of terms, with the way back from a term to the routines that have it.
 */
#pragma once
#include "compare/port/trees.h"

typedef struct {
    uint32_t id; /* In a row, of a term; in a posting, of a routine. */
    float weight;
} weighted;

/* Offers `item` to a list of the `count` heaviest so far, which is in falling order. */
static inline void keep_heaviest(weighted *list, size_t count, weighted item) {
    size_t i = count - 1;
    if (item.weight <= list[i].weight) return;
    for (; i && item.weight > list[i - 1].weight; i--) list[i] = list[i - 1];
    list[i] = item;
}

typedef struct {
    const weighted *at, *end;
} weighted_run;

/* Runs that lie one after another. */
typedef struct {
    size_t *starts;
    weighted *items;
} run_table;

static inline weighted_run run_at(const run_table *t, size_t index) {
    return (weighted_run){t->items + t->starts[index], t->items + t->starts[index + 1]};
}

typedef struct {
    uint32_t term_count;
    run_table rows;     /* By routine. Each has length 1 at most, and its rarest term first. */
    run_table postings; /* By twice the term, plus the side. */
} term_table;

/* Takes `rows`, whose weights say how often a routine has a term, and weighs them by rarity. If
 * `is_shared`, a term counts as far as both sides use it alike. */
term_table terms_from_rows(const trees *t, run_table rows, uint32_t term_count, bool is_shared,
                           const akin_options *options);
/* The same for one bag a routine. */
term_table terms_from_bags(const trees *t, bag *const *bags, const akin_options *options);
void terms_clear(term_table *table);

static inline weighted_run postings_of(const term_table *table, uint32_t term, bool side) {
    return run_at(&table->postings, 2 * (size_t)term + side);
}
