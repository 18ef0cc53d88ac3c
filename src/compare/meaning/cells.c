/* The centres come from a few rounds of k-means on a sample. */
#include "compare/meaning/cells.h"

#include "compare/meaning/shortlist.h"
#include "shards/sizes.h"

enum {
    CELL_SIZE = 256, /* On average. Past a million points, it grows with their root. */
    CELL_FACTOR = 4,
    SAMPLED = 32, /* For each cell. */
    ROUNDS = 5,
};

typedef struct {
    point_source source;
    space blocks; /* Only to cut the work. */
    const cells *cells;
    const uint32_t *homes; /* The cell of each of the source's points. */
} sorting;

static void find_homes_of_block(void *context, G_GNUC_UNUSED void *scratch, size_t block,
                                shard *out) {
    const sorting *job = context;
    point_range own = block_range(&job->blocks, block);
    g_autofree point *points = read_points(&job->source, own);
    g_auto(shortlists) best = shortlists_new(points, own.count, 1, -INFINITY);
    shortlists_offer(&best, NULL, own.count, job->cells->centres,
                     (point_range){0, job->cells->count});
    uint32_t *homes = g_new(uint32_t, own.count);
    for (size_t i = 0; i < own.count; i++) homes[i] = best.places[i].index;
    shard_summarise(out, homes, own.count * sizeof *homes);
}

static uint32_t *find_homes(const cells *c, point_source source, const char *name,
                            const akin_options *options) {
    sorting job = {source, space_for(source.count), c, NULL};
    return table_from(
        for_blocks(&job.blocks, name, 2 * sizeof(point), find_homes_of_block, &job, options));
}

static void centre_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const sorting *job = context;
    point_range own = block_range(&job->blocks, block);
    g_autofree float(*sums)[VECTOR_WIDTH] = g_malloc0_n(own.count, sizeof *sums);
    g_auto(part_reader) reader = {0};
    for (uint32_t i = 0; i < job->source.count; i++) {
        if (job->homes[i] - own.first >= own.count) continue;
        point member = job->source.read(job->source.context, &reader, i);
        point_add(sums[job->homes[i] - own.first], &member, 1);
    }
    point *centres = g_new(point, own.count);
    for (size_t i = 0; i < own.count; i++) centres[i] = point_from(sums[i]);
    shard_summarise(out, centres, own.count * sizeof *centres);
}

static void find_centres(cells *c, point_source source, const akin_options *options) {
    size_t count = c->count * SAMPLED;
    g_autofree uint32_t *picks = g_new(uint32_t, count), *homes = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t at = i * source.count / count;
        picks[i] = source.picks ? source.picks[at] : at;
        homes[i] = i % SAMPLED ? NO_POINT : i / SAMPLED;
    }
    g_auto(space) sample =
        space_from((point_source){count, source.context, source.read, picks}, NULL, options);
    for (int round = 0; round <= ROUNDS; round++) {
        sorting job = {space_as_source(&sample), space_for(c->count), c, homes};
        if (round) g_free(homes), job.homes = homes = find_homes(c, job.source, NULL, options);
        g_free(c->centres);
        c->centres = table_from(
            for_blocks(&job.blocks, NULL, 5 * sizeof(point), centre_block, &job, options));
    }
}

/* Each centre is followed by the nearest of those that are left. */
static void chain_centres(point *centres, size_t count) {
    for (uint32_t next = 1; next < count; next++) {
        g_auto(shortlists) best = shortlists_new(&centres[next - 1], 1, 1, -INFINITY);
        shortlists_offer(&best, NULL, 1, &centres[next], (point_range){next, count - next});
        point nearest = centres[best.places->index];
        centres[best.places->index] = centres[next];
        centres[next] = nearest;
    }
}

/* Reserved for as long as the cells last. */
static size_t bytes_of(const cells *c) {
    return 3 * c->points.count * sizeof *c->order + 2 * c->count * sizeof *c->centres;
}

bool cells_make(cells *out, point_source source, size_t probes, const akin_options *options) {
    size_t count = MIN(source.count / CELL_SIZE, task_share(source.count, CELL_FACTOR));
    if (count <= probes || options->exhaustive) count = 1;
    *out = (cells){space_for(source.count), .count = count, .probes = probes, .options = options};
    if (!work_reserve(options, bytes_of(out))) return false;
    g_autofree uint32_t *homes = NULL;
    if (count > 1) {
        find_centres(out, source, options);
        if (!out->centres) return false;
        chain_centres(out->centres, count);
        if (!(homes = find_homes(out, source, "sorting", options))) return false;
    }
    /* starts[c + 1] is where c is filled, and so ends as the start of the next. */
    uint32_t *starts = out->starts = g_new0(uint32_t, count + 2);
    out->order = g_new(uint32_t, source.count);
    for (size_t i = 0; homes && i < source.count; i++) starts[homes[i] + 2]++;
    for (size_t c = 2; c <= count; c++) starts[c] += starts[c - 1];
    for (size_t i = 0; i < source.count; i++)
        out->order[starts[homes ? homes[i] + 1 : 1]++] = source.picks ? source.picks[i] : i;
    source.picks = out->order;
    out->points = space_from(source, NULL, options);
    return out->points.blocks;
}

void cells_clear(cells *c) {
    work_release(c->options, bytes_of(c));
    space_spend(&c->points);
    g_free(c->order);
    g_free(c->centres);
    g_free(c->starts);
}
