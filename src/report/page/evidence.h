/* The records behind a pair's view: each side's files, and what the two share. */
#pragma once
#include "decide/check/result.h"
#include "report/page/document.h"

/* The matched share of each side in percent; negative where the evidence is not passages. */
typedef struct {
    int a, b;
} shares;

json_t *evidence_record(shares *out, const akin_result *result, akin_pair pair);
json_t *files_record(const akin_result *result, uint32_t submission);
/* The file's SHA-256, and what it was taken of. */
json_t *hash_record(const akin_file *file);
