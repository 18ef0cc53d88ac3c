/* A score weighs what two share against what each holds, so enough unrelated code beside a copy
 * takes it below the cut. The teacher must at least be told where that may have happened. */
#include "decide/check/padding.h"

#include "base/order.h"

enum {
    TIMES_USUAL = 5,
    FEWEST_SUBMISSIONS = 3,
    LEAST_TOKENS = 1000,
    LEAST_HELD = 100,
    MOST_NOTICES = 5
};

static const float LEAST_SCORE = 0.2F;

typedef struct {
    uint32_t tokens, submission;
} size;

static int largest_first(const void *left, const void *right) {
    const size *a = left, *b = right;
    return ORDER(b->tokens, a->tokens) ?: ORDER(a->submission, b->submission);
}

static void note(akin_result *r, uint32_t submission, const char *reason) {
    const char *name = r->cohort.programs[submission].submission->name;
    for (size_t i = 0; i < r->notices.count; i++)
        if (r->notices.at[i].path == name) return;
    *list_push(&r->notices) = (akin_notice){name, reason, false};
}

/* Whether a pair came near a flag, though one side is much the larger. */
static bool is_lopsided(const akin_result *r, set_pair p) {
    if (p.score < LEAST_SCORE || is_too_short(r, p.a, p.b) || is_flagged(r, p.a, p.b, p.score))
        return false;
    uint32_t a = cohort_program(&r->cohort, p.a)->own_tokens,
             b = cohort_program(&r->cohort, p.b)->own_tokens;
    return MAX(a, b) / 2 >= MIN(a, b);
}

static void note_holders(akin_result *r) {
    set_pair_list near = {0};
    for (size_t i = 0; i < r->scored.count; i++)
        if (is_lopsided(r, r->scored.at[i])) *list_push(&near) = r->scored.at[i];
    list_sort(&near, set_pair_best_first);
    for (size_t i = 0; i < MIN(near.count, MOST_NOTICES); i++) {
        uint32_t a = r->cohort.sets[near.at[i].a].members[0],
                 b = r->cohort.sets[near.at[i].b].members[0];
        akin_evidence *e = akin_result_explain(r, a, b);
        bool is_a = e->a_tokens > e->b_tokens;
        uint32_t larger = is_a ? a : b, smaller = MIN(e->a_tokens, e->b_tokens);
        if (smaller >= LEAST_HELD && (is_a ? e->b_matched : e->a_matched) > smaller / 3 * 2 &&
            !r->cohort.programs[larger].submission->is_reference)
            note(r, larger,
                 "holds most of another's code beside much else, which lowers their score; --top "
                 "shows the pair");
        akin_evidence_free(e);
    }
    g_free(near.at);
}

static void note_giants(akin_result *r) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(r->collection, &count);
    LIST(size) sizes = {0};
    for (uint32_t i = 0; i < count; i++)
        if (!all[i].is_reference && akin_result_standing(r, i) == AKIN_JUDGED)
            *list_push(&sizes) = (size){akin_result_tokens(r, i), i};
    list_sort(&sizes, largest_first);
    for (size_t i = 0; sizes.count >= FEWEST_SUBMISSIONS && i < MIN(sizes.count, MOST_NOTICES); i++)
        if (sizes.at[i].tokens / TIMES_USUAL > sizes.at[sizes.count / 2].tokens &&
            sizes.at[i].tokens >= LEAST_TOKENS)
            note(r, sizes.at[i].submission,
                 "holds over 5 times the usual amount of code, which lowers its scores");
    g_free(sizes.at);
}

void note_padding(akin_result *r) {
    note_giants(r);
    note_holders(r);
}
