/* A pair's evidence, and what makes it unusual in its class. */
#pragma once
#include "explain/reasons/background.h"

typedef struct {
    const program *sides[2];
    akin_evidence *evidence;
    bool shows_common;       /* The matches hold common code too. */
    const background *class; /* NULL for a case without reasons. */
    uint32_t equals;         /* If the two are equals: how many there are, with themselves. */
} case_facts;

/* Takes the evidence. */
akin_case *case_new(const case_facts *facts);
