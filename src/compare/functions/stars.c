/* Pairs are taken best first. Each joins the stars of its sides, if all of the smaller one is alike
 * to the centre of the larger. */
#include "compare/functions/stars.h"

#include "base/order.h"

/* The members of a star follow its centre in a chain. */
typedef struct {
    uint32_t centre, next;
    uint32_t last, count; /* Of a centre. */
    float score;
} member;

typedef struct {
    const star_rules *rules;
    member *members;
    LIST(float) scores;
    GHashTable *failed; /* Pairs of centres. */
} joiner;

static int best_first(const void *a, const void *b) {
    const set_pair *x = a, *y = b;
    return ORDER(y->score, x->score) ?: set_pair_order(a, b);
}

static int by_partner(const void *a, const void *b) {
    return ORDER(((const set_pair *)a)->a, ((const set_pair *)b)->a) ?: best_first(a, b);
}

static float score_of(const star_rules *r, uint32_t a, uint32_t b) {
    const set_pair *known = pair_among(r->pairs, a, b);
    return known ? known->score : r->score(r->context, MIN(a, b), MAX(a, b));
}

static void try_joining(joiner *j, uint32_t large, uint32_t small) {
    gint64 key = (gint64)large << 32 | small;
    if (g_hash_table_contains(j->failed, &key)) return;
    member *all = j->members;
    j->scores.count = 0;
    for (uint32_t i = 0, item = small; i < all[small].count; i++, item = all[item].next) {
        float score = *list_push(&j->scores) = score_of(j->rules, large, item);
        if (score >= j->rules->threshold) continue;
        g_hash_table_add(j->failed, g_memdup2(&key, sizeof key));
        return;
    }
    for (uint32_t i = 0, item = small; i < j->scores.count; i++, item = all[item].next) {
        all[item].centre = large;
        all[item].score = j->scores.at[i];
    }
    all[all[large].last].next = small;
    all[large].last = all[small].last;
    all[large].count += all[small].count;
}

static void list_stars(ray_list *out, const member *all, size_t count) {
    for (uint32_t centre = 0; centre < count; centre++) {
        if (all[centre].centre != centre || all[centre].count < 2) continue;
        for (uint32_t i = 0, item = centre; i < all[centre].count; i++, item = all[item].next)
            *list_push(out) = (ray){item, all[item].score, !i};
    }
}

/* Each becomes a pair of its partner and itself, with the best first among those of one partner. */
static void add_left_over(ray_list *out, member *all, set_pair_list *links) {
    size_t count = 0;
    for (size_t i = 0; i < links->count; i++) {
        set_pair link = links->at[i];
        uint32_t item = all[all[link.a].centre].count < 2 ? link.a : link.b;
        if (all[all[item].centre].count > 1) continue;
        all[item].count = 2;
        links->at[count++] = (set_pair){link.a + link.b - item, item, link.score};
    }
    links->count = count;
    list_sort(links, by_partner);
    for (const set_pair *p = links->at; p < links->at + count; p++) {
        if (p == links->at || p->a != p[-1].a) *list_push(out) = (ray){p->a, 1, true};
        *list_push(out) = (ray){p->b, p->score, false};
    }
}

void stars_form(ray_list *out, const star_rules *rules) {
    set_pair_list links = {0};
    for (size_t i = 0; i < rules->pairs->count; i++)
        if (rules->pairs->at[i].score >= rules->threshold) *list_push(&links) = rules->pairs->at[i];
    if (!links.count) return;
    list_sort(&links, best_first);

    g_autofree member *all = g_new(member, rules->count);
    g_autoptr(GHashTable) failed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    joiner j = {rules, all, .failed = failed};
    for (uint32_t i = 0; i < rules->count; i++) all[i] = (member){i, i, i, 1, 1};
    for (const set_pair *link = links.at; link < links.at + links.count; link++) {
        uint32_t a = all[link->a].centre, b = all[link->b].centre;
        bool b_is_larger = all[b].count > all[a].count;
        if (a != b) try_joining(&j, b_is_larger ? b : a, b_is_larger ? a : b);
    }
    list_stars(out, all, rules->count);
    add_left_over(out, all, &links);
    g_free(links.at);
    g_free(j.scores.at);
}
