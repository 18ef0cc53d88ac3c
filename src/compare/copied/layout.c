#include "compare/copied/layout.h"

enum {
    FEATURES_A_TOKEN = 5,
    BLOCK_FACTOR = 100,
    BLOCKS_A_BUCKET = 6, /* A large view has about a sixth of the features. */
    BYTES_A_FEATURE = 20,
};

static size_t features_in(const cohort *c, size_t set) {
    return (size_t)FEATURES_A_TOKEN * cohort_program(c, set)->own_tokens;
}

layout layout_new(const cohort *c) {
    layout l = {.cohort = c};
    size_t total = 0, largest = 0;
    for (size_t s = 0; s < c->set_count; s++) {
        total += features_in(c, s);
        largest = MAX(largest, features_in(c, s));
    }
    size_t share = task_share(total, BLOCK_FACTOR);
    for (size_t s = 0, filled = share; s < c->set_count; filled += features_in(c, s++)) {
        if (filled < share && s - l.starts.at[l.starts.count - 1] < 1 << PLACE_BITS) continue;
        *list_push(&l.starts) = s;
        filled = 0;
    }
    l.block_count = l.starts.count;
    *list_push(&l.starts) = c->set_count;
    while ((size_t)BLOCKS_A_BUCKET << l.bucket_bits < l.block_count) l.bucket_bits++;
    l.bucket_count = (size_t)VIEW_COUNT << l.bucket_bits;
    l.task_bytes = BYTES_A_FEATURE * (share + largest);
    return l;
}

void layout_clear(layout *l) { g_free(l->starts.at); }

stage *for_each_block(const layout *l, const char *name, void *context,
                      void (*each)(void *context, void *scratch, size_t block, shard *out),
                      const akin_options *options) {
    return stage_run(
        &(stage_plan){name, l->block_count, context, each, .task_bytes = l->task_bytes}, options);
}
