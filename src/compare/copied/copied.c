/* The default answer to "was it copied?"; docs/methods.md describes it. */
#include "compare/copied/candidates.h"
#include "compare/copied/clusters.h"
#include "compare/copied/findings.h"
#include "compare/copied/levels.h"
#include "compare/copied/verdict.h"
#include "learn/logistic.h"
#include "shards/lists.h"

/* Of two flagged pairs, the one with more text in common comes first. Rarity has no part in that
 * share, so it may not add to the verdict: honest answers to a small task would be flagged. */
static const float VERBATIM_ODDS = 8;

/* Of the tables that outlast a task: levels, notes, clusters, chains and partners. Sorting the
 * links takes a copy of them. */
enum { BYTES_A_SET = 64, BYTES_A_LINK = 2 * sizeof(set_pair) };

/* Each block of a round has two parts. */
enum { LEADS, LINKS };

typedef struct {
    findings found;
    stage *rounds[2];
    uint32_t *clusters;
} trial;

typedef struct {
    size_t leads, links;
} round_size;

static void add_leads(shard *out, const cohort *c, lead *leads, size_t count) {
    set_pair_list links = {0};
    for (size_t i = 0; i < count; i++)
        if (is_link(c, leads[i].pair)) *list_push(&links) = leads[i].pair;
    shard_add(out, leads, count * sizeof *leads);
    shard_add(out, links.at, links.count * sizeof *links.at);
    shard_summarise(out, g_memdup2(&(round_size){count, links.count}, sizeof(round_size)),
                    sizeof(round_size));
}

static lead judge_pair(const findings *f, uint32_t a, uint32_t b, const pair_facts *facts) {
    pair_facts all = with_level(*facts, f->layout.cohort, f->levels, a, b);
    return judge_alone(a, b, &all, &fitted_weights);
}

static void judge_nearest(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const findings *f = &((const trial *)context)->found;
    g_auto(part_reader) reader = {0};
    size_t count;
    const find *finds = read_finds(&count, &reader, f, block);
    lead *leads = g_new(lead, count);
    for (size_t i = 0; i < count; i++)
        leads[i] = judge_pair(f, finds[i].a, finds[i].b, &finds[i].facts);
    add_leads(out, f->layout.cohort, leads, count);
}

typedef struct {
    const findings *found;
    set_pair_list pairs;
    lead *leads;
} hearing;

static void take_lead(void *context, size_t index, const pair_facts *facts) {
    hearing *h = context;
    h->leads[index] = judge_pair(h->found, h->pairs.at[index].a, h->pairs.at[index].b, facts);
}

static void judge_clusters(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const trial *t = context;
    const layout *l = &t->found.layout;
    g_auto(part_reader) reader = {0};
    shard_part first = stage_read(&reader, t->rounds[0], block, LEADS);
    const lead *known = first.at;
    size_t next = 0, count = first.size / sizeof *known;
    hearing h = {.found = &t->found};
    for (uint32_t a = l->starts.at[block]; a < l->starts.at[block + 1]; a++) {
        for (uint32_t b = t->clusters[a]; b != NO_SET; b = t->clusters[b]) {
            set_pair pair = {a, b, 0};
            while (next < count && set_pair_order(&known[next].pair, &pair) < 0) next++;
            bool is_known = next < count && !set_pair_order(&known[next].pair, &pair);
            if (!is_known && are_comparable(l->cohort, a, b)) *list_push(&h.pairs) = pair;
        }
    }
    h.leads = g_new(lead, h.pairs.count);
    measure_pairs(&t->found, block, &h.pairs, take_lead, &h);
    add_leads(out, l->cohort, h.leads, h.pairs.count);
    g_free(h.pairs.at);
}

static round_size size_of_round(const stage *round) {
    round_size sum = {0};
    for (size_t block = 0; block < stage_count(round); block++) {
        const round_size *own = stage_summary(round, block).at;
        sum = (round_size){sum.leads + own->leads, sum.links + own->links};
    }
    return sum;
}

/* Adds the round's links, and reserves the room for its scores. */
static bool take_round(set_pair_list *links, const stage *round, const akin_options *options) {
    if (!round) return false;
    round_size size = size_of_round(round);
    if (!work_reserve(options, size.leads * sizeof(set_pair) + size.links * BYTES_A_LINK))
        return false;
    list_reserve(links, links->count + size.links + 1);
    list_append_parts(links, round, LINKS);
    return true;
}

/* The odds span many powers of ten. Their fourth root keeps the scores apart at both ends. */
static set_pair score_of(const lead *l, const climate *class) {
    float log_odds = judge_in_class(l, class);
    return (set_pair){l->pair.a, l->pair.b,
                      logistic((log_odds + (log_odds > 0 ? VERBATIM_ODDS * l->verbatim : 0)) / 4)};
}

/* Merges the two rounds. */
static set_pair_list final_scores(const trial *t, const climate *class) {
    set_pair_list all = {0};
    list_reserve(&all, size_of_round(t->rounds[0]).leads + size_of_round(t->rounds[1]).leads);
    g_auto(part_reader) one = {0}, other = {0};
    for (size_t block = 0; block < stage_count(t->rounds[0]); block++) {
        shard_part first = stage_read(&one, t->rounds[0], block, LEADS);
        shard_part second = stage_read(&other, t->rounds[1], block, LEADS);
        const lead *x = first.at, *y = second.at;
        for (size_t i = 0, k = 0, m = first.size / sizeof *x, n = second.size / sizeof *y;
             i < m || k < n;) {
            bool is_first = k == n || (i < m && set_pair_order(&x[i].pair, &y[k].pair) < 0);
            all.at[all.count++] = score_of(is_first ? &x[i++] : &y[k++], class);
        }
    }
    return all;
}

static bool hold_rounds(trial *t, set_pair_list *links, const akin_options *options) {
    const layout *l = &t->found.layout;
    t->rounds[0] = for_each_block(l, "judging", t, judge_nearest, options);
    stage_spend(g_steal_pointer(&t->found.measured));
    if (!take_round(links, t->rounds[0], options)) return false;
    t->clusters = find_clusters(links, l->cohort->set_count, options->exhaustive);
    t->rounds[1] = for_each_block(l, "scoring groups", t, judge_clusters, options);
    return take_round(links, t->rounds[1], options);
}

static set_pair_list score(G_GNUC_UNUSED const void *context, cohort *c,
                           const set_pair_list *wanted, const akin_options *options) {
    trial t = {0};
    set_pair_list links = {0}, scored = {0};
    bool is_held = work_reserve(options, c->set_count * BYTES_A_SET) &&
                   gather_findings(&t.found, c, wanted, options) &&
                   hold_rounds(&t, &links, options);
    findings_clear(&t.found);
    climate *class = is_held ? climate_new(&links, c, &fitted_weights) : NULL;
    g_free(links.at);
    if (class) scored = final_scores(&t, class);
    climate_free(class);
    stage_free(t.rounds[0]);
    stage_free(t.rounds[1]);
    g_free(t.clusters);
    return scored;
}

const method copied_method = {
    .about = {"default", "Was it copied? Rare shared logic and text, against the class's level.",
              .question = AKIN_WAS_IT_COPIED},
    .threshold = 0.5,
    /* With fewer tokens of their own, honest solutions to one task are often the same program. */
    .rules = {features_of, .least_tokens = 50, .size_of = features_size},
    .score = score,
};
