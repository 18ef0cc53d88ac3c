#include "run.h"
#include "verbs.h"

int clones_verb(const settings *s) {
    if (!s->operand_count) return complain("name where to look, as in `akin clones src/`");
    return run_search(s, AKIN_DOES_IT_DO_THE_SAME, AKIN_INPUT_FILES);
}
