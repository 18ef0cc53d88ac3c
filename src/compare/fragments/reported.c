#include "compare/fragments/reported.h"

static int by_place(const void *a, const void *b) {
    const reported_function *x = a, *y = b;
    return stretch_order(x->where, y->where) ?: ORDER(x->class, y->class);
}

reported_code reported_in(const findings *found, size_t sources) {
    reported_code r = {.first = g_new0(uint32_t, sources + 1)};
    for (uint32_t c = 0; c < found->classes.count; c++) {
        found_class class = found->classes.at[c];
        for (size_t i = class.first; i < class.first + class.count; i++)
            *list_push(&r.functions) = (reported_function){found->copies.at[i].where, c + 1};
    }
    list_sort(&r.functions, by_place);
    reported_function *all = r.functions.at;
    size_t kept = 0;
    for (size_t i = 0; i < r.functions.count; i++) {
        if (kept && stretches_overlap(all[i].where, all[kept - 1].where)) continue;
        all[kept++] = all[i];
        r.first[all[i].where.source + 1]++;
    }
    r.functions.count = kept;
    for (size_t s = 0; s < sources; s++) r.first[s + 1] += r.first[s];
    return r;
}

void reported_clear(reported_code *r) {
    g_free(r->functions.at);
    g_free(r->first);
}
