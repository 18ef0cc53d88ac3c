/* bench/fit.py rewrites these numbers. They stand in the order of the struct. */
#include "copied/verdict.h"

const verdict_weights fitted_weights = {
    .shares[LOGIC_COVER] = 0.412F,
    .shares[LOGIC_AMOUNT] = 0.194F,
    .shares[LOGIC_FLOW] = 0.128F,
    .shares[WORDING_FLOW] = 0.367F,
    .shares[WORDING_PHRASES] = 0.343F,
    .shares[WORDING_WORDS] = 0.057F,
    .shares[WORDING_TEXT] = 0.209F,
    .shares[HABITS_STEPS] = 0.201F,
    .shares[HABITS_TEXT] = 0.362F,
    .shares[HABITS_NAMES] = 0.312F,
    .shares[HABITS_COMMENTS] = 0.022F,
    .shares[HABITS_LAYOUT] = 0.066F,
    .shares[HABITS_PREAMBLE] = 0.343F,
    .shares[PART_AMOUNT] = 0.300F,

    /* Bias, slope, level, size, crowd. */
    .routes[ROUTE_LOGIC] = {2.916F, 10.181F, 1.375F, 1.405F, 1.011F},
    .routes[ROUTE_WORDING] = {7.912F, 11.000F, 1.168F, 0.021F, 1.760F},
    .routes[ROUTE_HABITS] = {7.688F, 7.573F, 0.354F, 1.891F, 0.506F},
    .routes[ROUTE_PART] = {2.440F, 9.423F, 2.986F, 4.000F, 4.000F},

    .doubt = 6.656F,
    .chain = 0.857F,
    .lone = 16.000F,
    .ring = 35.842F,
};
