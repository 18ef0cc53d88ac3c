/* What two programs share, as regions of their files. */
#pragma once
#include "represent/cohort/cohort.h"

/* The passages that most of a collection has. They are no evidence. */
typedef struct common_code common_code;

common_code *common_code_new(const cohort *c, const akin_options *options);
void common_code_free(common_code *common);

/* Leaves out the common code, which may be NULL. */
akin_evidence *evidence_find(const program *a, const program *b, const common_code *common);

/* Of the two sides together, rounded down. */
unsigned matched_percent(const akin_evidence *e);
