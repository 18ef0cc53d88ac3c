/* A review while it is made. */
#pragma once
#include "base/list.h"

#include <akin/gate.h>

/* How a copy compares with the copies that there were before the changes. */
typedef enum { PAST_NONE = 0, PAST_SAME, PAST_OTHERWISE } past;

typedef struct {
    akin_clone_class class;
    akin_clone_note *notes; /* For each copy. */
    past *pasts;
    akin_drift drift;
    bool is_accepted, is_unjudged;
} reviewed_class;

typedef LIST(reviewed_class) reviewed_classes;

/* Sets `drift`, and appends the classes that drifted apart. Those own their copies. */
void find_drift(reviewed_classes *classes, const akin_changes *changes);

static inline void reviewed_class_clear(reviewed_class *c) {
    if (c->drift == AKIN_DRIFT_APART) g_free((void *)c->class.clones);
    g_free(c->notes);
    g_free(c->pasts);
}
