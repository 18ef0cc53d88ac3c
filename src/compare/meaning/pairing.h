/* From pairs of sets to links between their points, and back. The cells' source is the sets. */
#pragma once
#include "compare/meaning/nearest.h"
#include "represent/cohort/method.h"

/* Each pair as a link that its lower end owns. The caller frees them. */
link_list links_of_pairs(const set_pair_list *pairs, const cells *c);
/* Appends the links that a point of `own` owns as their lower end. */
void add_own_links(link_list *to, const point_link *links, size_t count, point_range own);
/* The same, of a block's ties. */
void add_own_ties(link_list *to, const stage *ties, const space *s, size_t block);

/* Ends a task with these pairs of points, as pairs of sets. It takes them. */
void hand_in_pairs(shard *out, set_pair_list pairs, const cells *c);
/* Those of all tasks, ordered by a, then b, with no repeats. It frees the stage. */
set_pair_list collect_pairs(stage *s, const akin_options *options);

/* For a caller that works in memory: each point with its nearest, with no scores yet. */
set_pair_list pair_with_nearest(point_source source, size_t neighbours,
                                const akin_options *options);
