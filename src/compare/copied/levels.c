#include "compare/copied/levels.h"

#include "base/greatest.h"
#include "compare/copied/candidates.h"
#include "compare/copied/parties.h"
#include "shards/lists.h"

#include <math.h>

/* It is the likeness to this neighbour, who is past all but the largest rings. */
enum { LEVEL_RANK = 20 };
_Static_assert((int)LEVEL_RANK <= NEIGHBOURS, "a set's candidates must reach that far");

void deal_likenesses(shard *out, const layout *l, const set_pair_list *pairs) {
    const program_set *sets = l->cohort->sets;
    g_autofree set_pair_list *dealt = g_new0(set_pair_list, l->block_count);
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        uint32_t a = sets[p.a].party, b = sets[p.b].party;
        *list_push(&dealt[block_of(l, a)]) = (set_pair){a, b, p.score};
        *list_push(&dealt[block_of(l, b)]) = (set_pair){b, a, p.score};
    }
    for (const set_pair_list *list = dealt; list < dealt + l->block_count; list++)
        shard_add(out, g_renew(set_pair, list->at, list->count), list->count * sizeof *list->at);
}

typedef struct {
    const layout *layout;
    const stage *dealt;
} levelling;

static void level_block(void *context, G_GNUC_UNUSED void *scratch, size_t block, shard *out) {
    const levelling *job = context;
    const layout *l = job->layout;
    set_pair_list alike = {0};
    list_append_parts(&alike, job->dealt, block);
    merge_attempts(&alike, l->cohort);
    size_t first = l->starts.at[block], count = block_size(l, block);
    g_autofree float(*best)[LEVEL_RANK] = g_malloc0_n(count, sizeof *best);
    for (size_t i = 0; i < alike.count; i++)
        keep_greatest(best[alike.at[i].a - first], LEVEL_RANK, alike.at[i].score);
    g_free(alike.at);
    float *levels = g_new(float, count);
    for (size_t i = 0; i < count; i++)
        levels[i] =
            best[i][MIN(LEVEL_RANK - 1, (l->cohort->sets[first + i].population - 1) * 3 / 5)];
    shard_summarise(out, levels, count * sizeof *levels);
}

float *find_levels(const layout *l, const stage *dealt, const akin_options *options) {
    g_autoptr(stage) levels = for_each_block(l, NULL, &(levelling){l, dealt}, level_block, options);
    return levels ? stage_join_summaries(levels, NULL) : NULL;
}

/* Programs that have nothing to do with a pair make no coincidence likelier. So in a vast
 * collection, the crowd gives way to one that follows from the pair's level and brevity. */
static float crowd_around(const pair_facts *f) {
    float nearby = 1 + 1.5F * f->level + 1.3F * f->brevity;
    return f->crowd - vastness_of(f->crowd) * MAX(f->crowd - nearby, 0);
}

/* Reference work has only students for neighbours, who may be too few to show its level. */
pair_facts with_level(pair_facts facts, const cohort *c, const float *levels, uint32_t a,
                      uint32_t b) {
    const program_set *x = &c->sets[a], *y = &c->sets[b];
    float level =
        (levels[(x->is_reference ? y : x)->party] + levels[(y->is_reference ? x : y)->party]) / 2;
    facts.level = facts.trust * logf((level + 0.02F) / 0.08F);
    facts.crowd = crowd_around(&facts);
    return facts;
}
