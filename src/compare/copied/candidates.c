#include "compare/copied/candidates.h"

#include "compare/copied/ballots.h"
#include "shards/lists.h"

typedef struct {
    const layout *layout;
    const stage *weighed;
    const profile_note *notes;
} election;

/* A table by set, which is all 0 between two sets, and the sets that have any votes. */
typedef struct {
    uint32_t *votes, *voted;
} urn;

static void *begin_urn(void *context) {
    size_t count = ((const election *)context)->layout->cohort->set_count;
    urn made = {g_new0(uint32_t, count), g_new(uint32_t, count + 1)};
    return g_memdup2(&made, sizeof made);
}

static void end_urn(void *scratch) {
    urn *u = scratch;
    g_free(u->votes);
    g_free(u->voted);
    g_free(u);
}

static bool ranks_above(set_pair x, set_pair y) {
    return x.score > y.score || (x.score == y.score && x.b < y.b);
}

/* Of another student's attempts, only the closest is kept. */
static void offer(set_pair best[NEIGHBOURS], set_pair pair, const cohort *c) {
    int i = c->has_exempt ? 0 : NEIGHBOURS - 1;
    while (i < NEIGHBOURS - 1 && c->sets[best[i].b].party != c->sets[pair.b].party) i++;
    if (!ranks_above(pair, best[i]) || !cohort_may_pair_sets(c, pair.a, pair.b)) return;
    for (; i && ranks_above(pair, best[i - 1]); i--) best[i] = best[i - 1];
    best[i] = pair;
}

/* Those of `best` that are not used have a == b. */
static void choose_neighbours(set_pair best[NEIGHBOURS], const election *e, const urn *u,
                              uint32_t set, const ballot_list *ballots) {
    size_t voted_count = 0;
    for (size_t i = 0; i < ballots->count;) {
        ballot_word head = ballots->at[i++];
        for (size_t end = i + head.count; i < end; i++) {
            uint32_t other = u->voted[voted_count] = ballots->at[i].set;
            voted_count += !u->votes[other];
            u->votes[other] += head.weight;
        }
    }
    for (int i = 0; i < NEIGHBOURS; i++) best[i] = (set_pair){set, set, 0};
    while (voted_count) {
        uint32_t other = u->voted[--voted_count];
        set_pair pair = {set, other, (float)u->votes[other] * e->notes[other].scale};
        u->votes[other] = 0;
        if (ranks_above(pair, best[NEIGHBOURS - 1])) offer(best, pair, e->layout->cohort);
    }
}

/* A list for each set of the block. */
static ballot_list *gather_ballots(const election *e, size_t block) {
    const layout *l = e->layout;
    ballot_list *by_place = g_new0(ballot_list, block_size(l, block));
    g_auto(part_reader) reader = {0};
    for (size_t bucket = 0; bucket < l->bucket_count; bucket++) {
        if (!is_voter(view_of_bucket(l, bucket))) continue;
        shard_part bytes = read_ballots(&reader, e->weighed, block, bucket);
        const ballot_word *words = bytes.at;
        for (size_t i = 0; i < bytes.size / sizeof *words; i += 1 + words[i].count)
            list_append(&by_place[words[i].place], words + i, 1 + (size_t)words[i].count);
    }
    return by_place;
}

/* Its parts are the pairs that it chose, by the block of their lesser set. */
static void elect_in_block(void *context, void *scratch, size_t block, shard *out) {
    const election *e = context;
    const layout *l = e->layout;
    g_autofree ballot_list *ballots = gather_ballots(e, block);
    g_autofree set_pair_list *chosen = g_new0(set_pair_list, l->block_count);
    for (uint32_t place = 0; place < block_size(l, block); place++) {
        set_pair best[NEIGHBOURS];
        choose_neighbours(best, e, scratch, l->starts.at[block] + place, &ballots[place]);
        g_free(ballots[place].at);
        for (const set_pair *p = best; p < best + NEIGHBOURS; p++) {
            set_pair_list *list = &chosen[block_of(l, MIN(p->a, p->b))];
            if (p->a != p->b) *list_push(list) = *p;
        }
    }
    for (const set_pair_list *list = chosen; list < chosen + l->block_count; list++)
        shard_add(out, list->at, list->count * sizeof *list->at);
}

stage *elect_neighbours(const layout *l, const stage *weighed, const profile_note *notes,
                        const akin_options *options) {
    size_t count = l->cohort->set_count;
    election e = {l, weighed, notes};
    return stage_run(&(stage_plan){"searching", count > SMALL_COLLECTION ? l->block_count : 0, &e,
                                   elect_in_block, begin_urn, end_urn,
                                   .task_bytes = l->task_bytes + count * sizeof(uint32_t)},
                     options);
}

bool are_comparable(const cohort *c, uint32_t a, uint32_t b) {
    return (c->sets[a].family == c->sets[b].family ||
            share_a_family(cohort_program(c, a), cohort_program(c, b))) &&
           (!c->has_exempt || cohort_may_pair_sets(c, a, b));
}

set_pair_list candidates_in(const layout *l, size_t block, const stage *elected,
                            const set_pair_list *wanted) {
    const cohort *c = l->cohort;
    uint32_t first = l->starts.at[block], end = l->starts.at[block + 1];
    set_pair_list pairs = {0};
    for (uint32_t a = first; c->set_count <= SMALL_COLLECTION && a < end; a++)
        for (uint32_t b = a + 1; b < c->set_count; b++) *list_push(&pairs) = (set_pair){a, b, 0};
    list_append_parts(&pairs, elected, block);
    for (size_t i = 0; i < wanted->count; i++)
        if (wanted->at[i].a >= first && wanted->at[i].a < end) *list_push(&pairs) = wanted->at[i];
    set_pairs_tidy(&pairs);
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++)
        if (are_comparable(c, pairs.at[i].a, pairs.at[i].b)) pairs.at[kept++] = pairs.at[i];
    pairs.count = kept;
    return pairs;
}
