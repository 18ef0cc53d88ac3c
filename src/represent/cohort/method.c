#include "represent/cohort/method.h"

#include "base/order.h"

set_pair_list set_pairs_all(size_t count) {
    set_pair_list pairs = {0};
    list_reserve(&pairs, count * (count - 1) / 2);
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++) pairs.at[pairs.count++] = (set_pair){a, b, 0};
    return pairs;
}

void set_pairs_tidy(set_pair_list *pairs) {
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        pairs->at[i] = (set_pair){MIN(p.a, p.b), MAX(p.a, p.b), p.score};
    }
    list_sort(pairs, set_pair_order);
    size_t kept = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        if (p.a != p.b && (!kept || set_pair_order(&p, &pairs->at[kept - 1])))
            pairs->at[kept++] = p;
    }
    pairs->count = kept;
}

set_pair_list *set_pairs_split(const set_pair_list *pairs, size_t count) {
    set_pair_list *lists = g_new0(set_pair_list, count);
    for (size_t i = 0; i < pairs->count; i++) *list_push(&lists[pairs->at[i].a]) = pairs->at[i];
    return lists;
}

set_pair_list set_pairs_join(set_pair_list *lists, size_t count) {
    set_pair_list all = {0};
    for (set_pair_list *list = lists; list < lists + count; list++) {
        for (size_t i = 0; i < list->count; i++) *list_push(&all) = list->at[i];
        g_free(list->at);
    }
    g_free(lists);
    return all;
}
