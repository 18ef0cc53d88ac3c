/* Sources of one size are ordered by their first tokens, as many as there is room for, and then by
 * a hash of all. */
#include "compare/fragments/turns.h"

#include "base/label.h"
#include "base/order.h"
#include "base/radix.h"
#include "represent/source/errand.h"
#include "shards/sizes.h"

enum { TIED_BYTES = 4 << 20, TURNS_FACTOR = 48, LEAST_TOKENS = 16 /* That a source weighs. */ };

typedef struct {
    const uint32_t *labels;
    uint32_t length, source;
    uint64_t hash;
} tied_source;

static int by_tokens(const void *a, const void *b) {
    const tied_source *x = a, *y = b;
    return memcmp(x->labels, y->labels, x->length * sizeof *x->labels)
               ?: ORDER(x->hash, y->hash) ?: ORDER(x->source, y->source);
}

static void break_ties(uint32_t *turns, size_t count, const source_set *sources) {
    uint32_t size = source_at(sources, *turns)->count;
    uint32_t length = MIN(size, TIED_BYTES / sizeof(uint32_t) / count);
    g_autofree uint32_t *labels = g_new(uint32_t, count * length + 1);
    g_autofree tied_source *tied = g_new(tied_source, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *all = source_at(sources, turns[i])->labels;
        tied[i] = (tied_source){memcpy(labels + i * length, all, length * sizeof *all), length,
                                turns[i], length < size ? XXH3_64bits(all, size * sizeof *all) : 0};
    }
    qsort(tied, count, sizeof *tied, by_tokens);
    for (size_t i = 0; i < count; i++) turns[i] = tied[i].source;
}

/* Each of `sized` is a count of tokens, above a source. */
static void order_turns(void *sized, const errand *e) {
    const uint64_t *own = (const uint64_t *)sized + e->first;
    size_t count = e->end - e->first;
    uint32_t *turns = g_new(uint32_t, count);
    shard_summarise(e->out, turns, count * sizeof *turns);
    for (size_t i = 0, end; i < count; i = end) {
        for (end = i; end < count && own[end] >> 32 == own[i] >> 32; end++) turns[end] = own[end];
        if (end - i > 1) break_ties(turns + i, end - i, e->sources);
    }
}

bool turns_order(turn_order *out, const shelf *from) {
    size_t count = from->count;
    *out = (turn_order){.share = task_share(from->tokens + count * LEAST_TOKENS, TURNS_FACTOR)};
    g_autofree uint64_t *sized = g_new(uint64_t, 2 * count);
    for (size_t i = 0; i < count; i++) sized[i] = (uint64_t)from->cards[i].count << 32 | i;
    sort_by_top_bits(sized, sized + count, count, 32);
    task_starts sizes = {0};
    for (size_t i = 0, filled = out->share, since = filled; i < count; i++) {
        size_t weight = (sized[i] >> 32) + LEAST_TOKENS;
        cut_before(&out->tasks, i, weight, &filled, out->share);
        bool is_tied = i && sized[i] >> 32 == sized[i - 1] >> 32;
        cut_before(&sizes, i, weight, &since, is_tied ? SIZE_MAX : out->share);
    }
    *list_push(&out->tasks) = *list_push(&sizes) = count;
    errand_plan plan = {.context = sized, order_turns, &sizes, TIED_BYTES};
    bool is_done = errands_gather(&out->sources, &plan, from);
    g_free(sizes.at);
    return is_done;
}

void turns_clear(turn_order *t) {
    g_free(t->sources.at);
    g_free(t->tasks.at);
}
