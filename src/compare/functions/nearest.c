/* Each of the four proposals is a task, with a part for each task that will score its pairs. */
#include "compare/functions/nearest.h"

#include "compare/functions/copies.h"
#include "compare/functions/score.h"
#include "compare/functions/twins.h"
#include "represent/source/errand.h"

enum { PROPOSALS = 4 }; /* Two of copies, and two of twins. */

static proposal proposal_at(const catalogue *c, size_t index) {
    return index / 2 ? twins_proposal(c, index % 2) : copies_proposal(c, index % 2);
}

typedef LIST(signed_item) item_list;

/* In the order of the forms. */
static item_list list_items(const catalogue *c, proposal p) {
    item_list items = {0};
    if (!p.takes) return items;
    list_reserve(&items, c->forms.count);
    g_autofree uint32_t *item_of = g_new(uint32_t, c->forms.count + 1);
    for (uint32_t i = 0; i < c->forms.count; i++) {
        const function_entry *f = form_first(c, i);
        item_of[i] = p.takes(f) ? items.count : NO_FORM;
        if (item_of[i] != NO_FORM)
            *list_push(&items) = (signed_item){.id = i, .kind = p.is_across ? f->family : i};
    }
    g_auto(part_reader) reader = {0};
    for (size_t task = 0; task < stage_count(c->parsed); task++) {
        const signature *next = stage_read(&reader, c->parsed, task, p.signatures).at;
        for (size_t i = c->batches.at[task]; i < c->batches.at[task + 1]; i++, next++)
            if (c->form_at[i] != NO_FORM && item_of[c->form_at[i]] != NO_FORM)
                items.at[item_of[c->form_at[i]]].bits = *next;
    }
    return items;
}

static void propose(void *context, G_GNUC_UNUSED void *scratch, size_t index, shard *out) {
    const catalogue *c = context;
    proposal p = proposal_at(c, index);
    item_list items = list_items(c, p);
    set_pair_list pairs = {0};
    p.nearness.is_exhaustive = is_exhaustive(c->shelf->options);
    signatures_pair(&pairs, items.at, items.count, p.nearness);
    g_free(items.at);
    size_t share = errand_share(c->forms.count), parts = c->forms.count / share + 1;
    g_autofree set_pair_list *dealt = g_new0(set_pair_list, parts);
    for (size_t i = 0; i < pairs.count; i++)
        *list_push(&dealt[MIN(pairs.at[i].a, pairs.at[i].b) / share]) = pairs.at[i];
    g_free(pairs.at);
    for (size_t i = 0; i < parts; i++) add_list(out, &dealt[i]);
}

stage *nearest_find(const catalogue *c) {
    size_t neighbours = 0;
    for (size_t i = 0; i < PROPOSALS; i++)
        neighbours = MAX(neighbours, proposal_at(c, i).nearness.neighbours);
    return stage_run(&(stage_plan){"searching", PROPOSALS, (void *)c, propose,
                                   .task_bytes = signatures_bytes(c->forms.count, neighbours)},
                     c->shelf->options);
}

set_pair_list nearest_pairs(const stage *nearest, size_t task, bool are_twins) {
    g_auto(part_reader) reader = {0};
    set_pair_list pairs = {0};
    for (size_t i = 0; i < 2; i++) {
        shard_part read = stage_read(&reader, nearest, are_twins ? 2 + i : i, task);
        list_append(&pairs, read.at, read.size / sizeof(set_pair));
    }
    set_pairs_tidy(&pairs);
    return pairs;
}
