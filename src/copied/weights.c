/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.321F,
    .shares[LOGIC_AMOUNT] = 0.113F,
    .shares[LOGIC_FLOW] = 0.335F,
    .shares[WORDING_FLOW] = 0.173F,
    .shares[WORDING_PHRASES] = 0.050F,
    .shares[WORDING_WORDS] = 0.050F,
    .shares[WORDING_TEXT] = 0.522F,
    .shares[HABITS_STEPS] = 0.271F,
    .shares[HABITS_TEXT] = 0.362F,
    .shares[HABITS_NAMES] = 0.083F,
    .shares[HABITS_COMMENTS] = 0.199F,
    .shares[HABITS_LAYOUT] = 0.293F,
    .shares[HABITS_PREAMBLE] = 0.364F,
    .shares[PART_AMOUNT] = 0.300F,
    .shares[BULK_FLOW] = 0.204F,
    .shares[BULK_PHRASES] = 0.428F,
    .shares[BULK_TEXT] = 0.050F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {6.716F, 10.839F, 2.125F, 1.269F, 2.642F},
    .routes[ROUTE_WORDING] = {7.865F, 8.725F, 0.516F, 0.187F, 1.352F},
    .routes[ROUTE_HABITS] = {7.712F, 6.722F, 0.781F, 3.739F, 1.238F},
    .routes[ROUTE_PART] = {3.169F, 8.899F, 2.942F, 3.994F, 4.000F},
    .routes[ROUTE_BULK] = {7.255F, 15.808F, 1.999F, 0.323F, 1.643F},

    .doubt = 7.337F,
    .brevity = 6.000F,
    .chain = 0.759F,
    .lone = 12.106F,
    .ring = 40.000F,
};
