#include "compare/copied/columns.h"

#include "base/numbering.h"
#include "base/radix.h"

enum { ENTRY_BYTES = sizeof(uint32_t) + sizeof(uint16_t) };

/* Each is a hash above a place. */
typedef LIST(uint64_t) entry_list;

/* `seen` is NULL for a set of one, in which no feature comes twice. */
static void add_member(entry_list *list, numbering *seen, const uint32_t *hashes, size_t count,
                       uint32_t place) {
    list_reserve(list, list->count + count);
    if (seen) numbering_reserve(seen, count);
    uint64_t *end = list->at + list->count;
    for (size_t i = 0; i < count; i++) {
        uint32_t next = seen ? seen->count : 0;
        if (!seen || numbering_take(seen, hashes + i, hashes + count) == next)
            *end++ = (uint64_t)hashes[i] << 32 | place;
    }
    list->count = end - list->at;
}

static set_sizes add_set(entry_list lists[VIEW_COUNT], part_reader *reader, const cohort *c,
                         const program_set *set, uint32_t place) {
    set_sizes sizes = {0};
    numbering seen[VIEW_COUNT] = {0};
    size_t sums[VIEW_COUNT] = {0};
    for (uint32_t m = 0; m < set->member_count; m++) {
        const features *f = cohort_representation(reader, c, set->members[m]).at;
        for (view v = 0; v < VIEW_COUNT; v++) {
            size_t count = f->starts[v + 1] - f->starts[v], before = lists[v].count;
            add_member(&lists[v], set->member_count > 1 ? &seen[v] : NULL, f->hashes + f->starts[v],
                       count, place);
            sizes.distinct[v] += lists[v].count - before;
            sums[v] += count;
        }
    }
    for (view v = 0; v < VIEW_COUNT; v++) {
        sizes.per_member[v] = (float)sums[v] / (float)set->member_count;
        g_free(seen[v].slots);
    }
    return sizes;
}

static void add_buckets(shard *out, entry_list list, unsigned bucket_bits) {
    g_autofree uint64_t *spare = g_new(uint64_t, list.count);
    sort_by_top_bits(list.at, spare, list.count, FEATURE_BITS);
    const uint64_t *next = list.at, *end = list.at + list.count;
    for (uint64_t bucket = 0; bucket < 1U << bucket_bits; bucket++) {
        const uint64_t *first = next;
        while (next < end && *next >> 32 >> (32 - bucket_bits) == bucket) next++;
        size_t count = next - first;
        uint32_t *hashes = g_malloc(count * ENTRY_BYTES + 1);
        uint16_t *places = (uint16_t *)(hashes + count);
        for (size_t i = 0; i < count; i++) {
            hashes[i] = first[i] >> 32;
            places[i] = (uint16_t)first[i];
        }
        shard_add(out, hashes, count * ENTRY_BYTES);
    }
}

static void sort_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const layout *l = context;
    const cohort *c = l->cohort;
    g_auto(part_reader) reader = {0};
    entry_list lists[VIEW_COUNT] = {0};
    for (view v = 0; v < VIEW_COUNT; v++) list_reserve(&lists[v], 1);
    set_sizes *sizes = g_new(set_sizes, block_size(l, block));
    for (uint32_t place = 0; place < block_size(l, block); place++)
        sizes[place] = add_set(lists, &reader, c, &c->sets[l->starts.at[block] + place], place);
    shard_add(out, sizes, block_size(l, block) * sizeof *sizes);
    for (view v = 0; v < VIEW_COUNT; v++) {
        add_buckets(out, lists[v], l->bucket_bits);
        g_free(lists[v].at);
    }
}

stage *sort_columns(const layout *l, const akin_options *options) {
    return stage_run(&(stage_plan){"sorting", l->block_count, (void *)l, sort_block,
                                   .task_bytes = l->task_bytes, .is_read_in_order = true},
                     options);
}

column read_column(part_reader *reader, const stage *columns, size_t block, size_t bucket) {
    shard_part bytes = stage_read(reader, columns, block, 1 + bucket);
    const uint32_t *hashes = bytes.at;
    size_t count = bytes.size / ENTRY_BYTES;
    return (column){hashes, (const uint16_t *)(hashes + count), count};
}

const set_sizes *read_sizes(part_reader *reader, const stage *columns, size_t block) {
    return stage_read(reader, columns, block, 0).at;
}
