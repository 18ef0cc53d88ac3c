/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.392F,
    .shares[LOGIC_AMOUNT] = 0.223F,
    .shares[LOGIC_FLOW] = 0.195F,
    .shares[WORDING_FLOW] = 0.337F,
    .shares[WORDING_PHRASES] = 0.302F,
    .shares[WORDING_WORDS] = 0.037F,
    .shares[WORDING_TEXT] = 0.272F,
    .shares[HABITS_STEPS] = 0.214F,
    .shares[HABITS_TEXT] = 0.359F,
    .shares[HABITS_NAMES] = 0.288F,
    .shares[HABITS_COMMENTS] = 0.020F,
    .shares[HABITS_LAYOUT] = 0.033F,
    .shares[HABITS_PREAMBLE] = 0.374F,
    .shares[PART_AMOUNT] = 0.300F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {3.557F, 10.536F, 1.547F, 1.460F, 1.272F},
    .routes[ROUTE_WORDING] = {8.293F, 11.000F, 1.012F, 0.135F, 1.674F},
    .routes[ROUTE_HABITS] = {7.719F, 7.793F, 0.419F, 2.377F, 0.471F},
    .routes[ROUTE_PART] = {1.925F, 8.750F, 2.879F, 4.000F, 4.000F},

    .doubt = 7.149F,
    .chain = 0.860F,
    .lone = 15.575F,
    .ring = 38.297F,
};
