/* A set's few nearest cannot show every pair of a large ring. So sets that likely links connect
 * form a cluster, and all pairs within a cluster are scored in a second round. */
#pragma once
#include "represent/cohort/method.h"

/* For each set, the next greater one of its cluster, or NO_SET. Scores of `links` are log odds, and
 * it reorders them. The caller frees the result. */
uint32_t *find_clusters(set_pair_list *links, size_t set_count, bool is_exhaustive);
