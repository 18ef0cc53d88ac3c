/* The programs that a network learns from, and the pairs that are drawn from them. */
#pragma once
#include "compare/methods/onespace/network.h"

typedef struct {
    uint32_t first, count; /* Of the programs. */
} problem;

typedef LIST(problem) problem_list;

typedef struct {
    const reading **programs; /* Problem after problem. */
    problem_list taught, held_out;
    bool is_across; /* Only programs of two languages are paired. */
    size_t program_count, too_large;
    uint64_t fingerprint;
} syllabus;

/* Borrows the readings. A program is left out if its reading or its problem is NULL. */
syllabus syllabus_new(reading *const *readings, const char *const *problems, size_t count);
void syllabus_clear(syllabus *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(syllabus, syllabus_clear)

/* The steps in which each problem gives about 25 true pairs. */
size_t steps_in_epoch(const syllabus *s);

typedef struct {
    LIST(const reading *) programs;
    LIST(uint32_t) problems;  /* Of each program. */
    LIST(siamese_pair) pairs; /* Their weights add up to 1. */
} drawing;

/* The false pairs weigh `ratio` times as much as the true ones. */
drawing draw_to_learn(const syllabus *s, unsigned ratio, uint64_t seed);
/* Always the same pairs, of problems that are held out. */
drawing draw_to_test(const syllabus *s, unsigned ratio);
void drawing_clear(drawing *d);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(drawing, drawing_clear)
