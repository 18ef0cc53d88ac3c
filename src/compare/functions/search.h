/* Finds the copies and the twins among a catalogue's forms. */
#pragma once
#include "compare/functions/catalogue.h"
#include "compare/functions/stars.h"

/* Of forms. */
typedef struct {
    ray_list stars;
    size_t of_copies;            /* The rays of twins follow so many. */
    set_pair_list copies, twins; /* If wanted: all that were scored, ordered by a, then b. */
} search_result;

/* False if the work has failed. Either way the caller clears it. */
bool search_catalogue(search_result *out, const catalogue *c, bool wants_pairs);
void search_result_clear(search_result *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(search_result, search_result_clear)
