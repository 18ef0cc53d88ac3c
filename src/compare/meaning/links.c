#include "compare/meaning/links.h"

#include "base/radix.h"

/* So many points that nobody wants cost no more to read than another call does. */
enum { LONGEST_GAP = 8, LONGEST_READ = 256 };

void links_deal(shard *out, const link_list *found, const space *s) {
    g_autofree link_list *parts = g_new0(link_list, block_count(s));
    uint32_t size = s->block_size;
    for (size_t i = 0; i < found->count; i++) parts[owner_of(found->at[i]) / size].capacity++;
    for (size_t b = 0; b < block_count(s); b++) parts[b].at = g_new(point_link, parts[b].capacity);
    for (size_t i = 0; i < found->count; i++) {
        link_list *part = &parts[owner_of(found->at[i]) / size];
        part->at[part->count++] = found->at[i];
    }
    for (size_t b = 0; b < block_count(s); b++)
        shard_add(out, parts[b].at, parts[b].count * sizeof(point_link));
}

void links_tidy(link_list *links) {
    g_autofree point_link *spare = g_new(point_link, links->count);
    sort_by_top_bits(links->at, spare, links->count, 64);
    size_t kept = 0;
    for (size_t i = 0; i < links->count; i++)
        if (!kept || links->at[i] != links->at[kept - 1]) links->at[kept++] = links->at[i];
    links->count = kept;
}

const point *link_follow(link_reader *r, const space *s, const point_link *at,
                         const point_link *end) {
    uint32_t wanted = other_of(*at), last = wanted;
    if (wanted - r->range.first >= r->range.count) {
        while (++at < end && other_of(*at) - last <= LONGEST_GAP && last - wanted < LONGEST_READ)
            last = other_of(*at);
        r->range = (point_range){wanted, last - wanted + 1};
        r->points = space_read(&r->reader, s, &r->range);
    }
    return &r->points[wanted - r->range.first];
}

float *links_measure(const space *s, const point_link *links, size_t count) {
    if (!count) return NULL;
    size_t block = owner_of(*links) / s->block_size, first = block_range(s, block).first;
    g_auto(part_reader) reader = {0};
    g_auto(link_reader) others = {0};
    const point *own = space_block(&reader, s, block), *owners[TILE];
    float *cosines = g_new(float, count);
    for (size_t i = 0, run; i < count; i += run) {
        const point_link *at = links + i;
        for (run = 0; run < MIN(TILE, count - i) && other_of(at[run]) == other_of(*at); run++)
            owners[run] = &own[owner_of(at[run]) - first];
        cosine_row(cosines + i, link_follow(&others, s, at, links + count), owners, run);
    }
    return cosines;
}
