/* Joins flagged pairs into groups, by union-find over the sets. */
#include "base/forest.h"
#include "base/order.h"
#include "decide/check/result.h"

typedef struct {
    uint32_t size;  /* At a root: its submissions, if any pair of them is flagged. */
    uint32_t *next; /* At a root: where its next member goes. */
    float score;    /* At a root: its best flagged pair, or -1. */
} piece;

static void join(piece *pieces, uint32_t *parents, set_pair pair) {
    uint32_t a = forest_root(parents, pair.a), b = forest_root(parents, pair.b);
    pieces[a].score = MAX(MAX(pieces[a].score, pieces[b].score), pair.score);
    if (a != b) pieces[a].size += pieces[b].size;
    parents[b] = a;
}

static int best_first(const void *a, const void *b) {
    const akin_group *x = a, *y = b;
    int order = ORDER(y->score, x->score) ?: ORDER(y->member_count, x->member_count);
    return order ?: ORDER(x->members[0], y->members[0]);
}

void find_groups(akin_result *r) {
    const cohort *c = &r->cohort;
    g_autofree uint32_t *parents = forest_new(c->set_count);
    g_autofree piece *pieces = g_new(piece, c->set_count);
    for (uint32_t s = 0; s < c->set_count; s++) {
        bool flagged = is_flagged(r, s, s, 1) && cohort_may_pair_sets(c, s, s);
        pieces[s] = (piece){c->sets[s].member_count, NULL, flagged ? 1 : -1};
    }
    for (size_t i = 0; i < r->scored.count; i++) {
        set_pair pair = r->scored.at[i];
        if (is_flagged(r, pair.a, pair.b, pair.score) && cohort_may_pair_sets(c, pair.a, pair.b))
            join(pieces, parents, pair);
    }
    uint32_t *unused = r->group_members = g_new(uint32_t, c->count);
    for (uint32_t i = 0; i < c->count; i++) {
        piece *root = c->set_of[i] == NO_SET ? NULL : &pieces[forest_root(parents, c->set_of[i])];
        if (!root || root->score < 0) continue;
        if (!root->next) {
            *list_push(&r->groups) = (akin_group){unused, root->size, root->score};
            root->next = unused;
            unused += root->size;
        }
        *root->next++ = i;
    }
    list_sort(&r->groups, best_first);
}
