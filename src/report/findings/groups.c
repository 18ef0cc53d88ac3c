/* For removing near-duplicates. Classes overlap, and those of fragments chain, so each line's fate
 * is recorded: nothing that stands for a dropped copy is ever dropped itself. */
#include "report/groups.h"

#include "base/escape.h"
#include "base/order.h"
#include "report/findings/listing.h"

/* With the first of its class, for a fragment that may have joined through another. */
static const float LEAST_SCORE = 0.7F;

typedef enum { KEPT = 1, DROPPED = 2 } fate;

typedef struct {
    uint32_t tokens;
    uint8_t fates[]; /* By line. */
} file_state;

/* From each file that holds a copy to its state. */
static GHashTable *states_of(const listing *l) {
    const akin_duplicates *found = l->found;
    GHashTable *states = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (const akin_file_measures *m = found->files; m < found->files + found->file_count; m++) {
        if (!m->duplicated_tokens) continue;
        file_state *state = g_malloc0(sizeof *state + m->lines + 1);
        state->tokens = m->tokens;
        g_hash_table_insert(states, (void *)m->file, state);
    }
    return states;
}

/* Gives its lines one more fate, unless that is 0. Returns those that they had. */
static unsigned mark(GHashTable *states, const akin_clone *copy, unsigned more) {
    file_state *state = g_hash_table_lookup(states, copy->region.file);
    unsigned had = 0;
    for (uint32_t line = copy->region.first_line; line <= copy->region.last_line; line++) {
        had |= state->fates[line];
        state->fates[line] |= more;
    }
    return had;
}

static GString *name_of(GHashTable *states, const akin_clone *copy) {
    const file_state *state = g_hash_table_lookup(states, copy->region.file);
    GString *name = g_string_new(NULL);
    escape_name(name, copy->region.file->path);
    if (copy->tokens < state->tokens)
        g_string_append_printf(name, ":%u-%u", copy->region.first_line, copy->region.last_line);
    return name;
}

/* The first, or one that is as good as the first. NULL if all of those are dropped. */
static const akin_clone *copy_to_keep(GHashTable *states, const akin_clone_class *class) {
    for (const akin_clone *c = class->clones; c < class->clones + class->clone_count; c++)
        if ((c == class->clones || c->kind <= AKIN_CLONE_RENAMED) &&
            !(mark(states, c, 0) & DROPPED))
            return c;
    return NULL;
}

static void write_class(listing *l, GHashTable *states, const akin_clone_class *class) {
    const akin_clone *kept = copy_to_keep(states, class);
    if (!kept) return;
    mark(states, kept, KEPT);
    g_autoptr(GString) kept_name = name_of(states, kept);
    size_t dropped = 0;
    for (const akin_clone *c = class->clones; c < class->clones + class->clone_count; c++) {
        bool is_far = class->unit == AKIN_UNIT_FRAGMENT && c->kind > AKIN_CLONE_RENAMED &&
                      c->score < LEAST_SCORE;
        if (is_far || mark(states, c, 0)) continue;
        mark(states, c, DROPPED);
        if (!dropped++) write_member(&l->report, kept_name, kept_name, 1);
        g_autoptr(GString) name = name_of(states, c);
        write_member(&l->report, name, kept_name, c->score);
    }
}

static int longest_first(const void *a, const void *b, void *classes) {
    const akin_clone_class *all = classes;
    return ORDER(all[*(const uint32_t *)b].clones->tokens,
                 all[*(const uint32_t *)a].clones->tokens);
}

void list_groups(listing *l) {
    g_autoptr(GHashTable) states = states_of(l);
    size_t count = listing_count(l);
    g_autofree uint32_t *order = indices_new(count);
    g_qsort_with_data(order, (int)count, sizeof *order, longest_first, (void *)l->found->classes);
    for (size_t i = 0; i < count; i++)
        if (l->review->notes[order[i]].drift != AKIN_DRIFT_APART)
            write_class(l, states, &l->found->classes[order[i]]);
}
