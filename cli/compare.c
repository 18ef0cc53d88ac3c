#include "run.h"
#include "verbs.h"

#include <stdlib.h>
#include <string.h>

/* By its name, which may be a row's id, or else by another path to the same place. */
static bool find_submission(uint32_t *out, const akin_collection *collection, const char *wanted) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (*out = 0; *out < count; ++*out)
        if (strcmp(submissions[*out].name, wanted) == 0) return true;
    g_autofree char *place = realpath(wanted, NULL);
    for (*out = 0; place && *out < count; ++*out) {
        g_autofree char *other = realpath(submissions[*out].name, NULL);
        if (g_strcmp0(place, other) == 0) return true;
    }
    complain("%s is not one of the submissions in --among; name it as `akin check` does", wanted);
    return false;
}

static bool read_among(run *r, const settings *s, uint32_t *a, uint32_t *b) {
    if (!run_read(r, s, AKIN_INPUT_SUBMISSIONS, (char **)s->among->pdata, s->among->len) ||
        !find_submission(a, r->collection, s->operands[0]) ||
        !find_submission(b, r->collection, s->operands[1]))
        return false;
    if (*a == *b) complain("%s and %s are the same submission", s->operands[0], s->operands[1]);
    return *a != *b;
}

int compare_verb(const settings *s) {
    if (s->operand_count != 2) return complain("name two files or folders: `akin compare A B`");
    g_auto(run) r = {0};
    uint32_t a = 0, b = 1;
    bool ready = s->among->len ? read_among(&r, s, &a, &b)
                               : run_read(&r, s, AKIN_INPUT_SUBMISSION, s->operands, 2);
    r.options.select = AKIN_SELECT_ALL;
    if (!ready || !run_check(&r)) return EXIT_ERROR;
    if (!s->among->len) return run_report(&r, NULL);

    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, r.result, &cursor);)
        if (pair.a == MIN(a, b) && pair.b == MAX(a, b)) break;
    return run_report(&r, &pair);
}
