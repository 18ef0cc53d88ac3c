/* A circle is a set of submissions that are never paired: the references, a student's attempts, or
 * a team. A submission may be in several. */
#pragma once
#include "base/list.h"

#include <akin/akin.h>

typedef struct {
    uint32_t circle;
    uint32_t next; /* The submission's membership before this one. */
} membership;

typedef struct {
    uint32_t *of;                 /* By submission, its last membership. */
    LIST(membership) memberships; /* That of number 0 stands for none. */
    size_t submission_count;
    uint32_t count;
} circles;

/* Starts with the circles of references and of attempts. */
void circles_init(circles *c, const akin_submission *submissions, size_t count);
void circles_clear(circles *c);

/* The number of a new, empty circle. */
static inline uint32_t circles_add(circles *c) { return c->count++; }
void circles_join(circles *c, size_t submission, uint32_t circle);
bool circles_meet(const circles *c, size_t a, size_t b);
/* Whether it is in any circle but that of the references. */
bool circles_tie(const circles *c, size_t submission);
bool circles_any_meet(const circles *c);
/* Of who is with whom, however the circles are numbered. */
uint64_t circles_digest(const circles *c);
