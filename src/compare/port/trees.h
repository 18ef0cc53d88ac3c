/* The two trees of a port, read once. */
#pragma once
#include "compare/port/routine.h"

typedef LIST(akin_notice) notice_list;

typedef struct {
    source_set sources;     /* The first side's, then the second's; */
    LIST(routine) routines; /* and so are these, each file's in order. */
    uint32_t split;         /* The first routine of the second side. */
    LIST(name) names;
    notice_list notices;
} trees;

void trees_read(trees *out, const akin_submission *const sides[2], const model *m,
                const akin_options *options);
void trees_clear(trees *t);

static inline bool side_of(const trees *t, uint32_t routine_index) {
    return routine_index >= t->split;
}

/* The number that a step is or names, or NULL. */
static inline const step *number_in(const trees *t, const step *s) {
    if (kind_of_step(s) != STEP_NAME) return kind_of_step(s) == STEP_NUMBER ? s : NULL;
    const step *value = &t->names.at[s->label].value;
    return value->head ? value : NULL;
}

static inline bool is_called(const trees *t, const step *s, const char *spelling) {
    return s->head == STEP_NAME && t->names.at[s->label].spelling == label_for(spelling);
}
