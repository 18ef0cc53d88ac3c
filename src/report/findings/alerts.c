#include "report/findings/alerts.h"

#include "base/counts.h"
#include "base/label.h"
#include "report/words.h"

#include <inttypes.h>
#include <string.h>

const alert_rule alert_rules[RULE_COUNT] = {
    {"exact-clone", "Exact copy", "This code has a copy that differs only in layout and comments."},
    {"renamed-clone", "Renamed copy", "This code has a copy that differs in names or literals."},
    {"edited-clone", "Edited copy",
     "This code has a copy in which statements were inserted, deleted, changed or moved."},
    {"same-behaviour", "Function that may do the same as another",
     "Another function seems to do the same, judged without running either."},
    {"uneven-change", "Change that a copy lacks",
     "This code was changed and a copy of it was not. If the change is a fix, the copy may still "
     "have the fault."},
};

static uint64_t mix_text(uint64_t hash, const char *text) {
    return text ? mix(hash, XXH3_64bits(text, strlen(text))) : hash;
}

/* `seen` counts the alerts with each fingerprint, since a function may hold equal copies. */
static void set_fingerprint(listing *l, alert *a, const akin_clone *clone, GHashTable *seen) {
    uint64_t hash = mix(clone->fingerprint, a->rule == RULE_DRIFT);
    hash = mix_text(mix_text(hash, listing_path(l, clone->region.file)), clone->function);
    size_t earlier = count_one(seen, g_memdup2(&hash, sizeof hash)) - 1;
    g_snprintf(a->fingerprint, sizeof a->fingerprint, "%016" PRIx64, mix(hash, earlier));
}

static void add_twins(alert *a, const guint *candidates, size_t count, size_t copy) {
    for (size_t i = 0; i < count && a->twin_count < MOST_TWINS; i++)
        if (candidates[i] != copy)
            a->twins[a->twin_count++] = &a->finding.class->clones[candidates[i]].region;
}

typedef struct {
    listing *listing;
    const alert_format *format;
    GHashTable *seen;
    size_t room, written, omitted;
} alerter;

static void emit(alerter *w, alert a, size_t copy) {
    if (!w->room) {
        w->omitted++;
        return;
    }
    w->room--;
    a.index = w->written++;
    set_fingerprint(w->listing, &a, &a.finding.class->clones[copy], w->seen);
    w->format->write(w->listing, &a);
    report_drain(&w->listing->report);
}

/* It stands on the changed line alone: a pull request shows only alerts that lie within its diff.
 */
static void emit_drifts(alerter *w, finding f) {
    guint unchanged[MOST_TWINS];
    size_t count = 0;
    for (guint i = 0; i < f.class->clone_count && count < MOST_TWINS; i++)
        if (!f.note->clones[i].changed_line) unchanged[count++] = i;
    for (size_t i = 0; i < f.class->clone_count; i++) {
        uint32_t line = f.note->clones[i].changed_line;
        if (!line || f.note->clones[i].is_new) continue;
        alert a = {f, .rule = RULE_DRIFT, .is_new = true};
        a.region = (akin_region){f.class->clones[i].region.file, .first_line = line,
                                 .first_column = 1, .last_line = line};
        add_twins(&a, unchanged, count, i);
        emit(w, a, i);
    }
}

static void emit_copies(alerter *w, finding f) {
    const listing *l = w->listing;
    bool is_known = l->review->has_baseline && !f.note->is_new;
    if (is_known && w->format->only_news && !l->style.all) return;
    g_autoptr(GArray) copies = choose_copies(f, l->style.all ? SIZE_MAX : w->format->most_copies);
    w->omitted += f.class->clone_count - copies->len;
    for (guint i = 0; i < copies->len; i++) {
        guint copy = g_array_index(copies, guint, i);
        alert a = {f, .rule = f.class->kind, .region = f.class->clones[copy].region,
                   .is_new = f.note->clones[copy].is_new,
                   .is_minor = f.class->in_tests || is_known};
        add_twins(&a, (const guint *)copies->data, copies->len, copy);
        emit(w, a, copy);
    }
}

size_t write_alerts(listing *l, const alert_format *format, size_t *written) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    alerter w = {l, format, seen, .room = l->style.all ? SIZE_MAX : format->most_alerts};
    /* What is new must not be crowded out, even if it is in tests. */
    for (int is_urgent = 1; is_urgent >= 0; is_urgent--) {
        for (size_t i = 0; i < listing_count(l) && !l->report.error_number; i++) {
            finding f = finding_at(l, i);
            if ((f.note->is_new || f.note->drift) != is_urgent) continue;
            if (f.note->drift) emit_drifts(&w, f);
            if (f.note->drift != AKIN_DRIFT_APART) emit_copies(&w, f);
        }
    }
    if (w.omitted && l->style.notices)
        fprintf(l->style.notices, "akin: this format's limits left out %zu alert%s; see --all\n",
                w.omitted, plural(w.omitted));
    *written = w.written;
    return w.omitted;
}

char *alert_message(listing *l, const alert *a, twin_writer *write_twin) {
    const akin_clone_class *class = a->finding.class;
    GString *out = g_string_new(NULL);
    if (a->rule == RULE_DRIFT)
        g_string_printf(out, "This %s was changed, unlike its twin at ", unit_key(class->unit));
    else if (a->rule == AKIN_CLONE_SAME_BEHAVIOUR)
        g_string_printf(out, "This %s may do the same as ", unit_key(class->unit));
    else
        g_string_printf(out, "This %s has %zu %s cop%s, at ", unit_key(class->unit),
                        class->clone_count - 1, kind_key(class->kind),
                        class->clone_count == 2 ? "y" : "ies");
    for (size_t i = 0; i < a->twin_count; i++)
        write_twin(l, g_string_append(out, i ? ", " : ""), a->twins[i], i);
    if (a->rule == RULE_DRIFT) return g_string_free(g_string_append_c(out, '.'), FALSE);
    size_t unnamed = class->clone_count - 1 - a->twin_count;
    if (unnamed) g_string_append_printf(out, " and %zu more", unnamed);
    g_string_append_printf(out, ". Merging would save %u line%s.", class->lines_saved,
                           plural(class->lines_saved));
    return g_string_free(out, FALSE);
}
