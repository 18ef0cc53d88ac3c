#include "tools/train/lesson.h"

#include "base/parallel.h"
#include "base/vector.h"
#include "compare/meaning/embed.h"

#include <math.h>
#include <string.h>

/* What each part's cosines are multiplied by in the loss. */
static const float ROW_SHARPNESS = 11, SKETCH_SHARPNESS = 30;
/* Adagrad's full rates, and the squared gradient below which it takes smaller steps. */
static const float ROW_RATE = 0.7F, ROW_CAUTION = 1e-4F;
static const float STRENGTH_RATE = 0.1F, STRENGTH_CAUTION = 1;

enum { ROWS_AT_ONCE = 256 };

/* A feature of one glimpse. */
typedef struct {
    feature key;
    uint32_t row;
    float times;
    float in_sketch; /* Its weight there; after the loss, the slope along the log of that. */
} use;

/* The same, as its row sees it. */
typedef struct {
    uint32_t glimpse, next; /* The row's next use, or 0. */
    float times, slope;
} row_use;

struct lesson {
    network *network;
    const akin_options *options;
    const batch *batch;
    LIST(use) uses[BATCH_SIZE];
    float vectors[BATCH_SIZE][VECTOR_WIDTH], slopes[BATCH_SIZE][VECTOR_WIDTH];
    float lengths[BATCH_SIZE][2];

    LIST(row_use) row_uses; /* From 1. */
    uint32_t *latest_use;   /* By row. All 0 between batches. */
    LIST(uint32_t) used_rows;

    float rate;
    parameters *gradient; /* If not NULL, it is written and nothing is learned. */
};

lesson *lesson_new(network *n, const akin_options *options) {
    lesson *l = g_new0(lesson, 1);
    l->network = n;
    l->options = options;
    l->latest_use = g_new0(uint32_t, n->count);
    return l;
}

void lesson_free(lesson *l) {
    for (size_t i = 0; i < BATCH_SIZE; i++) g_free(l->uses[i].at);
    g_free(l->row_uses.at);
    g_free(l->latest_use);
    g_free(l->used_rows.at);
    g_free(l);
}

VECTORISED static void add_scaled(float *restrict sum, const float *row, float times) {
    for (size_t k = 0; k < ROW_WIDTH; k++) sum[k] += times * row[k];
}

static void prefetch_row(const network_row *row) {
    for (size_t at = 0; at <= sizeof *row; at += 64) __builtin_prefetch((const char *)row + at);
}

static void forward(void *context, G_GNUC_UNUSED void *scratch, size_t i) {
    enum { LOOK_AHEAD = 4 };
    lesson *l = context;
    const glimpse *g = &l->batch->glimpses[i];
    const parameters *p = l->network->learned;
    l->uses[i].count = 0;
    for (const feature *f = g->bag->features; f < g->bag->features + g->bag->count; f++)
        if (glimpse_keeps(g, *f))
            *list_push(&l->uses[i]) = (use){
                feature_key(*f), row_of_key(l->network->index, feature_key(*f)), times_of(*f), 0};

    float *vector = memset(l->vectors[i], 0, sizeof l->vectors[i]);
    for (use *u = l->uses[i].at, *end = u + l->uses[i].count; u < end; u++) {
        if (end - u > LOOK_AHEAD && u[LOOK_AHEAD].row != NO_ROW)
            prefetch_row(&p->rows[u[LOOK_AHEAD].row]);
        feature_kind kind = kind_of(u->key);
        parameter own = u->row == NO_ROW ? p->unknown[kind] : p->rows[u->row].strength;
        if (u->row != NO_ROW) add_scaled(vector, p->rows[u->row].values, u->times);
        u->in_sketch = u->times * expf(own.value + p->of_kind[kind].value);
        add_to_sketch(vector + ROW_WIDTH, u->key, u->in_sketch);
    }
    l->lengths[i][0] = make_unit(vector, ROW_WIDTH);
    l->lengths[i][1] = make_unit(vector + ROW_WIDTH, SKETCH_WIDTH);
}

static contrast_result measure(lesson *l, const batch *b, bool with_slopes) {
    l->batch = b;
    parallel_run(&(parallel_loop){NULL, b->count, l, .each = forward}, l->options);
    contrast_result parts[2];
    for (int part = 0; part < 2; part++) {
        int first = part ? ROW_WIDTH : 0;
        matrix vectors = {*l->vectors + first, b->count, part ? SKETCH_WIDTH : ROW_WIDTH,
                          VECTOR_WIDTH};
        matrix slopes = vectors;
        slopes.at = with_slopes ? *l->slopes + first : NULL;
        parts[part] =
            contrast(slopes, vectors, part ? SKETCH_SHARPNESS : ROW_SHARPNESS, l->options);
    }
    return (contrast_result){parts[0].loss + parts[1].loss, parts[0].accuracy};
}

contrast_result lesson_measure(lesson *l, const batch *b) { return measure(l, b, false); }

/* From the slope along a unit vector to that along the vector before make_unit. */
static void undo_unit(float *slope, const float *unit, size_t width, float length) {
    float along = 0, scale = length > 0 ? 1 / length : 0;
    for (size_t k = 0; k < width; k++) along += slope[k] * unit[k];
    for (size_t k = 0; k < width; k++) slope[k] = (slope[k] - along * unit[k]) * scale;
}

static void backward(void *context, G_GNUC_UNUSED void *scratch, size_t i) {
    lesson *l = context;
    float *sketch = l->slopes[i] + ROW_WIDTH;
    undo_unit(l->slopes[i], l->vectors[i], ROW_WIDTH, l->lengths[i][0]);
    undo_unit(sketch, l->vectors[i] + ROW_WIDTH, SKETCH_WIDTH, l->lengths[i][1]);
    for (use *u = l->uses[i].at; u < l->uses[i].at + l->uses[i].count; u++) {
        float slope = 0;
        for (size_t block = 0; block < SKETCH_WIDTH / SKETCH_BLOCK; block++) {
            sketch_place place = place_in_sketch(u->key, block);
            slope += place.sign * sketch[place.at];
        }
        u->in_sketch *= slope;
    }
}

static void move(parameter *p, float slope, float rate) {
    p->squares += slope * slope;
    p->value -= rate * slope / sqrtf(p->squares + STRENGTH_CAUTION);
}

VECTORISED static void move_row(network_row *row, const float *restrict slope, float rate) {
    enum { LANES = 16 };
    float lanes[LANES] = {0};
    for (size_t i = 0; i < ROW_WIDTH; i += LANES)
        for (size_t k = 0; k < LANES; k++) lanes[k] += slope[i + k] * slope[i + k];
    for (size_t k = 0; k < LANES; k++) row->squares += lanes[k] / ROW_WIDTH;
    float step = rate * ROW_RATE / sqrtf(row->squares + ROW_CAUTION);
    for (size_t k = 0; k < ROW_WIDTH; k++) row->values[k] -= step * slope[k];
}

static void learn_rows(void *context, G_GNUC_UNUSED void *scratch, size_t piece) {
    lesson *l = context;
    network_row *rows = l->network->learned->rows;
    size_t end = MIN((piece + 1) * ROWS_AT_ONCE, l->used_rows.count);
    for (size_t i = piece * ROWS_AT_ONCE; i < end; i++) {
        uint32_t row = l->used_rows.at[i];
        if (i + 2 < end) prefetch_row(&rows[l->used_rows.at[i + 2]]);
        network_row slope = {0};
        for (uint32_t u = l->latest_use[row]; u; u = l->row_uses.at[u].next) {
            add_scaled(slope.values, l->slopes[l->row_uses.at[u].glimpse], l->row_uses.at[u].times);
            slope.strength.value += l->row_uses.at[u].slope;
        }
        l->latest_use[row] = 0;
        if (l->gradient) {
            l->gradient->rows[row] = slope;
        } else {
            move_row(&rows[row], slope.values, l->rate);
            move(&rows[row].strength, slope.strength.value, l->rate * STRENGTH_RATE);
        }
    }
}

/* Chains the uses by row, and sums the slopes of the kinds. */
static void sort_uses(lesson *l, parameters *slopes) {
    l->row_uses.count = 1;
    l->used_rows.count = 0;
    for (int i = 0; i < l->batch->count; i++) {
        for (const use *u = l->uses[i].at; u < l->uses[i].at + l->uses[i].count; u++) {
            slopes->of_kind[kind_of(u->key)].value += u->in_sketch;
            if (u->row == NO_ROW) {
                slopes->unknown[kind_of(u->key)].value += u->in_sketch;
                continue;
            }
            uint32_t *latest = &l->latest_use[u->row];
            if (!*latest) *list_push(&l->used_rows) = u->row;
            *list_push(&l->row_uses) = (row_use){i, *latest, u->times, u->in_sketch};
            *latest = l->row_uses.count - 1;
        }
    }
}

static contrast_result descend(lesson *l, const batch *b, parameters *slopes) {
    contrast_result result = measure(l, b, true);
    parallel_run(&(parallel_loop){NULL, b->count, l, .each = backward}, l->options);
    sort_uses(l, slopes);
    size_t pieces = (l->used_rows.count + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE;
    parallel_run(&(parallel_loop){NULL, pieces, l, .each = learn_rows}, l->options);
    return result;
}

contrast_result lesson_learn(lesson *l, const batch *b, float rate) {
    parameters slopes = {0}, *p = l->network->learned;
    l->rate = rate;
    l->gradient = NULL;
    contrast_result result = descend(l, b, &slopes);
    for (size_t kind = 0; kind < KIND_SLOTS; kind++) {
        move(&p->of_kind[kind], slopes.of_kind[kind].value, rate * STRENGTH_RATE);
        move(&p->unknown[kind], slopes.unknown[kind].value, rate * STRENGTH_RATE);
    }
    return result;
}

contrast_result lesson_gradient(parameters *out, lesson *l, const batch *b) {
    l->gradient = memset(out, 0, parameter_bytes(l->network));
    return descend(l, b, out);
}
