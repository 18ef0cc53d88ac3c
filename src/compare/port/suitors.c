/* No routine is compared with all others. It looks up its rarest terms, until it has seen a fixed
 * number of postings, and only those that share most with it are weighed in full. So a routine
 * that has nothing rare, in its code or in its names, is found by its neighbours or not at all. */
#include "compare/port/suitors.h"

#include "base/order.h"
#include "base/parallel.h"
#include "compare/meaning/dots.h"

#include <math.h>
#include <string.h>

enum { POSTINGS_SEEN = 1500, LOOKED_UP = 12, REACH = 3, FEW_STEPS = 8 };

/* How much each kind of evidence counts. Each runs from 0 to 1. */
static const float LOGIC = 1, MEANING = 0.3F, WORDS = 0.5F, SIZE = 0.3F;
static const float USES = 1, OWN_NAME = 0.25F, CLASS = 0.3F, FILE_NAME = 0.2F, ORDER = 0.3F;
static const float SPELLED_ALIKE = 1.5F; /* An equal name says more than one that was learned. */

typedef struct {
    suitors *lists;
    const trees *trees;
    const views *views;
    const pairing *so_far;
    bool is_first;
} search;

/* A name of the other side, as a rendering of one of the routine's. */
typedef struct {
    uint32_t own;
    float weight, votes, firmness;
} rendered;

/* What a thread knows of the routine at hand. The arrays are all zeros between routines. */
typedef struct {
    const search *search;
    uint32_t index;
    float *logic, *words; /* By term. */
    rendered *names;      /* By name. */
    float *shares;        /* By routine. */
    LIST(uint32_t) touched;
    LIST(suitor) found;
} seeker;

static void *new_seeker(void *context) {
    const search *s = context;
    seeker *made = g_new0(seeker, 1);
    *made = (seeker){.search = s,
                     .logic = g_new0(float, s->views->logic.term_count + 1),
                     .words = g_new0(float, s->views->words.term_count + 1),
                     .names = g_new0(rendered, s->trees->names.count + 1),
                     .shares = g_new0(float, s->trees->routines.count)};
    return made;
}

static void free_seeker(void *scratch) {
    seeker *k = scratch;
    g_free(k->logic);
    g_free(k->words);
    g_free(k->names);
    g_free(k->shares);
    g_free(k->touched.at);
    g_free(k->found.at);
    g_free(k);
}

static void spread(float *by_term, const term_table *table, uint32_t index, float factor) {
    for (weighted_run row = run_at(&table->rows, index); row.at < row.end; row.at++)
        by_term[row.at->id] = factor * row.at->weight;
}

static float cosine(const float *by_term, const term_table *table, uint32_t other) {
    float sum = 0;
    for (weighted_run row = run_at(&table->rows, other); row.at < row.end; row.at++)
        sum += by_term[row.at->id] * row.at->weight;
    return sum;
}

static void spread_names(seeker *k, bool clears) {
    const glossary *g = &k->search->so_far->glossary;
    for (weighted_run row = run_at(&k->search->views->names.rows, k->index); row.at < row.end;
         row.at++) {
        const weighted *r = g->entries[row.at->id].renderings, *end = r + MOST_RENDERINGS;
        for (; r < end && r->weight > 0; r++) {
            float firm = clears ? 0 : firmness(g, row.at->id, *r, NULL);
            if (clears || firm > k->names[r->id].firmness)
                k->names[r->id] = (rendered){row.at->id, row.at->weight, r->weight, firm};
        }
    }
}

/* Weighing */

static float overlap(const bag *a, const bag *b) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t j = 0; j < b->count; j++) shared += a->features[i] == b->features[j];
    return shared ? (float)(shared * shared) / (float)(a->count * b->count) : 0;
}

static float title_likeness(const trees *t, const routine *a, const routine *b, title_kind kind) {
    if (t->names.at[a->titles[kind]].spelling == t->names.at[b->titles[kind]].spelling) return 1;
    return overlap(a->title_words[kind], b->title_words[kind]);
}

static float content_of(const seeker *k, uint32_t other) {
    const search *s = k->search;
    const routine *a = &s->trees->routines.at[k->index], *b = &s->trees->routines.at[other];
    int32_t dot;
    const int8_t *row = b->meaning->bytes;
    dot_kernel_at(0)(&dot, a->meaning->bytes, &row, 1, VECTOR_WIDTH);
    float a_size = (float)a->steps.count + 4, b_size = (float)b->steps.count + 4;
    /* Two short routines are easily alike. */
    float telling = MIN(a_size, b_size) / (MIN(a_size, b_size) + FEW_STEPS);
    return telling * (LOGIC * cosine(k->logic, &s->views->logic, other) +
                      MEANING * (float)dot * (a->meaning->scale * b->meaning->scale)) +
           WORDS * cosine(k->words, &s->views->words, other) +
           SIZE * (MIN(a_size, b_size) / MAX(a_size, b_size) - 1);
}

static bool share_a_file(const trees *t, uint32_t x, uint32_t y) {
    return x < t->routines.count && t->routines.at[x].source == t->routines.at[y].source;
}

/* From 0 to 1: whether the pairs just before and just after them have the two between them. */
static float order_of(const search *s, uint32_t a, uint32_t b) {
    float sum = 0;
    for (int way = -1; way <= 1; way += 2) {
        float best = 0;
        for (int d = 1; d <= REACH && share_a_file(s->trees, a + way * d, a); d++) {
            uint32_t partner = s->so_far->partners[a + way * d];
            int e = way * (int)(partner - b);
            if (share_a_file(s->trees, partner, b) && e >= 1 && e <= REACH)
                best = MAX(best, s->so_far->scores[partner] / (float)(d + e - 1));
        }
        sum += best / 2;
    }
    return sum;
}

static float context_of(const seeker *k, uint32_t other) {
    const search *s = k->search;
    const glossary *g = &s->so_far->glossary;
    const routine *a = &s->trees->routines.at[k->index], *b = &s->trees->routines.at[other];
    const testimony *own = s->so_far->partners[k->index] == other
                               ? &s->so_far->testimonies[MIN(k->index, other)]
                               : NULL;
    float uses = 0, titles[TITLE_COUNT];
    for (weighted_run row = run_at(&s->views->names.rows, other); row.at < row.end; row.at++) {
        const rendered *r = &k->names[row.at->id];
        if (r->firmness == 0) continue;
        uses += r->weight * row.at->weight *
                (own ? firmness(g, r->own, (weighted){row.at->id, r->votes}, own) : r->firmness);
    }
    for (int i = 0; i < TITLE_COUNT; i++) {
        float learned = firmness_between(g, a->titles[i], b->titles[i], own);
        float spelled = title_likeness(s->trees, a, b, i);
        titles[i] = i == TITLE_OWN ? MAX(SPELLED_ALIKE * spelled, learned) : MAX(spelled, learned);
    }
    uint32_t bearers = MIN(s->trees->names.at[a->titles[TITLE_OWN]].bearers,
                           s->trees->names.at[b->titles[TITLE_OWN]].bearers);
    return USES * MIN(uses, 1) + OWN_NAME * titles[TITLE_OWN] * (1 + 1 / (float)bearers) +
           CLASS * titles[TITLE_CLASS] + FILE_NAME * titles[TITLE_FILE] +
           ORDER * order_of(s, k->index, other);
}

/* Looking up */

static void propose(seeker *k, uint32_t other) {
    const routine *routines = k->search->trees->routines.at;
    if (routines[other].about.is_test != routines[k->index].about.is_test) return;
    for (size_t i = 0; i < k->found.count; i++)
        if (k->found.at[i].other == other) return;
    *list_push(&k->found) = (suitor){other, content_of(k, other), 0};
}

static void look_up(seeker *k, const term_table *table, weighted term, size_t *budget) {
    weighted_run posted = postings_of(table, term.id, !side_of(k->search->trees, k->index));
    if ((size_t)(posted.end - posted.at) > *budget) return;
    *budget -= posted.end - posted.at;
    for (; posted.at < posted.end && term.weight > 0; posted.at++) {
        if (k->shares[posted.at->id] == 0) *list_push(&k->touched) = posted.at->id;
        k->shares[posted.at->id] += term.weight * posted.at->weight;
    }
}

static void propose_the_best(seeker *k) {
    weighted best[LOOKED_UP] = {0};
    for (size_t i = 0; i < k->touched.count; i++) {
        uint32_t other = k->touched.at[i];
        keep_heaviest(best, LOOKED_UP, (weighted){other, k->shares[other]});
        k->shares[other] = 0;
    }
    k->touched.count = 0;
    for (size_t i = 0; i < LOOKED_UP && best[i].weight > 0; i++) propose(k, best[i].id);
}

static void propose_by_terms(seeker *k, const term_table *table) {
    size_t budget = POSTINGS_SEEN;
    for (weighted_run row = run_at(&table->rows, k->index); row.at < row.end; row.at++)
        look_up(k, table, *row.at, &budget);
    propose_the_best(k);
}

static void propose_by_names(seeker *k) {
    const term_table *table = &k->search->views->names;
    const glossary *g = &k->search->so_far->glossary;
    size_t budget = POSTINGS_SEEN;
    for (weighted_run row = run_at(&table->rows, k->index); row.at < row.end; row.at++) {
        const weighted *r = g->entries[row.at->id].renderings, *end = r + MOST_RENDERINGS;
        for (; r < end && r->weight > 0; r++)
            look_up(k, table, (weighted){r->id, row.at->weight * k->names[r->id].firmness},
                    &budget);
    }
    propose_the_best(k);
}

static void propose_by_order(seeker *k) {
    const search *s = k->search;
    for (int way = -1; way <= 1; way += 2) {
        if (!share_a_file(s->trees, k->index + way, k->index)) continue;
        uint32_t partner = s->so_far->partners[k->index + way];
        if (partner != NONE && share_a_file(s->trees, partner - way, partner))
            propose(k, partner - way);
    }
}

static int by_evidence(const void *a, const void *b) {
    const suitor *x = a, *y = b;
    return ORDER(y->evidence, x->evidence) ?: ORDER(x->other, y->other);
}

static void seek(void *context, void *scratch, size_t index) {
    const search *s = context;
    seeker *k = scratch;
    suitors *list = &s->lists[index];
    k->index = index;
    spread(k->logic, &s->views->logic, index, 1);
    spread(k->words, &s->views->words, index, 1);
    spread_names(k, false);
    k->found.count = 0;
    for (uint32_t i = 0; i < list->count; i++) *list_push(&k->found) = list->at[i];
    if (s->is_first) {
        propose_by_terms(k, &s->views->logic);
        propose_by_terms(k, &s->views->words);
    } else {
        propose_by_names(k);
        propose_by_order(k);
    }
    for (size_t i = 0; i < k->found.count; i++)
        k->found.at[i].evidence = k->found.at[i].content + context_of(k, k->found.at[i].other);
    list_sort(&k->found, by_evidence);
    list->count = MIN(k->found.count, MOST_SUITORS);
    for (uint32_t i = 0; i < list->count; i++) list->at[i] = k->found.at[i];
    spread(k->logic, &s->views->logic, index, 0);
    spread(k->words, &s->views->words, index, 0);
    spread_names(k, true);
}

void find_suitors(suitors *lists, const views *v, const pairing *so_far, bool is_first,
                  const akin_options *options) {
    search s = {lists, so_far->glossary.trees, v, so_far, is_first};
    parallel_loop loop = {"pairing", s.trees->routines.count, &s, seek, new_seeker, free_seeker};
    parallel_run(&loop, options);
}
