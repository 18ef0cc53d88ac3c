/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.392F,
    .shares[LOGIC_AMOUNT] = 0.056F,
    .shares[LOGIC_FLOW] = 0.129F,
    .shares[WORDING_FLOW] = 0.050F,
    .shares[WORDING_PHRASES] = 0.050F,
    .shares[WORDING_WORDS] = 0.050F,
    .shares[WORDING_TEXT] = 0.699F,
    .shares[HABITS_STEPS] = 0.395F,
    .shares[HABITS_TEXT] = 0.057F,
    .shares[HABITS_NAMES] = 0.293F,
    .shares[HABITS_COMMENTS] = 0.050F,
    .shares[HABITS_LAYOUT] = 0.050F,
    .shares[HABITS_PREAMBLE] = 0.386F,
    .shares[PART_AMOUNT] = 0.300F,
    .shares[BULK_FLOW] = 0.270F,
    .shares[BULK_PHRASES] = 0.361F,
    .shares[BULK_TEXT] = 0.153F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {4.500F, 9.408F, 1.783F, 0.625F, 1.800F},
    .routes[ROUTE_WORDING] = {6.002F, 7.721F, 1.017F, 1.480F, 1.042F},
    .routes[ROUTE_HABITS] = {7.724F, 7.134F, 1.264F, 4.000F, 1.562F},
    .routes[ROUTE_PART] = {2.425F, 8.440F, 3.040F, 3.885F, 4.000F},
    .routes[ROUTE_BULK] = {8.884F, 15.976F, 1.738F, 0.317F, 1.646F},

    .doubt = 5.713F,
    .brevity = 15.000F,
    .chain = 0.915F,
    .lone = 12.504F,
    .ring = 40.000F,
};
