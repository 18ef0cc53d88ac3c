/* Classes of random programs, with copies planted in them. */
#pragma once
#include "support.h"

typedef struct {
    GPtrArray *programs; /* The one at place i is submission i. */
    const char *base;
    uint32_t references; /* So many of the first programs are reference work. */
    uint32_t most_holders;
    akin_collection *collection;
    akin_result *result;
} course;

course honest_course(uint32_t seed, int size, int functions);
const char *code_of(const course *c, uint32_t i);
/* Takes `code`, and returns its submission. */
uint32_t hand_in(course *c, char *code);
void put_before_each(course *c, const char *text, guint count);
void course_clear(course *c);
/* The caller frees them. */
akin_input *inputs_of(const course *c, size_t *count);
/* Returns the number of flagged pairs. */
size_t check_on(course *c, unsigned jobs);
size_t check(course *c);
akin_pair pair_of(const course *c, uint32_t a, uint32_t b);
size_t only_group_size(const course *c);
/* Takes `code`. */
char *replace(char *code, const char *pattern, const char *replacement);
char *renamed(const char *code);
/* Also with dead code and a new variable in most statements, other literals, and its functions in
 * the opposite order. */
char *disguised(const char *code);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(course, course_clear)
