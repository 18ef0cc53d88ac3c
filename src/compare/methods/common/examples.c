#include "compare/methods/common/examples.h"

#include "base/error.h"
#include "base/order.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum { HONEST_SAMPLE = 50000, ENOUGH_FOR_A_FAMILY = 10 };

typedef LIST(labelled_example) example_list;

typedef struct {
    const arena *arena;
    comparer *comparer;
    const example_table *table;
    const set_pair_list *labelled; /* The honest pairs of sets, and the copied. Both are sorted. */
    bool is_listed;
    uint64_t honest_limit; /* An honest pair is taken unless its draw is greater. */
    example_list *blocks;
} gathering;

static set_pair_list labelled_sets(const cohort *c, const akin_options *options, bool label) {
    set_pair_list pairs = {0};
    for (size_t i = 0; i < options->pair_count; i++) {
        akin_labelled_pair p = options->pairs[i];
        uint32_t a = c->set_of[p.a], b = c->set_of[p.b];
        if (p.label == label && cohort_can_compare(c, p.a, p.b) && cohort_may_pair(c, p.a, p.b))
            *list_push(&pairs) = (set_pair){MIN(a, b), MAX(a, b), 0};
    }
    list_sort(&pairs, set_pair_order);
    return pairs;
}

/* How often a pair is in a list. Pairs are asked for in order, and `next` keeps the place. */
static size_t times_listed(const set_pair_list *list, size_t *next, set_pair pair) {
    while (*next < list->count && set_pair_order(&list->at[*next], &pair) < 0) ++*next;
    size_t first = *next;
    while (*next < list->count && set_pair_order(&list->at[*next], &pair) == 0) ++*next;
    return *next - first;
}

static void gather_block(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const gathering *g = context;
    const cohort *c = g->arena->cohort;
    size_t first = index * BLOCK_ROWS, columns = g->arena->sets.count - first, next[2] = {0};
    size_t rows = MIN(columns, BLOCK_ROWS), width = detector_width(g->table->detector);
    matrix scores = compare_block(g->comparer, first, (int)rows);
    for (size_t r = 0; r < rows; r++) {
        for (size_t k = r; k < columns; k++) {
            set_pair p = {g->arena->sets.at[first + r], g->arena->sets.at[first + k], 0};
            if (pair_family(c, p.a, p.b) != g->arena->family) continue;
            size_t copied = times_listed(&g->labelled[true], &next[true], p);
            size_t all = g->is_listed ? copied + times_listed(&g->labelled[false], &next[false], p)
                                      : cohort_member_pairs(c, p.a, p.b);
            for (size_t n = 0; n < all; n++) {
                uint64_t draw = mix(mix(mix(mix(0, g->table->seed), p.a), p.b), n);
                if (n >= copied && draw > g->honest_limit) continue;
                labelled_example *e = list_push(&g->blocks[index]);
                *e = (labelled_example){p.a, p.b, mix(draw, 0), g->arena->family, n < copied, {0}};
                for (size_t i = 0; i < width; i++)
                    e->scores[i] = matrix_row(scores, i * rows + r)[k];
            }
        }
    }
    g_free(scores.at);
}

static void gather_arena(example_table *table, gathering g, const knowledge *known,
                         const akin_options *options) {
    double members = 0, sample = (double)MAX(HONEST_SAMPLE, 2 * g.labelled[true].count);
    for (size_t i = 0; i < g.arena->sets.count; i++)
        members += g.arena->cohort->sets[g.arena->sets.at[i]].member_count;
    double honest = g.is_listed ? (double)g.labelled[false].count : members * (members - 1) / 2;
    g.honest_limit = honest > sample ? (uint64_t)(sample / honest * 0x1p64) : UINT64_MAX;

    size_t count = (g.arena->sets.count + BLOCK_ROWS - 1) / BLOCK_ROWS;
    g.blocks = g_new0(example_list, count);
    g.comparer = comparer_new(table->detector->measures, g.arena, known, options);
    parallel_run(&(parallel_loop){"comparing", count, &g, .each = gather_block}, options);
    comparer_free(g.comparer);
    for (example_list *block = g.blocks; block < g.blocks + count; block++) {
        for (size_t i = 0; i < block->count; i++) *list_push(&table->examples) = block->at[i];
        g_free(block->at);
    }
    g_free(g.blocks);
}

static int by_draw(const void *a, const void *b) {
    uint64_t x = ((const labelled_example *)a)->draw, y = ((const labelled_example *)b)->draw;
    return ORDER(x, y);
}

example_table gather_examples(const cohort *c, const detector *d, const knowledge *known,
                              uint32_t seed, const akin_options *options) {
    example_table table = {d, seed, .jobs = options->jobs};
    set_pair_list labelled[] = {labelled_sets(c, options, false), labelled_sets(c, options, true)};
    for (int family = 0; family < (int)language_source_count; family++) {
        arena in = arena_for(c, family);
        gathering g = {&in, NULL, &table, labelled,
                       .is_listed = options->select == AKIN_SELECT_PAIRS};
        if (in.sets.count) gather_arena(&table, g, known, options);
        g_free(in.sets.at);
    }
    g_free(labelled[false].at);
    g_free(labelled[true].at);
    list_sort(&table.examples, by_draw);
    return table;
}

static bool is_unseen(uint32_t set, held_out h) {
    return h.folds && (fold_of(set, h.folds) == h.a || fold_of(set, h.folds) == h.b);
}

/* The examples of one family, or with NO_FAMILY of all, in a random order. */
static example_list choose(akin_lesson *sizes, const example_table *t, int family,
                           held_out unseen) {
    example_list chosen = {0};
    size_t counts[2] = {0}, taken[2] = {0};
    for (size_t i = 0; i < t->examples.count; i++) {
        const labelled_example *e = &t->examples.at[i];
        if (family != NO_FAMILY && e->family != family) continue;
        if (is_unseen(e->a, unseen) || is_unseen(e->b, unseen)) continue;
        *list_push(&chosen) = *e;
        counts[e->is_copied]++;
    }
    *sizes = (akin_lesson){counts[true], counts[false]};
    if (t->detector->takes_all_pairs || !counts[true] || !counts[false]) return chosen;

    size_t each = sizes->copied = sizes->honest = MIN(counts[true], counts[false]), kept = 0;
    for (labelled_example *e = chosen.at; kept < 2 * each; e++) {
        e->draw = mix(e->draw, 0);
        if (taken[e->is_copied]++ < each) chosen.at[kept++] = *e;
    }
    qsort(chosen.at, chosen.count = kept, sizeof *chosen.at, by_draw);
    return chosen;
}

static classifier learn_from(const example_list *chosen, const example_table *t,
                             size_t learned_by) {
    size_t width = detector_width(t->detector);
    g_autofree float *inputs = g_new(float, chosen->count *width);
    g_autofree bool *truths = g_new(bool, chosen->count);
    for (size_t i = 0; i < chosen->count; i++) {
        memcpy(inputs + i * width, chosen->at[i].scores, width * sizeof *inputs);
        truths[i] = chosen->at[i].is_copied;
    }
    cases data = {inputs, truths, NULL, chosen->count, width};
    return t->detector->learners[learned_by].learn(data, t->seed, t->jobs);
}

static bool is_all_of(const example_table *t, int family) {
    for (size_t i = 0; i < t->examples.count; i++)
        if (t->examples.at[i].family != family) return false;
    return true;
}

static bool has_class(const example_table *t, bool copied) {
    for (size_t i = 0; i < t->examples.count; i++)
        if (t->examples.at[i].is_copied == copied) return true;
    return false;
}

static akin_status refuse_one_class(const example_table *t, akin_lesson left, unsigned folds,
                                    akin_error *err) {
    if (has_class(t, true) && has_class(t, false))
        return fail(err, AKIN_EINVAL,
                    "with two of the %u folds held out, the labels are of one class only: no "
                    "%s pair is left to learn from; label more pairs, or give more --folds",
                    folds, left.copied ? "honest" : "copied");
    return fail(err, AKIN_EINVAL,
                "the labels are of one class only: no pair that can be compared is %s, and it "
                "takes both copied and honest ones",
                has_class(t, true) ? "honest" : "copied");
}

akin_status learn_model(detector_model *model, akin_lesson *used, const example_table *table,
                        size_t learned_by, held_out unseen, akin_error *err) {
    for (int family = NO_FAMILY; family < (int)language_source_count; family++) {
        bool general = family == NO_FAMILY;
        akin_lesson sizes;
        example_list chosen = choose(&sizes, table, family, unseen);
        size_t fewest = MIN(sizes.copied, sizes.honest);
        if (general ? fewest : fewest >= ENOUGH_FOR_A_FAMILY && !is_all_of(table, family)) {
            model_part *part = list_push(&model->parts);
            *part = (model_part){"", learned_by, learn_from(&chosen, table, learned_by)};
            if (!general) g_strlcpy(part->family, family_name(family), sizeof part->family);
        }
        g_free(chosen.at);
        if (general && used) *used = sizes;
        if (general && !fewest) return refuse_one_class(table, sizes, unseen.folds, err);
    }
    return AKIN_OK;
}
