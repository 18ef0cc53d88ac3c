#include "compare/meaning/nearest.h"

#include "compare/meaning/shortlist.h"

#include <math.h>

/* A cell that k-means cannot split, as its points are nearly equal, is read only this far. */
enum { LARGEST_CELL = 8192, POINTS_AT_ONCE = 256 };

typedef struct {
    const cells *cells;
    search_request request;
} search;

static void offer_range(const shortlists *best, const uint32_t *takers, size_t count,
                        part_reader *reader, const space *s, point_range range) {
    for (uint32_t end = range.first + range.count; range.first < end; range.first += range.count) {
        range.count = MIN(end - range.first, POINTS_AT_ONCE);
        const point *others = space_read(reader, s, &range);
        shortlists_offer(best, takers, count, others, range);
    }
}

static void probe_cells(const shortlists *best, part_reader *reader, const cells *c) {
    g_auto(shortlists) probes = shortlists_new(best->queries, best->count, c->probes, -INFINITY);
    shortlists_offer(&probes, NULL, best->count, c->centres, (point_range){0, c->count});
    g_autofree LIST(uint32_t) *takers = g_malloc0_n(c->count, sizeof *takers);
    for (size_t i = 0; i < best->count * c->probes; i++)
        *list_push(&takers[probes.places[i].index]) = i / c->probes;
    for (size_t cell = 0; cell < c->count; cell++) {
        point_range range = {c->starts[cell],
                             MIN(c->starts[cell + 1] - c->starts[cell], LARGEST_CELL)};
        if (takers[cell].count)
            offer_range(best, takers[cell].at, takers[cell].count, reader, &c->points, range);
        g_free(takers[cell].at);
    }
}

static void add_link(link_list *found, const search *job, uint32_t a, uint32_t b) {
    if (b == NO_POINT) return;
    if (job->request.within) a = job->cells->order[a], b = job->cells->order[b];
    *list_push(found) = link_between(MIN(a, b), MAX(a, b));
    if (job->request.both_ways) *list_push(found) = link_between(MAX(a, b), MIN(a, b));
}

static void search_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const search *job = context;
    const search_request *r = &job->request;
    const space *s = &job->cells->points;
    point_range own = block_range(s, block);
    g_auto(part_reader) own_reader = {0}, reader = {0};
    g_auto(shortlists) best = shortlists_new(space_block(&own_reader, s, block), own.count,
                                             r->neighbours, r->least != 0 ? r->least : -INFINITY);
    best.first = own.first;
    best.kinds = r->kinds;
    if (job->cells->centres)
        probe_cells(&best, &reader, job->cells);
    else
        offer_range(&best, NULL, own.count, &reader, s, (point_range){0, s->count});
    link_list found = {0};
    for (uint32_t q = 0; q < own.count; q++) {
        for (size_t i = 0; i < best.size; i++)
            add_link(&found, job, own.first + q, best.places[q * best.size + i].index);
        if (r->least != 0) add_link(&found, job, own.first + q, best.earliest[q]);
    }
    links_deal(out, &found, r->within ? r->within : s);
    g_free(found.at);
}

stage *find_nearest(const cells *c, search_request request, const akin_options *options) {
    size_t bytes = 3 * sizeof(point) + 5 * sizeof(point_link) * request.neighbours;
    return for_blocks(&c->points, "searching", bytes, search_block, &(search){c, request}, options);
}

static void tie_block(void *dealt, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    link_list links = {0};
    list_append_parts(&links, dealt, block);
    links_tidy(&links);
    size_t size = links.count * sizeof *links.at;
    shard_add(out, g_realloc(links.at, size), size);
}

stage *tie_nearest(const cells *c, size_t neighbours, const uint8_t *kinds,
                   const akin_options *options) {
    search_request request = {neighbours, .kinds = kinds, .both_ways = true};
    g_autoptr(stage) dealt = find_nearest(c, request, options);
    return for_blocks(&c->points, NULL, LINKED_BYTES, tie_block, dealt, options);
}

stage *find_nearest_among(const uint32_t *members, size_t count, search_request request,
                          const akin_options *options) {
    if (!count) return NULL;
    point_source source = space_as_source(request.within);
    source.picks = members;
    source.count = count;
    g_auto(cells) c;
    return cells_make(&c, source, PROBES / 3, options) ? find_nearest(&c, request, options) : NULL;
}
