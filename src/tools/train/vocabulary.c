#include "tools/train/vocabulary.h"

#include "base/order.h"
#include "base/parallel.h"

/* With fewer groups, a row would only learn its groups by heart. */
enum { LEAST_GROUPS = 6 };
enum { SHARD_BITS = 3, SHARD_COUNT = 1 << SHARD_BITS };

typedef struct {
    const corpus *corpus;
    vocabulary shards[SHARD_COUNT];
} census;

static void count_bag(vocabulary *seen, GHashTable *places, size_t shard, const bag *b, entry one) {
    for (uint32_t i = 0; i < b->count; i++) {
        feature key = feature_key(b->features[i]);
        if (key >> (32 - SHARD_BITS) != shard) continue;
        size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(places, GUINT_TO_POINTER(key)));
        if (!place) {
            *list_push(seen) = (entry){.key = key};
            place = seen->count;
            g_hash_table_insert(places, GUINT_TO_POINTER(key), GSIZE_TO_POINTER(place));
        }
        entry *e = &seen->at[place - 1];
        e->chance += one.chance;
        e->groups += e->last_group != one.last_group;
        e->last_group = one.last_group;
    }
}

static void count_shard(void *context, G_GNUC_UNUSED void *scratch, size_t shard) {
    census *job = context;
    const corpus *c = job->corpus;
    double shares = 0;
    for (size_t i = 0; i < c->count; i++) shares += c->at[i].share;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    vocabulary seen = {0};
    entry one = {0};
    for (const source *s = c->at; s < c->at + c->count; s++) {
        for (const example_group *g = s->taught.at; g < s->taught.at + s->taught.count; g++) {
            one.last_group++;
            one.chance = (float)(s->share / shares / (double)s->taught.count / g->count);
            for (uint32_t i = 0; i < g->count; i++)
                count_bag(&seen, places, shard, s->examples.at[g->first + i].bag, one);
        }
    }
    for (size_t i = 0; i < seen.count; i++)
        if (seen.at[i].groups >= LEAST_GROUPS) *list_push(&job->shards[shard]) = seen.at[i];
    g_free(seen.at);
}

static int by_key(const void *a, const void *b) {
    feature x = ((const entry *)a)->key, y = ((const entry *)b)->key;
    return ORDER(x, y);
}

static int likeliest_first(const void *a, const void *b) {
    const entry *x = a, *y = b;
    return ORDER(y->chance, x->chance) ?: by_key(a, b);
}

vocabulary choose_vocabulary(const corpus *c, size_t most, const akin_options *options) {
    census job = {.corpus = c};
    parallel_run(&(parallel_loop){"counting", SHARD_COUNT, &job, .each = count_shard}, options);
    vocabulary all = {0};
    list_reserve(&all, 1);
    for (vocabulary *shard = job.shards; shard < job.shards + SHARD_COUNT; shard++) {
        for (size_t i = 0; i < shard->count; i++) *list_push(&all) = shard->at[i];
        g_free(shard->at);
    }
    list_sort(&all, likeliest_first);
    all.count = MIN(all.count, most);
    list_sort(&all, by_key);
    return all;
}
