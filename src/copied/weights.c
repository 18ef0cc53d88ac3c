/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.293F,
    .shares[LOGIC_AMOUNT] = 0.119F,
    .shares[LOGIC_FLOW] = 0.359F,
    .shares[WORDING_FLOW] = 0.140F,
    .shares[WORDING_PHRASES] = 0.050F,
    .shares[WORDING_WORDS] = 0.050F,
    .shares[WORDING_TEXT] = 0.592F,
    .shares[HABITS_STEPS] = 0.383F,
    .shares[HABITS_TEXT] = 0.260F,
    .shares[HABITS_NAMES] = 0.182F,
    .shares[HABITS_COMMENTS] = 0.072F,
    .shares[HABITS_LAYOUT] = 0.132F,
    .shares[HABITS_PREAMBLE] = 0.412F,
    .shares[PART_AMOUNT] = 0.300F,
    .shares[BULK_FLOW] = 0.277F,
    .shares[BULK_PHRASES] = 0.357F,
    .shares[BULK_TEXT] = 0.070F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {6.681F, 10.956F, 2.159F, 1.079F, 2.543F},
    .routes[ROUTE_WORDING] = {7.664F, 8.861F, 0.769F, 0.434F, 1.251F},
    .routes[ROUTE_HABITS] = {6.487F, 6.463F, 1.483F, 3.582F, 0.947F},
    .routes[ROUTE_PART] = {2.825F, 9.017F, 3.484F, 3.912F, 4.000F},
    .routes[ROUTE_BULK] = {7.478F, 16.000F, 1.878F, 0.091F, 1.644F},

    .doubt = 6.784F,
    .brevity = 6.000F,
    .chain = 0.814F,
    .lone = 12.759F,
    .ring = 40.000F,
};
