/* Pairs are taken best first. Each joins the stars of its sides, if all of the smaller one is alike
 * to the centre of the larger. */
#include "functions/stars.h"

#include <stdlib.h>

typedef struct {
    const star_rules *rules;
    star *stars;        /* By centre. Empty while an item is alone, or once it joined another. */
    uint32_t *centres;  /* For each item. */
    GHashTable *failed; /* Pairs of centres. */
} joiner;

static int best_first(const void *a, const void *b) {
    const set_pair *x = a, *y = b;
    return x->score != y->score ? (x->score < y->score) - (x->score > y->score)
                                : set_pair_order(a, b);
}

static float score_of(const star_rules *r, uint32_t a, uint32_t b) {
    set_pair key = {MIN(a, b), MAX(a, b), 0};
    const set_pair *known =
        bsearch(&key, r->pairs->at, r->pairs->count, sizeof key, set_pair_order);
    return known ? known->score : r->score(r->context, key.a, key.b);
}

static star *star_at(const joiner *j, uint32_t centre) {
    star *s = &j->stars[centre];
    if (!s->count) *list_push(s) = (ray){centre, 1};
    return s;
}

static void try_joining(const joiner *j, uint32_t large, uint32_t small) {
    gint64 key = (gint64)large << 32 | small;
    if (g_hash_table_contains(j->failed, &key)) return;
    star *to = star_at(j, large), *from = star_at(j, small);
    size_t before = to->count;
    for (size_t i = 0; i < from->count; i++) {
        ray r = {from->at[i].item, score_of(j->rules, large, from->at[i].item)};
        *list_push(to) = r;
        if (r.score >= j->rules->threshold) continue;
        to->count = before;
        g_hash_table_add(j->failed, g_memdup2(&key, sizeof key));
        return;
    }
    for (size_t i = 0; i < from->count; i++) j->centres[from->at[i].item] = large;
    from->count = 0;
}

static bool is_alone(const joiner *j, uint32_t item) {
    return j->stars[j->centres[item]].count < 2;
}

/* Hands over the stars of two or more, and leaves each item alone again. */
static void take_stars(star_list *out, const joiner *j) {
    for (star *s = j->stars; s < j->stars + j->rules->count; s++) {
        if (s->count > 1) *list_push(out) = *s;
        if (s->count < 2) g_free(s->at);
        *s = (star){0};
    }
}

star_list stars_form(const star_rules *rules) {
    set_pair_list links = {0};
    for (size_t i = 0; i < rules->pairs->count; i++)
        if (rules->pairs->at[i].score >= rules->threshold) *list_push(&links) = rules->pairs->at[i];
    star_list formed = {0};
    if (!links.count) return formed;
    qsort(links.at, links.count, sizeof *links.at, best_first);

    g_autofree star *stars = g_new0(star, rules->count);
    g_autofree uint32_t *centres = g_new(uint32_t, rules->count);
    g_autoptr(GHashTable) failed = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    joiner j = {rules, stars, centres, failed};
    for (uint32_t i = 0; i < rules->count; i++) centres[i] = i;
    for (const set_pair *link = links.at; link < links.at + links.count; link++) {
        uint32_t a = centres[link->a], b = centres[link->b];
        bool b_is_larger = stars[b].count > MAX(stars[a].count, 1);
        if (a != b) try_joining(&j, b_is_larger ? b : a, b_is_larger ? a : b);
    }

    g_autofree bool *left_over = g_new(bool, rules->count);
    for (uint32_t i = 0; i < rules->count; i++) left_over[i] = is_alone(&j, i);
    take_stars(&formed, &j);
    for (const set_pair *link = links.at; link < links.at + links.count; link++) {
        uint32_t item = left_over[link->a] ? link->a : link->b, partner = link->a + link->b - item;
        if (!left_over[item]) continue;
        star *s = star_at(&j, partner);
        *list_push(s) = (ray){item, link->score};
        left_over[item] = false;
    }
    take_stars(&formed, &j);
    g_free(links.at);
    return formed;
}

void stars_free(star_list *stars) {
    for (size_t i = 0; i < stars->count; i++) g_free(stars->at[i].at);
    g_free(stars->at);
}
