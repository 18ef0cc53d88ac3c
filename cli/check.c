#include "run.h"
#include "verbs.h"

int check_verb(const settings *s) {
    if (!s->operand_count) return complain("name what to check, as in `akin check submissions/`");
    return run_search(s, AKIN_WAS_IT_COPIED, AKIN_INPUT_SUBMISSIONS);
}
