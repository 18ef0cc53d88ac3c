/* The strongest chain of pairs between any two sets. */
#pragma once
#include "represent/cohort/method.h"

typedef struct chains chains;

/* Reorders `links`. g_free releases the result. */
chains *chains_new(set_pair_list *links, size_t set_count);

/* The least score in the best chain between two different sets, or minus infinity. */
float weakest_link(const chains *c, uint32_t a, uint32_t b);
