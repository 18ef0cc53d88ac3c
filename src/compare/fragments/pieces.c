/* The pieces are the runs of whole statements with balanced brackets whose weights, less a price
 * for each piece, add up to most. One pass finds them, with a stack of the best start at each
 * level. */
#include "compare/fragments/pieces.h"

#include "compare/fragments/blocks.h"

#include <string.h>

/* For the place before each step. */
struct choice {
    int64_t best;  /* The worth of the best pieces up to there. */
    uint32_t from; /* Where the piece starts that ends there, or NO_PIECE. */
    bool is_taken; /* The step lies in a finding. */
};

enum { NO_PIECE = INT32_MAX };

/* The best place so far to start a piece at one level. */
struct opening {
    uint32_t step;
    int64_t worth;
};

/* Whether a piece from `first` up to `here` ends where a block of its own is complete. */
static bool may_end(const weighed_step *first, const weighed_step *here) {
    for (int side = 0; side < 2; side++)
        if (here->before[side].depth != first->before[side].depth ||
            here->before[side].indent > first->before[side].indent)
            return false;
    return true;
}

/* Whether a piece from `first` would leave its block if it took in `here`. */
static bool must_end(const weighed_step *first, const weighed_step *here) {
    for (int side = 0; side < 2; side++) {
        level start = first->before[side], now = here->before[side];
        if (here->lowest[side] < start.depth ||
            (now.depth == start.depth && now.indent < start.indent))
            return true;
    }
    return false;
}

static void offer_opening(cutter *c, uint32_t n) {
    const weighed_step *steps = c->scales.steps.at;
    struct opening here = {n, c->choices.at[n].best - steps[n].total};
    struct opening *top = c->openings.count ? &c->openings.at[c->openings.count - 1] : NULL;
    if (!top || memcmp(steps[top->step].before, steps[n].before, sizeof steps->before) != 0) {
        *list_push(&c->openings) = here;
    } else if (here.worth >= top->worth) {
        *top = here;
    }
}

static bool starts_by_closing(const alignment *a, uint32_t n) {
    return statement_closes(a->sides[0], a->steps.at[n].at[0]);
}

static bool follows_opening(const alignment *a, uint32_t n) {
    return statement_leads_on(a->sides[0], a->steps.at[n - 1].at[0], a->steps.at[n].at[0]);
}

static void choose(cutter *c, const alignment *a, int64_t price) {
    uint32_t last = a->steps.count - 1;
    list_reserve(&c->choices, last + 1);
    c->openings.count = 0;
    for (uint32_t n = 0; n <= last; n++) {
        const weighed_step *w = &c->scales.steps.at[n];
        struct choice *here = &c->choices.at[n];
        *here = (struct choice){n ? here[-1].best : 0, NO_PIECE, false};
        for (; c->openings.count; c->openings.count--) {
            const struct opening *top = &c->openings.at[c->openings.count - 1];
            const weighed_step *start = &c->scales.steps.at[top->step];
            int64_t worth = top->worth + w->total - price;
            if (worth > here->best && may_end(start, w) && !follows_opening(a, n))
                *here = (struct choice){worth, top->step, false};
            if (n < last && !must_end(start, w)) break;
        }
        if (n < last && !starts_by_closing(a, n) && !must_end(w, w)) offer_opening(c, n);
    }
}

typedef struct {
    uint32_t first, end;
} step_run;

/* The next steps from `from` on, and before `end`, that are the same on both sides. */
static step_run next_exact_run(const cutter *c, uint32_t from, uint32_t end) {
    while (from < end && !c->scales.steps.at[from].identical) from++;
    step_run run = {from, from};
    while (run.end < end && c->scales.steps.at[run.end].identical) run.end++;
    return run;
}

static int64_t weight_of(const cutter *c, step_run run) {
    return c->scales.steps.at[run.end].total - c->scales.steps.at[run.first].total;
}

static bool is_balanced(const cutter *c, step_run run) {
    const weighed_step *all = c->scales.steps.at;
    for (uint32_t n = run.first; n < run.end; n++)
        if (must_end(&all[run.first], &all[n])) return false;
    return may_end(&all[run.first], &all[run.end]) && !follows_opening(c->scales.aligned, run.end);
}

/* An exact copy is not called renamed because the statements beside it happen to look alike. */
static step_run exact_core(cutter *c, const source_set *sources, step_run whole) {
    for (step_run run = {0, whole.first};
         (run = next_exact_run(c, run.end, whole.end)).first < whole.end;) {
        if (run.first == whole.first && run.end == whole.end) break;
        if (4 * (weight_of(c, whole) - weight_of(c, run)) <= sources->least_tokens &&
            is_balanced(c, run) && !scales_judge(&c->scales, sources, run.first, run.end))
            return run;
    }
    return whole;
}

static piece piece_of(const alignment *a, step_run run, akin_quiet_rule rule) {
    return (piece){
        {alignment_side(a, 0, run.first, run.end), alignment_side(a, 1, run.first, run.end)}, rule};
}

static void add_chosen(cutter *c, const source_set *sources, step_run run) {
    akin_quiet_rule rule = scales_judge(&c->scales, sources, run.first, run.end);
    if (!rule) run = exact_core(c, sources, run);
    for (uint32_t n = run.first; !rule && n < run.end; n++) c->choices.at[n].is_taken = true;
    *list_push(&c->pieces) = piece_of(c->scales.aligned, run, rule);
}

/* An exact copy that is long enough counts even if it ends within a block, or starts within one. It
 * is shown with the rest of that block, unless the rest is the greater part. */
static void add_exact_run(cutter *c, const source_set *sources, step_run run) {
    const alignment *a = c->scales.aligned;
    int64_t untaken = 0;
    for (uint32_t n = run.first; n < run.end; n++)
        if (!c->choices.at[n].is_taken) untaken += c->scales.steps.at[n].tokens;
    if (untaken < sources->least_tokens || scales_judge(&c->scales, sources, run.first, run.end))
        return;
    while (run.first < run.end && starts_by_closing(a, run.first)) run.first++;
    while (run.first < run.end && follows_opening(a, run.end)) run.end--;
    piece p = piece_of(a, run, AKIN_QUIET_NONE);
    for (int side = 0; side < 2; side++) {
        stretch *s = &p.sides[side];
        if (run.first == run.end || !complete_blocks(s, sources, stretch_length(*s)) ||
            stretch_length(*s) < sources->least_tokens || !stretch_is_tall(sources, *s))
            return;
    }
    if (!stretches_overlap(p.sides[0], p.sides[1])) *list_push(&c->pieces) = p;
}

void cut_pieces(cutter *c, const alignment *a, const source_set *sources, twin_test twins) {
    scales_weigh(&c->scales, a, sources->least_tokens, twins);
    choose(c, a, (int64_t)sources->least_tokens * 3 / 5 + 1);
    c->pieces.count = 0;
    uint32_t last = a->steps.count - 1;
    for (uint32_t end = last; end;) {
        uint32_t first = c->choices.at[end].from;
        if (first != NO_PIECE) add_chosen(c, sources, (step_run){first, end});
        end = MIN(first, end - 1);
    }
    for (step_run run = {0}; (run = next_exact_run(c, run.end, last)).first < last;)
        add_exact_run(c, sources, run);
}

void cutter_free(cutter *c) {
    g_free(c->pieces.at);
    g_free(c->choices.at);
    g_free(c->openings.at);
    scales_free(&c->scales);
}
