/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "compare/copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.376F,
    .shares[LOGIC_AMOUNT] = 0.074F,
    .shares[LOGIC_FLOW] = 0.160F,
    .shares[WORDING_FLOW] = 0.350F,
    .shares[WORDING_PHRASES] = 0.214F,
    .shares[WORDING_WORDS] = 0.089F,
    .shares[WORDING_TEXT] = 0.346F,
    .shares[HABITS_STEPS] = 0.247F,
    .shares[HABITS_TEXT] = 0.215F,
    .shares[HABITS_NAMES] = 0.279F,
    .shares[HABITS_COMMENTS] = 0.115F,
    .shares[HABITS_LAYOUT] = 0.357F,
    .shares[HABITS_PREAMBLE] = 0.328F,
    .shares[PART_AMOUNT] = 0.300F,
    .shares[BULK_FLOW] = 0.283F,
    .shares[BULK_PHRASES] = 0.436F,
    .shares[BULK_TEXT] = 0.050F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {3.720F, 9.130F, 1.742F, 0.257F, 1.539F},
    .routes[ROUTE_WORDING] = {9.356F, 10.592F, 2.031F, 0.000F, 2.129F},
    .routes[ROUTE_HABITS] = {11.089F, 7.768F, 0.000F, 2.411F, 1.339F},
    .routes[ROUTE_PART] = {3.291F, 9.428F, 2.607F, 3.882F, 4.000F},
    .routes[ROUTE_BULK] = {6.641F, 15.735F, 1.434F, -0.170F, 1.450F},

    .doubt = 8.065F,
    .brevity = 8.000F,
    .chain = 0.739F,
    .lone = 10.090F,
    .ring = 40.000F,
};
