#include "decide/gate/review.h"

#include "decide/gate/changes.h"
#include "decide/gate/poll.h"
#include "decide/gate/survey.h"

typedef struct {
    akin_review shown;
    reviewed_classes all;
    LIST(akin_clone_class) classes;
    LIST(akin_class_note) notes;
} whole_review;

/* Calls `note` for each copy of the result, with the entry that vouches for it or NULL. */
static void recognise_each(whole_review *r, const akin_duplicates *found,
                           const akin_baseline *baseline, const akin_review_options *options,
                           void (*note)(reviewed_class *c, size_t copy, const baseline_entry *e)) {
    g_auto(survey) s = survey_of(found, NULL, options->root, options->jobs);
    g_free(survey_recognise(&s, baseline));
    for (size_t i = 0; i < s.copies.count; i++) {
        const surveyed_copy *c = &s.copies.at[i];
        note(&r->all.at[c->class - found->classes], c->clone - c->class->clones, c->known_by);
    }
}

static void note_baseline(reviewed_class *c, size_t copy, const baseline_entry *e) {
    c->is_accepted = (!copy || c->is_accepted) && e && e->reason;
    if (e) c->notes[copy].is_new = false;
}

static void note_past(reviewed_class *c, size_t copy, const baseline_entry *e) {
    if (!e) return;
    c->notes[copy].is_new = false;
    c->pasts[copy] =
        e->fingerprint == c->class.clones[copy].fingerprint ? PAST_SAME : PAST_OTHERWISE;
}

/* Another model finds other functions alike, in code that no one has touched. It takes no model to
 * find a copy of the text. */
static void excuse_behaviour(reviewed_class *c) {
    if (c->class.kind != AKIN_CLONE_SAME_BEHAVIOUR) return;
    const akin_clone *clones = c->class.clones;
    poll texts = {0};
    bool first_is_copied = false;
    for (size_t n = 0; n < c->class.clone_count; n++) {
        vote(&texts, GSIZE_TO_POINTER(clones[n].fingerprint));
        first_is_copied |= n && clones[n].kind != AKIN_CLONE_SAME_BEHAVIOUR;
    }
    for (size_t n = 0; n < c->class.clone_count; n++) {
        bool is_copy = n ? clones[n].kind != AKIN_CLONE_SAME_BEHAVIOUR : first_is_copied;
        if (is_copy || votes_for(&texts, GSIZE_TO_POINTER(clones[n].fingerprint)) > 1) continue;
        c->is_unjudged |= c->notes[n].is_new;
        c->notes[n].is_new = false;
    }
    close_poll(&texts);
}

/* Where a change added a copy, the code that it was copied from is not to blame. */
static void excuse_originals(reviewed_class *c) {
    bool has_culprit = false;
    for (size_t i = 0; i < c->class.clone_count; i++)
        has_culprit |= c->notes[i].is_new && c->notes[i].changed_line;
    for (size_t i = 0; has_culprit && i < c->class.clone_count; i++)
        if (!c->notes[i].changed_line) c->notes[i].is_new = false;
}

static void show(whole_review *r, const reviewed_class *c, bool is_new) {
    *list_push(&r->classes) = c->class;
    *list_push(&r->notes) = (akin_class_note){c->notes, is_new, c->drift};
    r->shown.new_count += is_new;
    r->shown.drift_count += c->drift != AKIN_DRIFT_NONE;
    r->shown.apart_count += c->drift == AKIN_DRIFT_APART;
    r->shown.unjudged_count += c->is_unjudged;
}

/* Accepting a clone does not silence a change that reached only one of its copies. */
static void choose(whole_review *r, bool in_tests, bool urgent) {
    for (size_t i = 0; i < r->all.count; i++) {
        const reviewed_class *c = &r->all.at[i];
        bool is_new = false, is_changed = !r->shown.since;
        for (size_t n = 0; n < c->class.clone_count; n++) {
            is_new |= c->notes[n].is_new;
            is_changed |= c->notes[n].changed_line;
        }
        if (c->class.in_tests != in_tests || (is_new || c->drift) != urgent || !is_changed)
            continue;
        if (c->is_accepted && !c->drift)
            r->shown.accepted_count++;
        else
            show(r, c, is_new);
    }
}

static void add_class(whole_review *r, const akin_clone_class *class,
                      const akin_review_options *options) {
    reviewed_class c = {*class, g_new0(akin_clone_note, class->clone_count),
                        .pasts = g_new0(past, class->clone_count)};
    for (size_t i = 0; i < class->clone_count; i++) {
        c.notes[i].is_new = options->baseline || options->changes;
        if (options->changes)
            c.notes[i].changed_line = changes_touch(options->changes, &class->clones[i].region);
    }
    *list_push(&r->all) = c;
}

akin_review *akin_review_new(const akin_duplicates *found, const akin_review_options *options) {
    whole_review *r = g_new0(whole_review, 1);
    const akin_changes *changes = options->changes;
    r->shown =
        (akin_review){*found, .root = options->root, .since = changes ? changes->reference : NULL,
                      .has_baseline = options->baseline};
    for (size_t i = 0; i < found->file_count; i++) {
        r->shown.lines += found->files[i].lines;
        r->shown.duplicated_lines += found->files[i].duplicated_lines;
    }
    for (size_t i = 0; i < found->class_count; i++) add_class(r, &found->classes[i], options);

    if (options->baseline) recognise_each(r, found, options->baseline, options, note_baseline);
    if (changes && changes->known) recognise_each(r, found, changes->known, options, note_past);
    if (changes) find_drift(&r->all, changes);
    for (size_t i = 0; changes && i < r->all.count; i++) excuse_originals(&r->all.at[i]);
    const akin_baseline *b = options->baseline;
    if (b && !changes && b->model && b->model != found->model)
        for (size_t i = 0; i < r->all.count; i++) excuse_behaviour(&r->all.at[i]);

    for (int part = 0; part < 4; part++) choose(r, part >= 2, part % 2 == 0);
    r->shown.duplicates.classes = r->classes.at;
    r->shown.duplicates.class_count = r->classes.count;
    r->shown.notes = r->notes.at;
    return &r->shown;
}

void akin_review_free(akin_review *review) {
    whole_review *r = (whole_review *)review;
    if (!r) return;
    for (size_t i = 0; i < r->all.count; i++) reviewed_class_clear(&r->all.at[i]);
    g_free(r->all.at);
    g_free(r->classes.at);
    g_free(r->notes.at);
    g_free(r);
}
