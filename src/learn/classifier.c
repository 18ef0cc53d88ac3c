/* Many cases go down a tree side by side, as lanes of a vector. A subtree that none of them reaches
 * is passed over. */
#include "learn/classifier.h"

#include "base/vector.h"

#include <string.h>

enum { LANES = 64 };

typedef struct {
    float of[MOST_INPUTS][LANES];
} batch;

void classifier_clear(classifier *c) {
    g_free(c->nodes.at);
    g_free(c->bells.at);
    *c = (classifier){0};
}

/* Within these bounds no sum overflows. */
static bool has_sound_numbers(const classifier *c) {
    const float most = 1e6F;
    for (size_t i = 0; i < c->nodes.count; i++) {
        tree_node n = c->nodes.at[i];
        bool is_vote = c->form == SCORE_VOTES && !n.high;
        if (is_vote ? n.bells || n.value < 0 || n.value > 1 : fabsf(n.value) > most) return false;
    }
    for (size_t i = 0; i < 2 * c->bells.count; i++) {
        bell b = c->bells.at[i / 2].given[i % 2];
        if (fabsf(b.mean) > most || b.deviation > most || b.deviation < 1 / most) return false;
    }
    return true;
}

bool classifier_is_sound(const classifier *c) {
    struct {
        uint32_t node, depth;
    } waiting[DEEPEST_TREE];
    size_t count = 0, depth = 0;
    for (size_t i = 0; i < c->nodes.count; i++) {
        const tree_node *n = &c->nodes.at[i];
        if (n->high) {
            if (n->input >= c->width || depth == DEEPEST_TREE) return false;
            waiting[count].node = n->high;
            waiting[count++].depth = ++depth;
            continue;
        }
        if (n->bells && n->bells - 1 + c->width > c->bells.count) return false;
        if (count && (waiting[count - 1].node != i + 1 || i + 1 == c->nodes.count)) return false;
        depth = count ? waiting[--count].depth : 0;
    }
    return !count && (c->form == SCORE_INPUT) == !c->nodes.count && has_sound_numbers(c);
}

static size_t tree_end(const classifier *c, size_t node) {
    while (c->nodes.at[node].high) node = c->nodes.at[node].high;
    return node + 1;
}

static inline void add_bells(float *restrict sums, const int32_t *here, const bell_pair *bells,
                             const batch *b, size_t width) {
    for (size_t i = 0; i < width; i++) {
        bell no = bells[i].given[0], yes = bells[i].given[1];
        float lead = logf(no.deviation / yes.deviation);
        for (int k = 0; k < LANES; k++) {
            float x = (b->of[i][k] - no.mean) / no.deviation;
            float y = (b->of[i][k] - yes.mean) / yes.deviation;
            sums[k] += (float)here[k] * (lead + (x * x - y * y) / 2);
        }
    }
}

VECTORISED static void add_tree(float *restrict sums, const classifier *c, uint32_t node,
                                const batch *b) {
    int32_t here[LANES], there[DEEPEST_TREE][LANES]; /* 1 for a lane that is at the node. */
    uint32_t waiting[DEEPEST_TREE], count = 0;
    for (int k = 0; k < LANES; k++) here[k] = 1;
    for (;;) {
        tree_node n = c->nodes.at[node];
        int32_t stay = 0, leave = 0;
        if (n.high) {
            for (int k = 0; k < LANES; k++) {
                int32_t leaves = here[k] & (b->of[n.input][k] > n.value);
                leave += there[count][k] = leaves;
                stay += here[k] ^= leaves;
            }
            if (leave) waiting[count++] = n.high;
        } else {
            for (int k = 0; k < LANES; k++) sums[k] += (float)here[k] * n.value;
            if (n.bells) add_bells(sums, here, c->bells.at + n.bells - 1, b, c->width);
        }
        if (!stay && !count) return;
        node = stay ? node + 1 : waiting[--count];
        if (!stay) memcpy(here, there[count], sizeof here);
    }
}

void classify(float *scores, const classifier *c, const float *const *inputs, size_t count) {
    if (c->form == SCORE_INPUT) {
        memcpy(scores, *inputs, count * sizeof *scores);
        return;
    }
    LIST(uint32_t) roots = {0};
    for (size_t node = 0; node < c->nodes.count; node = tree_end(c, node))
        *list_push(&roots) = node;
    batch b = {0};
    for (size_t first = 0; first < count; first += LANES) {
        size_t lanes = MIN(count - first, LANES);
        float sums[LANES] = {0};
        for (size_t i = 0; i < c->width; i++)
            memcpy(b.of[i], inputs[i] + first, lanes * sizeof(float));
        for (size_t t = 0; t < roots.count; t++) add_tree(sums, c, roots.at[t], &b);
        for (size_t k = 0; k < lanes; k++)
            scores[first + k] = c->form == SCORE_VOTES ? sums[k] / (float)roots.count
                                                       : (1 + sums[k] / (fabsf(sums[k]) + 4)) / 2;
    }
    g_free(roots.at);
}

float classify_one(const classifier *c, const float *inputs) {
    const float *columns[MOST_INPUTS] = {inputs};
    for (size_t i = 1; i < c->width; i++) columns[i] = inputs + i;
    float score;
    classify(&score, c, columns, 1);
    return score;
}
