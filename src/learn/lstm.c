/* Step t takes the t-th item of every sequence that has one. Those are the first few sequences, so
 * a step is one matrix product over adjacent rows, and the steps' rows follow each other. */
#include "learn/lstm.h"

#include "base/vector.h"
#include "learn/lanes.h"

#include <math.h>

enum {
    IN = 0,
    FORGET = CELLS,
    OUT = 2 * CELLS,
    CANDIDATE = 3 * CELLS,
    CELL = GATES,
    STATE_WIDTH = 256,
    ROWS_AT_ONCE = 128, /* The weights' slopes are summed while so many rows are in the cache. */
};

static const float CAP = 6;
static const float NO_STATE[STATE_WIDTH];

/* The last piece overlaps the one before, so no loop over these may work in place. */
INLINE size_t start_of(size_t piece) { return MIN(piece, CELLS - LANES); }

INLINE float capped(float x) {
    x = x > 0 ? x : 0;
    return x < CAP ? x : CAP;
}

/* Some processors take a hundred times as long over numbers that have faded to subnormal. */
INLINE float unless_faded(float x) { return fabsf(x) < 1e-15F ? 0 : x; }

VECTORISED static void advance(float *restrict state, float *restrict output,
                               const float *restrict sums, const float *restrict before) {
    for (size_t piece = 0; piece < CELLS; piece += LANES) EACH_LANE(lane) {
            size_t k = start_of(piece) + lane;
            float in = quick_logistic(sums[IN + k]), forget = quick_logistic(sums[FORGET + k]);
            float out = quick_logistic(sums[OUT + k]), candidate = capped(sums[CANDIDATE + k]);
            float cell = unless_faded(forget * before[CELL + k] + in * candidate);
            state[IN + k] = in;
            state[FORGET + k] = forget;
            state[OUT + k] = out;
            state[CANDIDATE + k] = candidate;
            state[CELL + k] = cell;
            output[k] = out * capped(cell);
        }
}

/* `slopes` gets those along the sums and the cell before; `later` is the next step's. */
VECTORISED static void retreat(float *restrict slopes, const float *restrict later,
                               const float *restrict from_above, const float *restrict from_later,
                               const float *restrict state, const float *restrict before) {
    for (size_t piece = 0; piece < CELLS; piece += LANES) EACH_LANE(lane) {
            size_t k = start_of(piece) + lane;
            float in = state[IN + k], forget = state[FORGET + k], out = state[OUT + k];
            float candidate = state[CANDIDATE + k], cell = state[CELL + k];
            float of_output = unless_faded(from_above[k] + from_later[k]);
            float of_cell = unless_faded(later[CELL + k] + of_output * (cell < CAP ? out : 0));
            float passed = ((candidate > 0) & (candidate < CAP)) ? in : 0;
            slopes[IN + k] = of_cell * candidate * in * (1 - in);
            slopes[FORGET + k] = of_cell * before[CELL + k] * forget * (1 - forget);
            slopes[OUT + k] = of_output * capped(cell) * out * (1 - out);
            slopes[CANDIDATE + k] = of_cell * passed;
            slopes[CELL + k] = of_cell * forget;
        }
}

VECTORISED static void scale(float *restrict out, const float *a, const float *b, size_t count) {
    for (size_t k = 0; k < count; k++) out[k] = a[k] * b[k];
}

VECTORISED static void add_scaled(float *restrict out, const float *a, const float *b,
                                  size_t count) {
    for (size_t k = 0; k < count; k++) out[k] += a[k] * b[k];
}

static size_t length_of(const lstm *l, size_t i) { return l->starts[i + 1] - l->starts[i]; }

static size_t position_of(const lstm *l, size_t i, size_t step) {
    return l->is_reversed ? l->starts[i + 1] - 1 - step : l->starts[i] + step;
}

/* How many sequences reach a step, given a count for a step nearby. */
static int reaching(const lstm *l, size_t step, int count) {
    while (count && length_of(l, count - 1) <= step) count--;
    while ((size_t)count < l->count && length_of(l, count) > step) count++;
    return count;
}

/* A trace's row holds a state, and then what the weights multiplied. */
static matrix states_in(const lstm_trace *trace, const lstm *l) {
    return (matrix){trace->at, 0, STATE_WIDTH, STATE_WIDTH + (int)whole_lanes(l->weights.rows)};
}

static matrix factors_in(const lstm_trace *trace, const lstm *l) {
    return matrix_columns(states_in(trace, l), STATE_WIDTH, l->weights.rows);
}

void lstm_forward(matrix outputs, lstm_trace *trace, const lstm *l) {
    lstm_trace two_steps = {0}, *kept = trace ? trace : &two_steps;
    list_reserve(kept, (trace ? l->starts[l->count] : 2 * l->count) * states_in(kept, l).stride);
    matrix states = states_in(kept, l), factors = factors_in(kept, l);
    g_auto(matrix) sums = matrix_new(l->count, GATES);
    size_t width = l->inputs.columns;
    for (int step = 0, row = 0, last = 0, count = 0; (count = reaching(l, step, count)); step++) {
        for (int i = 0; i < count; i++) {
            size_t at = position_of(l, i, step);
            float *to = matrix_row(factors, row + i);
            memcpy(to, step ? matrix_row(outputs, position_of(l, i, step - 1)) : NO_STATE,
                   CELLS * sizeof *to);
            scale(to + CELLS, matrix_row(l->inputs, l->input_at ? l->input_at[at] : at),
                  matrix_row(l->scales, i), width);
            to[CELLS + width] = 1;
        }
        multiply(matrix_rows(sums, 0, count), 1, matrix_rows(factors, row, count), l->weights,
                 false);
        for (int i = 0; i < count; i++)
            advance(matrix_row(states, row + i), matrix_row(outputs, position_of(l, i, step)),
                    matrix_row(sums, i), step ? matrix_row(states, last + i) : NO_STATE);
        last = row;
        row = trace ? row + count : (int)l->count - row;
    }
    g_free(two_steps.at);
}

void lstm_backward(matrix weight_slopes, matrix input_slopes, matrix output_slopes,
                   const lstm_trace *trace, const lstm *l) {
    matrix states = states_in(trace, l), factors = factors_in(trace, l);
    int width = input_slopes.at ? input_slopes.columns : 0;
    g_auto(matrix) transposed = matrix_new(GATES, whole_lanes(CELLS + width));
    for (int k = 0; k < CELLS + width; k++)
        for (int g = 0; g < GATES; g++) matrix_row(transposed, g)[k] = matrix_row(l->weights, k)[g];
    g_auto(matrix) of_factors = matrix_new(l->count, transposed.columns);
    /* Filled from the end, as the steps go back, so that its rows are in the order of the trace. */
    g_auto(matrix) pending = matrix_new(ROWS_AT_ONCE + 3 * l->count, STATE_WIDTH);
    matrix of_sums = matrix_columns(pending, 0, GATES);
    int row = (int)l->starts[l->count], place = pending.rows, later = 0, later_count = 0;
    for (size_t step = length_of(l, 0); step--;) {
        int count = reaching(l, step, later_count),
            before = step ? reaching(l, step - 1, count) : 0;
        row -= count;
        place -= count;
        for (int i = 0; i < count; i++)
            retreat(matrix_row(pending, place + i),
                    i < later_count ? matrix_row(pending, later + i) : NO_STATE,
                    matrix_row(output_slopes, position_of(l, i, step)), matrix_row(of_factors, i),
                    matrix_row(states, row + i),
                    step ? matrix_row(states, row - before + i) : NO_STATE);
        multiply(matrix_rows(of_factors, 0, count), 1, matrix_rows(of_sums, place, count),
                 transposed, false);
        for (int i = 0; width && i < count; i++)
            add_scaled(matrix_row(input_slopes, position_of(l, i, step)),
                       matrix_row(of_factors, i) + CELLS, matrix_row(l->scales, i), width);
        later = place;
        later_count = count;
        if (step && place >= (int)l->count) continue;
        int waiting = pending.rows - place;
        add_crossed(weight_slopes, matrix_rows(factors, row, waiting),
                    matrix_rows(of_sums, place, waiting));
        place = pending.rows;
    }
}
