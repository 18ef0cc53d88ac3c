/* Follows each class that there was before the changes into today's code. If some of its copies
 * were changed and some were not, they either still are one class, or have drifted apart. */
#include "decide/gate/changes.h"
#include "decide/gate/nesting.h"
#include "decide/gate/review.h"

typedef struct {
    size_t class, copy;
} place;

static bool overlap(const akin_region *a, const akin_region *b) {
    return a->file == b->file && a->start < b->end && b->start < a->end;
}

/* Whether a changed copy is now the same as one that was left alone: it has caught up. */
static bool has_equal_twin(const reviewed_class *c, size_t copy) {
    for (size_t i = 0; i < c->class.clone_count; i++)
        if (!c->notes[i].changed_line &&
            are_equal_copies(&c->class.clones[i], &c->class.clones[copy]))
            return true;
    return false;
}

static bool is_uneven(const reviewed_class *c) {
    bool has_twin = false;
    for (size_t i = 0; i < c->class.clone_count; i++)
        has_twin |= !c->notes[i].changed_line && c->pasts[i] != PAST_NONE;
    for (size_t i = 0; has_twin && i < c->class.clone_count; i++)
        if (c->notes[i].changed_line && c->pasts[i] == PAST_OTHERWISE && !has_equal_twin(c, i))
            return true;
    return false;
}

/* What is left of an earlier class. */
static reviewed_class follow(const akin_changes *changes, const akin_clone_class *earlier) {
    akin_clone *clones = g_new(akin_clone, earlier->clone_count);
    reviewed_class c = {*earlier, g_new0(akin_clone_note, earlier->clone_count),
                        g_new(past, earlier->clone_count), .drift = AKIN_DRIFT_APART};
    size_t n = 0;
    for (size_t i = 0; i < earlier->clone_count; i++) {
        if (!changes_follow(&clones[n], &c.notes[n].changed_line, changes, &earlier->clones[i]))
            continue;
        bool is_same =
            !c.notes[n].changed_line || are_equal_copies(&clones[n], &earlier->clones[i]);
        c.pasts[n] = is_same ? PAST_SAME : PAST_OTHERWISE;
        n++;
    }
    c.class.clones = clones;
    c.class.clone_count = n;
    c.class.lines_saved = 0;
    return c;
}

/* From a file to an array of the places of today's changed copies in it. */
static GHashTable *index_changed(const reviewed_classes *classes) {
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (place p = {0}; p.class < classes->count; p.class ++) {
        const reviewed_class *c = &classes->at[p.class];
        for (p.copy = 0; p.copy < c->class.clone_count; p.copy++) {
            if (!c->notes[p.copy].changed_line) continue;
            void *file = (void *)c->class.clones[p.copy].region.file;
            GArray *places = g_hash_table_lookup(index, file);
            if (!places)
                g_hash_table_insert(index, file, places = g_array_new(FALSE, FALSE, sizeof p));
            g_array_append_val(places, p);
        }
    }
    return index;
}

static bool share_an_unchanged_copy(const reviewed_class *a, const reviewed_class *b) {
    for (size_t i = 0; i < a->class.clone_count; i++)
        for (size_t j = 0; !a->notes[i].changed_line && j < b->class.clone_count; j++)
            if (!b->notes[j].changed_line &&
                overlap(&a->class.clones[i].region, &b->class.clones[j].region))
                return true;
    return false;
}

/* Whether a class of today still joins a changed copy to its twins. If so, that is marked. */
static bool mark_successors(reviewed_classes *classes, GHashTable *index, const reviewed_class *old,
                            size_t copy) {
    const akin_region *region = &old->class.clones[copy].region;
    const GArray *places = g_hash_table_lookup(index, region->file);
    bool is_joined = false;
    for (guint i = 0; places && i < places->len; i++) {
        place p = g_array_index(places, place, i);
        reviewed_class *c = &classes->at[p.class];
        if (!overlap(region, &c->class.clones[p.copy].region) || !share_an_unchanged_copy(old, c))
            continue;
        is_joined = true;
        if (c->class.kind >= old->class.kind && !has_equal_twin(c, p.copy))
            c->drift = AKIN_DRIFT_UNEVEN;
    }
    return is_joined;
}

void find_drift(reviewed_classes *classes, const akin_changes *changes) {
    /* This finds what was added at a function's end, which leaves the earlier copy intact. */
    for (reviewed_class *c = classes->at; c < classes->at + classes->count; c++)
        if (c->class.unit == AKIN_UNIT_FUNCTION && c->class.kind >= AKIN_CLONE_EDITED &&
            is_uneven(c))
            c->drift = AKIN_DRIFT_UNEVEN;

    g_autoptr(GHashTable) index = index_changed(classes);
    for (size_t i = 0; changes->earlier && i < changes->earlier->class_count; i++) {
        reviewed_class old = follow(changes, &changes->earlier->classes[i]);
        bool is_apart = false;
        for (size_t copy = is_uneven(&old) ? old.class.clone_count : 0; copy--;)
            if (old.notes[copy].changed_line)
                is_apart |= !mark_successors(classes, index, &old, copy);
        if (is_apart)
            *list_push(classes) = old;
        else
            reviewed_class_clear(&old);
    }
}
