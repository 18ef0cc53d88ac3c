/* The constants, operations, calls and loops that two programs have in common. */
#pragma once
#include "compare/meaning/model.h"
#include "represent/program/program.h"

/* The most telling few, each as a line on either side. The model keeps what it reads of each
 * submission, so it must not serve another collection afterwards. */
akin_evidence *find_shared(const model *m, const program *a, const program *b);
