/* A number that has changed shows even where the statements around it do not match: each routine
 * then has one number that the other lacks, and the same is done with both. */
#include "port/inspector.h"

typedef struct {
    const step *number, *parent;
} spare_number;

/* Languages differ in where they need 0, 1 and -1. */
static bool is_telling(const step *number) {
    return number->label != '0' && number->label != '1' && number->label != ~(uint32_t)'1';
}

/* False unless the side has just one telling value more often than the other. */
static bool find_spare(spare_number *out, const inspector *in, bool side) {
    const routine *r = in->aligned->sides[side];
    for (const step *parent = r->steps.at; parent < r->steps.at + r->steps.count; parent++) {
        for (const step *s = parent + 1; s < parent + parent->size; s += s->size) {
            const step *number = number_in(in->trees, s);
            if (!number || !is_telling(number) || surplus_of(in, s, side) <= 0) continue;
            if (out->number) return false;
            *out = (spare_number){s, parent};
        }
    }
    return out->number;
}

void inspect_numbers(inspector *in) {
    for (size_t i = 0; i < in->found.count; i++)
        if (in->found.at[i].kind == AKIN_DIFFERS_IN_CONSTANT) return;
    spare_number a = {0}, b = {0};
    if (!find_spare(&a, in, false) || !find_spare(&b, in, true) || a.parent->head != b.parent->head)
        return;
    *list_push(&in->found) =
        (drift){AKIN_DIFFERS_IN_CONSTANT,
                {place_of_number(in, a.number, false), place_of_number(in, b.number, true)}};
}
