#include "run.h"
#include "verbs.h"

int check_verb(const settings *s) {
    if (!s->operand_count) return complain("name what to check, as in `akin check submissions/`");
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_SUBMISSIONS, s->operands, s->operand_count) || !run_check(&r))
        return EXIT_ERROR;
    return run_report(&r, NULL);
}
