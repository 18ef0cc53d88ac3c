#include "compare/methods/common/sweep.h"

#include "base/parallel.h"
#include "represent/cohort/ranking.h"

#include <string.h>

/* The least score that can be among the best is raised after each wave of blocks. */
enum { WAVE_BLOCKS = 32, FIRST_WAVE_BLOCKS = 4 };

/* Reports set the flagged pairs beside the best of the others. */
enum { BEST_FOR_EACH_SET = 10 };

int pair_family(const cohort *c, uint32_t a, uint32_t b) {
    const program *x = cohort_program(c, a), *y = cohort_program(c, b);
    if (x->families[0] == y->families[0]) return x->families[0];
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < x->family_count; i++)
        for (size_t k = 0; k < y->family_count; k++)
            if (x->families[i] == y->families[k]) best = MIN(best, (i + k) << 8 | x->families[i]);
    return best == SIZE_MAX ? NO_FAMILY : (uint8_t)best;
}

static bool holds_pair(const arena *in, uint32_t a, uint32_t b) {
    int family = pair_family(in->cohort, a, b);
    return in->family == NO_FAMILY ? family != NO_FAMILY : family == in->family;
}

arena arena_for(const cohort *c, int family) {
    arena made = {.cohort = c, .family = family};
    for (uint32_t s = 0; s < c->set_count; s++) {
        const program *p = cohort_program(c, s);
        if (family == NO_FAMILY || memchr(p->families, family, p->family_count))
            *list_push(&made.sets) = s;
    }
    for (size_t i = 0; i < made.sets.count; i++)
        for (size_t k = i; k < made.sets.count; k++)
            if (holds_pair(&made, made.sets.at[i], made.sets.at[k])) return made;
    made.sets.count = 0;
    return made;
}

typedef struct {
    const harvest *harvest;
    const block_scorer *scorer;
    size_t first;
    set_pair_list kept[WAVE_BLOCKS];
} wave;

static size_t band_of(float score) { return (size_t)(score * SCORE_BANDS); }

/* `next` is the first wanted pair that is not yet passed. */
static bool is_needed(const harvest *h, const cohort *c, set_pair pair, size_t *next) {
    const akin_options *o = h->options;
    if (o->select == AKIN_SELECT_ALL || band_of(pair.score) >= h->lowest_band) return true;
    for (int order; *next < h->wanted->count; ++*next) {
        if (!(order = set_pair_order(&h->wanted->at[*next], &pair))) return true;
        if (order > 0) break;
    }
    return o->has_threshold ? pair.score >= (float)o->threshold : h->flags(h->context, c, pair);
}

static void sweep_block(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    wave *w = context;
    const arena *in = w->scorer->arena;
    const cohort *c = in->cohort;
    size_t first = w->first + index * BLOCK_ROWS, columns = in->sets.count - first, next = 0;
    matrix scores = matrix_new(MIN(columns, BLOCK_ROWS), columns);
    w->scorer->score(w->scorer->context, scores, first);
    const uint32_t *sets = in->sets.at + first;
    set_pair_list kept = {0};
    for (int r = 0; r < scores.rows; r++) {
        for (size_t k = r + 1; k < columns; k++) {
            set_pair pair = {sets[r], sets[k], as_printed(matrix_row(scores, r)[k])};
            if (holds_pair(in, pair.a, pair.b) && is_needed(w->harvest, c, pair, &next) &&
                (!c->has_exempt || cohort_may_pair_sets(c, pair.a, pair.b)))
                *list_push(&kept) = pair;
        }
    }
    w->kept[index] = kept;
    g_free(scores.at);
}

static void raise_lowest_band(harvest *h, const cohort *c) {
    size_t top = h->options->select == AKIN_SELECT_TOP ? h->options->top : 0;
    size_t above = 0, band = SCORE_BANDS;
    while (band && above < MAX(top, BEST_FOR_EACH_SET * c->set_count)) above += h->in_band[--band];
    h->lowest_band = band;
}

void sweep(harvest *h, const block_scorer *scorer) {
    const akin_options *o = h->options;
    size_t count = scorer->arena->sets.count, before = h->kept.count;
    for (size_t first = 0, most = FIRST_WAVE_BLOCKS; first < count;
         most = MIN(2 * most, WAVE_BLOCKS)) {
        size_t blocks = MIN((count - first + BLOCK_ROWS - 1) / BLOCK_ROWS, most);
        wave w = {.harvest = h, .scorer = scorer, .first = first};
        parallel_run(&(parallel_loop){.count = blocks, .context = &w, .each = sweep_block}, o);
        for (set_pair_list *block = w.kept; block < w.kept + blocks; block++) {
            for (size_t i = 0; i < block->count; i++) {
                *list_push(&h->kept) = block->at[i];
                h->in_band[band_of(block->at[i].score)]++;
            }
            g_free(block->at);
        }
        raise_lowest_band(h, scorer->arena->cohort);
        first = MIN(first + blocks * BLOCK_ROWS, count);
        if (o->progress) o->progress("comparing", first, count, o->progress_context);
    }
    if (before && h->kept.count > before) set_pairs_tidy(&h->kept);
}
