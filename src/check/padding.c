/* A score weighs what two share against what each holds, so enough unrelated code beside a copy
 * takes it below the cut. The teacher must at least be told where that may have happened. */
#include "check/padding.h"

#include "base/order.h"

enum { TIMES_USUAL = 5, FEWEST_SUBMISSIONS = 3, LEAST_TOKENS = 1000, MOST_NOTICES = 5 };

typedef struct {
    uint32_t tokens, submission;
} size;

static int largest_first(const void *left, const void *right) {
    const size *a = left, *b = right;
    return ORDER(b->tokens, a->tokens) ?: ORDER(a->submission, b->submission);
}

void note_padding(akin_result *r) {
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
            *list_push(&r->notices) = (akin_notice){
                all[sizes.at[i].submission].name,
                "holds over 5 times the usual amount of code, which lowers its scores", false};
    g_free(sizes.at);
}
