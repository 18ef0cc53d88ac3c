/* Finds the copies and the twins among a catalogue's forms. */
#pragma once
#include "functions/stars.h"
#include "functions/twins.h"

typedef struct {
    set_pair_list pairs; /* Of forms: all that were scored, ordered by a, then b. */
    star_list stars;
} likenesses;

typedef struct {
    likenesses copies, twins;
    twin_levels levels;
} search_result;

search_result search_catalogue(const catalogue *c, float threshold, const akin_options *options);
void search_result_clear(search_result *found);
