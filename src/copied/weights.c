/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.410F,
    .shares[LOGIC_AMOUNT] = 0.160F,
    .shares[LOGIC_FLOW] = 0.184F,
    .shares[WORDING_FLOW] = 0.286F,
    .shares[WORDING_PHRASES] = 0.102F,
    .shares[WORDING_WORDS] = 0.148F,
    .shares[WORDING_TEXT] = 0.414F,
    .shares[HABITS_STEPS] = 0.244F,
    .shares[HABITS_TEXT] = 0.367F,
    .shares[HABITS_NAMES] = 0.343F,
    .shares[HABITS_COMMENTS] = 0.065F,
    .shares[HABITS_LAYOUT] = 0.067F,
    .shares[HABITS_PREAMBLE] = 0.320F,
    .shares[PART_AMOUNT] = 0.300F,
    .shares[BULK_FLOW] = 0.166F,
    .shares[BULK_PHRASES] = 0.412F,
    .shares[BULK_TEXT] = 0.064F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {4.501F, 10.683F, 1.902F, 0.460F, 1.533F},
    .routes[ROUTE_WORDING] = {7.571F, 9.810F, 1.686F, 0.000F, 1.570F},
    .routes[ROUTE_HABITS] = {7.687F, 6.953F, 0.500F, 2.726F, 0.746F},
    .routes[ROUTE_PART] = {1.874F, 9.016F, 1.858F, 3.811F, 4.000F},
    .routes[ROUTE_BULK] = {6.608F, 16.000F, 0.104F, 0.293F, 1.363F},

    .doubt = 6.917F,
    .length = 4.025F,
    .chain = 0.874F,
    .lone = 13.240F,
    .ring = 40.000F,
};
