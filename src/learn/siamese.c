/* The head is a dense layer over the two codes' differences and products, and one output. Items
 * pass the towers in groups of like length. The groups do not depend on the number of threads, and
 * their slopes are added in order. */
#include "learn/siamese.h"

#include "base/order.h"
#include "base/parallel.h"
#include "base/vector.h"
#include "learn/dense.h"
#include "learn/logistic.h"
#include "learn/tower.h"

#include <string.h>

enum {
    JOINED = 2 * CODE_WIDTH,
    HIDDEN = 64,
    HEAD_SIZE = (JOINED + 1) * HIDDEN + HIDDEN + 1,
    PAIRS_AT_ONCE = 64,
    LEARNING_GROUP = 16,       /* Less than GROUP_SIZE, so that threads can share a batch. */
    GROUP_POSITIONS = 1 << 15, /* No item joins a group that would then have more. */
};

static matrix hidden_part(float *all) { return (matrix){all, JOINED + 1, HIDDEN, HIDDEN}; }

static matrix output_part(float *all) {
    return (matrix){all + (JOINED + 1) * HIDDEN, HIDDEN + 1, 1, 1};
}

static size_t tower_place(const siamese *n, size_t tower) {
    return HEAD_SIZE + tower * tower_size(n);
}

size_t siamese_size(const siamese *n) { return tower_place(n, n->towers); }

void siamese_start(siamese *n, uint64_t seed) {
    n->weights = g_new0(float, siamese_size(n));
    dice d = dice_for(seed, 0);
    start_weights(hidden_part(n->weights), &d);
    start_weights(output_part(n->weights), &d);
    for (size_t t = 0; t < n->towers; t++) tower_start(n->weights + tower_place(n, t), n, &d);
}

/* The head */

typedef struct {
    float joined[PAIRS_AT_ONCE * JOINED], hidden[PAIRS_AT_ONCE * HIDDEN];
} head_numbers;

static matrix joined_in(head_numbers *h, int count) {
    return (matrix){h->joined, count, JOINED, JOINED};
}

static matrix hidden_in(head_numbers *h, int count) {
    return (matrix){h->hidden, count, HIDDEN, HIDDEN};
}

VECTORISED static void join(float *restrict out, const float *a, const float *b) {
    for (int k = 0; k < CODE_WIDTH; k++) {
        out[k] = fabsf(a[k] - b[k]);
        out[CODE_WIDTH + k] = a[k] * b[k];
    }
}

VECTORISED static void unjoin(float *restrict of_own, const float *own, const float *other,
                              const float *of_joined) {
    for (int k = 0; k < CODE_WIDTH; k++)
        of_own[k] +=
            of_joined[k] * (float)ORDER(own[k], other[k]) + of_joined[CODE_WIDTH + k] * other[k];
}

static void head_forward(float *odds, head_numbers *h, const siamese *n, matrix codes,
                         const siamese_pair *pairs, int count) {
    for (int i = 0; i < count; i++)
        join(h->joined + i * JOINED, matrix_row(codes, pairs[i].a), matrix_row(codes, pairs[i].b));
    dense_forward(hidden_in(h, count), joined_in(h, count), hidden_part(n->weights), true);
    dense_forward((matrix){odds, count, 1, 1}, hidden_in(h, count), output_part(n->weights), false);
}

void siamese_judge(float *odds, const siamese *n, matrix codes, const siamese_pair *pairs,
                   size_t count) {
    head_numbers h;
    for (size_t i = 0; i < count; i += PAIRS_AT_ONCE)
        head_forward(odds + i, &h, n, codes, pairs + i, (int)MIN(PAIRS_AT_ONCE, count - i));
}

static double head_learn(float *slopes, matrix code_slopes, const siamese *n, matrix codes,
                         const siamese_pair *pairs, int count) {
    head_numbers h, of;
    float odds[PAIRS_AT_ONCE], of_odds[PAIRS_AT_ONCE];
    head_forward(odds, &h, n, codes, pairs, count);
    double loss = 0;
    for (int i = 0; i < count; i++) {
        loss += pairs[i].weight * cross_entropy(odds[i], pairs[i].is_true);
        of_odds[i] = pairs[i].weight * (logistic(odds[i]) - (float)pairs[i].is_true);
    }
    dense_backward(output_part(slopes), hidden_in(&of, count), (matrix){of_odds, count, 1, 1},
                   hidden_in(&h, count), output_part(n->weights));
    unrectify(hidden_in(&of, count), hidden_in(&h, count));
    dense_backward(hidden_part(slopes), joined_in(&of, count), hidden_in(&of, count),
                   joined_in(&h, count), hidden_part(n->weights));
    for (int i = 0; i < count; i++) {
        const float *a = matrix_row(codes, pairs[i].a), *b = matrix_row(codes, pairs[i].b);
        unjoin(matrix_row(code_slopes, pairs[i].a), a, b, of.joined + i * JOINED);
        unjoin(matrix_row(code_slopes, pairs[i].b), b, a, of.joined + i * JOINED);
    }
    return loss;
}

/* The towers */

typedef struct {
    const siamese *network;
    const siamese_batch *batch;
    uint32_t *order;       /* The items, group after group. */
    LIST(uint32_t) starts; /* Of each group in `order`, and the last one's end. */
    tower_group *groups;   /* If it learns. */
    matrix codes, code_slopes;
    matrix group_slopes;
} pass;

static int by_tower_and_length(const void *a, const void *b, void *items) {
    const siamese_item *x = (siamese_item *)items + *(const uint32_t *)a;
    const siamese_item *y = (siamese_item *)items + *(const uint32_t *)b;
    return ORDER(x->tower, y->tower) ?: ORDER(y->length, x->length);
}

static pass plan_pass(const siamese *n, const siamese_batch *b, size_t group_size) {
    pass p = {n, b, g_new(uint32_t, b->item_count), .codes = matrix_new(b->item_count, CODE_WIDTH)};
    for (uint32_t i = 0; i < b->item_count; i++) p.order[i] = i;
    g_qsort_with_data(p.order, (int)b->item_count, sizeof *p.order, by_tower_and_length,
                      (void *)b->items);
    for (size_t i = 0, first = 0, positions = 0; i < b->item_count; i++) {
        const siamese_item *item = &b->items[p.order[i]];
        positions += item->length;
        if (i && i - first < group_size && positions <= GROUP_POSITIONS &&
            item->tower == b->items[p.order[first]].tower)
            continue;
        *list_push(&p.starts) = first = i;
        positions = item->length;
    }
    *list_push(&p.starts) = b->item_count;
    return p;
}

static void pass_clear(pass *p) {
    g_free(p->order);
    g_free(p->starts.at);
    matrix_clear(&p->codes);
    matrix_clear(&p->code_slopes);
    matrix_clear(&p->group_slopes);
}

static size_t place_of_group(const pass *p, size_t group) {
    return tower_place(p->network, p->batch->items[p->order[p->starts.at[group]]].tower);
}

static void *new_group(G_GNUC_UNUSED void *context) { return g_new0(tower_group, 1); }

static void free_group(void *group) {
    tower_group_clear(group);
    g_free(group);
}

static void forward_group(void *context, void *own, size_t index) {
    const pass *p = context;
    tower_group *g = own ? own : &p->groups[index];
    g->count = p->starts.at[index + 1] - p->starts.at[index];
    memcpy(g->items, p->order + p->starts.at[index], g->count * sizeof *g->items);
    tower_forward(p->codes, g, p->network, p->network->weights + place_of_group(p, index), p->batch,
                  !own);
}

static void backward_group(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const pass *p = context;
    tower_backward(matrix_row(p->group_slopes, index), p->code_slopes, &p->groups[index],
                   p->network, p->network->weights + place_of_group(p, index), p->batch);
}

matrix siamese_encode(const siamese *n, matrix inputs, const siamese_item *items, size_t count,
                      const akin_options *options) {
    siamese_batch b = {inputs, items, .item_count = count};
    pass p = plan_pass(n, &b, GROUP_SIZE);
    parallel_run(
        &(parallel_loop){"encoding", p.starts.count - 1, &p, forward_group, new_group, free_group},
        options);
    matrix codes = p.codes;
    p.codes = (matrix){0};
    pass_clear(&p);
    return codes;
}

struct siamese_desk {
    LIST(tower_group) groups;
};

siamese_desk *siamese_desk_new(void) { return g_new0(siamese_desk, 1); }

void siamese_desk_free(siamese_desk *desk) {
    for (size_t i = 0; i < desk->groups.count; i++) tower_group_clear(&desk->groups.at[i]);
    g_free(desk->groups.at);
    g_free(desk);
}

double siamese_slopes(float *slopes, const siamese *n, const siamese_batch *b, siamese_desk *desk,
                      const akin_options *options) {
    pass p = plan_pass(n, b, LEARNING_GROUP);
    size_t groups = p.starts.count - 1;
    while (desk->groups.count < groups) *list_push(&desk->groups) = (tower_group){0};
    p.groups = desk->groups.at;
    parallel_run(&(parallel_loop){NULL, groups, &p, .each = forward_group}, options);

    memset(slopes, 0, siamese_size(n) * sizeof *slopes);
    p.code_slopes = matrix_new(b->item_count, CODE_WIDTH);
    double loss = 0;
    for (size_t i = 0; i < b->pair_count; i += PAIRS_AT_ONCE)
        loss += head_learn(slopes, p.code_slopes, n, p.codes, b->pairs + i,
                           (int)MIN(PAIRS_AT_ONCE, b->pair_count - i));

    p.group_slopes = matrix_new(groups, tower_size(n));
    parallel_run(&(parallel_loop){NULL, groups, &p, .each = backward_group}, options);
    for (size_t g = 0; g < groups; g++) {
        float *sum = slopes + place_of_group(&p, g), *own = matrix_row(p.group_slopes, g);
        for (int k = 0; k < p.group_slopes.columns; k++) sum[k] += own[k];
    }
    pass_clear(&p);
    return loss;
}
