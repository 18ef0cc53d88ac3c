/* A number that has changed shows even where the code around it does not match: each side then has
 * one number that the other lacks, and the same is done with both. */
#include "compare/port/inspector.h"

typedef struct {
    const step *number, *parent;
} spare_number;

typedef struct {
    const step *first, *end;
} step_range;

/* Languages differ in where they need 0, 1 and -1. */
static bool is_telling(const inspector *in, const step *s) {
    uint32_t label = number_in(in->trees, s)->label;
    return label != '0' && label != '1' && label != ~(uint32_t)'1';
}

/* False unless just one of the telling numbers in the range is one that this side has more often.
 */
static bool find_spare(spare_number *out, const inspector *in, step_range range, bool side) {
    for (const step *parent = range.first; parent < range.end; parent++) {
        for (const step *s = parent + 1; s < parent + parent->size; s += s->size) {
            if (!number_in(in->trees, s) || !is_telling(in, s) || surplus_of(in, s, side) <= 0)
                continue;
            if (out->number) return false;
            *out = (spare_number){s, parent};
        }
    }
    return out->number;
}

static void compare_spares(inspector *in, const step_range ranges[2]) {
    spare_number a = {0}, b = {0};
    if (!find_spare(&a, in, ranges[0], false) || !find_spare(&b, in, ranges[1], true) ||
        a.parent->head != b.parent->head)
        return;
    *list_push(&in->found) =
        (drift){AKIN_DIFFERS_IN_CONSTANT,
                {place_of_number(in, a.number, false), place_of_number(in, b.number, true)}};
}

void inspect_numbers_of(inspector *in, const row *r) {
    const step *a = step_in(in, r, false), *b = step_in(in, r, true);
    compare_spares(in, (step_range[]){{a, a + a->size}, {b, b + b->size}});
}

void inspect_numbers(inspector *in) {
    for (size_t i = 0; i < in->found.count; i++)
        if (in->found.at[i].kind == AKIN_DIFFERS_IN_CONSTANT) return;
    const routine *a = in->aligned->sides[0], *b = in->aligned->sides[1];
    if (!a->steps.count || !b->steps.count) return;
    compare_spares(in, (step_range[]){{a->steps.at, a->steps.at + a->steps.count},
                                      {b->steps.at, b->steps.at + b->steps.count}});
}
