#include "compare/meaning/pairing.h"

link_list links_of_pairs(const set_pair_list *pairs, const cells *c) {
    g_autofree uint32_t *places = g_new(uint32_t, c->points.count);
    for (uint32_t i = 0; i < c->points.count; i++) places[c->order[i]] = i;
    link_list links = {0};
    for (size_t i = 0; i < pairs->count; i++) {
        uint32_t a = places[pairs->at[i].a], b = places[pairs->at[i].b];
        *list_push(&links) = link_between(MIN(a, b), MAX(a, b));
    }
    return links;
}

void add_own_links(link_list *to, const point_link *links, size_t count, point_range own) {
    for (size_t i = 0; i < count; i++)
        if (owner_of(links[i]) - own.first < own.count && owner_of(links[i]) < other_of(links[i]))
            *list_push(to) = links[i];
}

void add_own_ties(link_list *to, const stage *ties, const space *s, size_t block) {
    g_auto(part_reader) reader = {0};
    shard_part all = stage_read(&reader, ties, block, 0);
    add_own_links(to, all.at, all.size / sizeof(point_link), block_range(s, block));
}

void hand_in_pairs(shard *out, set_pair_list pairs, const cells *c) {
    for (size_t i = 0; i < pairs.count; i++) {
        uint32_t a = c->order[pairs.at[i].a], b = c->order[pairs.at[i].b];
        pairs.at[i] = (set_pair){MIN(a, b), MAX(a, b), pairs.at[i].score};
    }
    shard_summarise(out, g_memdup2(&pairs.count, sizeof pairs.count), sizeof pairs.count);
    size_t size = pairs.count * sizeof *pairs.at;
    shard_add(out, g_realloc(pairs.at, size), size);
}

static bool are_ordered(const set_pair_list *pairs) {
    for (size_t i = 1; i < pairs->count; i++)
        if (set_pair_order(&pairs->at[i - 1], &pairs->at[i]) >= 0) return false;
    return true;
}

set_pair_list collect_pairs(stage *s, const akin_options *options) {
    set_pair_list all = {0};
    size_t count = 0;
    for (size_t task = 0; s && task < stage_count(s); task++)
        count += *(const size_t *)stage_summary(s, task).at;
    /* Sorting takes as much again, for a while. */
    if (s && work_reserve(options, 2 * count * sizeof *all.at)) {
        list_reserve(&all, count);
        list_append_parts(&all, s, 0);
    }
    stage_free(s);
    if (!are_ordered(&all)) set_pairs_tidy(&all);
    work_release(options, count * sizeof *all.at);
    return all;
}

set_pair_list pair_with_nearest(point_source source, size_t neighbours,
                                const akin_options *options) {
    g_auto(cells) c;
    cells_make(&c, source, PROBES, options);
    g_autoptr(stage) dealt = find_nearest(&c, (search_request){.neighbours = neighbours}, options);
    link_list links = {0};
    for (size_t block = 0; block < block_count(&c.points); block++)
        list_append_parts(&links, dealt, block);
    set_pair_list pairs = {0};
    for (size_t i = 0; i < links.count; i++)
        *list_push(&pairs) =
            (set_pair){c.order[owner_of(links.at[i])], c.order[other_of(links.at[i])], 0};
    g_free(links.at);
    set_pairs_tidy(&pairs);
    return pairs;
}
