#include "tools/train/batch.h"

/* The share of a program's features that a lesson sees. A description loses half as many. */
static const float KEPT_IN_LESSONS = 0.7F;

/* Partners in two languages teach more, so it tries a few times for those. */
static void draw_pair(glimpse *out, const source *s, example_group g, GRand *random, float kept) {
    const example *all = &s->examples.at[g.first];
    uint32_t a = below(random, g.count), b = a;
    for (int tries = 0; tries < 3 && g.count > 1 && all[a].language == all[b].language; tries++)
        b = (a + 1 + below(random, g.count - 1)) % g.count;
    out[0] = (glimpse){all[a].bag, g_rand_int(random), 0, all[a].language ? kept : (1 + kept) / 2};
    out[1] = (glimpse){all[b].bag, g_rand_int(random), 0, all[b].language ? kept : (1 + kept) / 2};
    if (a != b) return;
    /* An example with no partner is split in two. */
    out[0].to = out[1].from = 0.5F;
    out[1].to = 1;
    out[1].seed = out[0].seed;
}

static void draw(batch *out, const source *s, const group_list *groups, GRand *random, float kept) {
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);
    out->count = 0;
    /* Floyd's way to draw without repeats. */
    for (size_t last = groups->count - MIN(BATCH_PAIRS, groups->count); last < groups->count;
         last++) {
        example_group *g = &groups->at[below(random, last + 1)];
        if (g_hash_table_contains(drawn, g)) g = &groups->at[last];
        g_hash_table_add(drawn, g);
        draw_pair(&out->glimpses[out->count], s, *g, random, kept);
        out->count += 2;
    }
}

const source *draw_source(const corpus *c, GRand *random) {
    double lot = 0;
    for (size_t i = 0; i < c->count; i++) lot += c->at[i].share;
    lot *= g_rand_double(random);
    const source *s = c->at;
    for (; s + 1 < c->at + c->count && lot >= s->share; s++) lot -= s->share;
    return s;
}

void draw_lesson(batch *out, const corpus *c, uint64_t seed) {
    g_autoptr(GRand) random = random_from(seed);
    const source *s = draw_source(c, random);
    draw(out, s, &s->taught, random, KEPT_IN_LESSONS);
}

void draw_test(batch *out, const source *s, uint64_t seed) {
    g_autoptr(GRand) random = random_from(seed);
    draw(out, s, &s->held_out, random, 1);
}
