/* Picks the pairs that are worth scoring first. Each set counts the votes of its features, and
 * keeps the others that got most. */
#pragma once
#include "compare/copied/profiles.h"
#include "represent/cohort/method.h"

/* Each set is paired with at least this many others, if so many share anything with it. */
enum { NEIGHBOURS = 24 };

stage *elect_neighbours(const layout *l, const stage *weighed, const profile_note *notes,
                        const akin_options *options);

/* The pairs whose `a` is in the block, with those of `wanted`, ordered by a, then b. In a small
 * collection that is every pair. */
set_pair_list candidates_in(const layout *l, size_t block, const stage *elected,
                            const set_pair_list *wanted);

/* Whether two sets have a language family in common, and are not exempt. */
bool are_comparable(const cohort *c, uint32_t a, uint32_t b);
