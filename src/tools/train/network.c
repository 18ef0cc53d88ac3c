#include "tools/train/network.h"

#include "tools/train/vocabulary.h"

#include <math.h>

/* As many as fit in a file of 20 MB. */
enum { MOST_ROWS = 140000 };

/* Sixteen levels this many standard deviations apart lose least of a normal distribution. */
static const float STEP_OVER_DEVIATION = 0.335F;

/* Takes `keys`. */
static network network_for(feature *keys, uint32_t count) {
    network n = {count, {buckets_for(keys, count), keys}, NULL};
    n.learned = g_malloc0(parameter_bytes(&n));
    return n;
}

network network_new(const corpus *c, uint64_t seed, const akin_options *options) {
    vocabulary chosen = choose_vocabulary(c, MOST_ROWS, options);
    feature *keys = g_new(feature, chosen.count + 1);
    for (size_t i = 0; i < chosen.count; i++) keys[i] = chosen.at[i].key;
    network n = network_for(keys, chosen.count);
    for (size_t i = 0; i < chosen.count; i++) {
        network_row *row = &n.learned->rows[i];
        float rarity = (0.3F - logf(chosen.at[i].chance)) / 10;
        row->strength.value = logf(rarity);
        for (size_t k = 0; k < ROW_WIDTH; k++)
            row->values[k] = mix(mix(mix(seed, keys[i]), k), 0) >> 63 ? rarity : -rarity;
    }
    g_free(chosen.at);
    return n;
}

network network_from_model(const model *m) {
    uint32_t count = m->header->count;
    network n = network_for(g_memdup2(m->index.keys, count * sizeof(feature)), count);
    for (size_t kind = 0; kind < KIND_SLOTS; kind++)
        n.learned->unknown[kind].value = logf(m->header->unknown[kind]);
    for (uint32_t i = 0; i < count; i++) {
        const model_row *from = &m->rows[i];
        network_row *row = &n.learned->rows[i];
        row->strength.value = logf(from->weight);
        for (size_t k = 0; k < ROW_WIDTH; k++) {
            int nibble = from->nibbles[k % (ROW_WIDTH / 2)] >> (k < ROW_WIDTH / 2 ? 0 : 4) & 15;
            row->values[k] = ((float)nibble - 7.5F) * from->step;
        }
    }
    return n;
}

static model_row quantise(const network_row *row, float of_kind) {
    float squares = 0;
    for (size_t k = 0; k < ROW_WIDTH; k++) squares += row->values[k] * row->values[k];
    model_row made = {.step = STEP_OVER_DEVIATION * sqrtf(squares / ROW_WIDTH),
                      .weight = expf(row->strength.value + of_kind)};
    for (size_t k = 0; k < ROW_WIDTH && made.step > 0; k++) {
        int nibble = (int)CLAMP(row->values[k] / made.step + 8, 0, 15);
        made.nibbles[k % (ROW_WIDTH / 2)] |= nibble << (k < ROW_WIDTH / 2 ? 0 : 4);
    }
    return made;
}

model network_to_model(const network *n) {
    const parameters *p = n->learned;
    model_header header = {.count = n->count};
    for (size_t kind = 0; kind < KIND_SLOTS; kind++)
        header.unknown[kind] = expf(p->unknown[kind].value + p->of_kind[kind].value);
    model_row *rows = g_new(model_row, n->count + 1);
    for (uint32_t i = 0; i < n->count; i++)
        rows[i] = quantise(&p->rows[i], p->of_kind[kind_of(n->index.keys[i])].value);
    return (model){g_memdup2(&header, sizeof header), n->index, .rows = rows};
}

void network_clear(network *n) {
    g_free((void *)n->index.buckets);
    g_free((void *)n->index.keys);
    g_free(n->learned);
}
