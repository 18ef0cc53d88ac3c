/* Puts the result together. The work is done with the sides in the collection's order, so that the
 * caller's order changes nothing but which is shown first. */
#include "base/error.h"
#include "base/order.h"
#include "base/parallel.h"
#include "compare/port/drift.h"
#include "compare/port/pairing.h"

#include <string.h>

enum { LONGEST_TEXT = 60 };

static const float DEFAULT_THRESHOLD = 0.5F, LEAST_SCORE = 0.2F;

typedef struct {
    akin_port port; /* First, so that a pointer to it is a pointer to this. */
    trees trees;
    bool is_swapped;
    LIST(akin_port_entry) entries;
} result;

typedef struct {
    result *result;
    const pairing *pairing;
} drift_job;

const char *akin_difference_name(akin_difference_kind kind) {
    static const char *const names[] = {"constant",  "text",   "operator", "name",
                                        "condition", "branch", "statement"};
    return (size_t)kind < G_N_ELEMENTS(names) ? names[kind] : NULL;
}

static const routine *routine_of(const akin_port_function *f) { return (const routine *)f; }

static akin_difference_side show_place(const drift_place *p) {
    akin_difference_side side = {source_region(p->source, p->start, MAX(p->end, p->start + 1)),
                                 NULL};
    if (*p->symbol) side.text = g_strdup(p->symbol);
    if (*p->symbol || p->start == p->end) return side;
    const char *start = p->source->file->text + side.line.start, *end = start;
    const char *limit = p->source->file->text + side.line.end;
    for (int n = 0; n < LONGEST_TEXT && end < limit && *end != '\n'; n++)
        end = g_utf8_next_char(end);
    side.text = g_strdup_printf("%.*s%s", (int)(end - start), start, end < limit ? "..." : "");
    return side;
}

static void inspect_pair(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const drift_job *job = context;
    akin_port_entry *entry = &job->result->entries.at[index];
    if (entry->state == AKIN_PORT_UNSURE) return;
    bool first = job->result->is_swapped;
    alignment aligned = align_routines(&job->pairing->glossary, routine_of(entry->sides[first]),
                                       routine_of(entry->sides[!first]));
    drift_list found = find_differences(&job->pairing->glossary, &aligned);
    akin_difference *drifts = g_new(akin_difference, found.count);
    for (size_t i = 0; i < found.count; i++) {
        drifts[i].kind = found.at[i].kind;
        for (int side = 0; side < 2; side++)
            drifts[i].sides[side] = show_place(&found.at[i].sides[side ^ first]);
    }
    entry->state = found.count             ? AKIN_PORT_DRIFTED
                   : is_reworked(&aligned) ? AKIN_PORT_REWORKED
                                           : AKIN_PORT_PAIRED;
    entry->drifts = drifts;
    entry->drift_count = found.count;
    g_free(found.at);
    g_free(aligned.rows.at);
}

static int by_score(const void *a, const void *b) {
    const akin_port_entry *x = a, *y = b;
    const akin_port_function *first = MIN(x->sides[0], x->sides[1]);
    return ORDER(y->score, x->score) ?: ORDER(first, MIN(y->sides[0], y->sides[1]));
}

static bool is_paired(const result *r, const pairing *p, uint32_t index) {
    return p->partners[index] != NONE && p->scores[index] >= MIN(r->port.threshold, LEAST_SCORE);
}

static void list_pairs(result *r, const pairing *p) {
    for (uint32_t a = 0; a < r->trees.split; a++) {
        if (!is_paired(r, p, a)) continue;
        akin_port_entry *entry = list_push(&r->entries);
        *entry = (akin_port_entry){.score = p->scores[a]};
        if (entry->score < r->port.threshold) entry->state = AKIN_PORT_UNSURE;
        entry->sides[r->is_swapped] = &r->trees.routines.at[a].about;
        entry->sides[!r->is_swapped] = &r->trees.routines.at[p->partners[a]].about;
    }
    list_sort(&r->entries, by_score);
}

static void list_unpaired(result *r, const pairing *p, bool shown_side, uint32_t least_lines) {
    for (uint32_t i = 0; i < r->trees.routines.count; i++) {
        const akin_port_function *f = &r->trees.routines.at[i].about;
        if (side_of(&r->trees, i) != (shown_side ^ r->is_swapped) || is_paired(r, p, i)) continue;
        if (f->region.last_line - f->region.first_line + 1 < least_lines) {
            r->port.short_ones++;
            continue;
        }
        akin_port_entry *entry = list_push(&r->entries);
        *entry = (akin_port_entry){.state = shown_side ? AKIN_PORT_ONLY_B : AKIN_PORT_ONLY_A};
        entry->sides[shown_side] = f;
    }
}

static void count_entries(result *r) {
    for (akin_port_entry *e = r->entries.at; e < r->entries.at + r->entries.count; e++) {
        e->in_tests = e->sides[!e->sides[0]]->is_test;
        (e->in_tests ? r->port.test_counts : r->port.counts)[e->state]++;
    }
}

static void check(result *r, const akin_port_options *wanted, const akin_options *options) {
    pairing p = pair_routines(&r->trees, options);
    list_pairs(r, &p);
    parallel_run(
        &(parallel_loop){"aligning", r->entries.count, &(drift_job){r, &p}, .each = inspect_pair},
        options);
    list_unpaired(r, &p, false, wanted->least_lines);
    list_unpaired(r, &p, true, wanted->least_lines);
    pairing_clear(&p);
    count_entries(r);
    notice_list *notices = &r->trees.notices;
    r->port.entries = r->entries.at;
    r->port.entry_count = r->entries.count;
    r->port.notices = notices->at;
    r->port.notice_count = notices->count;
}

akin_status akin_port_check(akin_port **out, const akin_collection *collection,
                            const akin_port_options *wanted, const akin_options *options,
                            akin_error *err) {
    *out = NULL;
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    uint32_t a = wanted->sides[0], b = wanted->sides[1];
    if (a >= count || b >= count || a == b)
        return fail(err, AKIN_EINVAL, "a port needs two different trees");
    model m;
    akin_status status = model_open(&m, options ? options->model : NULL, err);
    if (status) return status;

    result *r = g_new0(result, 1);
    r->port = (akin_port){collection, {&all[a], &all[b]}, .threshold = DEFAULT_THRESHOLD};
    if (options && options->has_threshold) r->port.threshold = (float)options->threshold;
    r->is_swapped = a > b;
    trees_read(&r->trees, (const akin_submission *[]){&all[MIN(a, b)], &all[MAX(a, b)]}, &m,
               options);
    model_close(&m);
    r->port.function_counts[r->is_swapped] = r->trees.split;
    r->port.function_counts[!r->is_swapped] = r->trees.routines.count - r->trees.split;
    for (int side = 0; side < 2 && !status; side++)
        if (!r->port.function_counts[side])
            status = fail(err, AKIN_EEMPTY, "nothing to compare: akin finds no function in %s",
                          r->port.sides[side]->name);
    if (status) {
        akin_port_free(&r->port);
        return status;
    }
    check(r, wanted, options);
    *out = &r->port;
    return AKIN_OK;
}

void akin_port_free(akin_port *port) {
    if (!port) return;
    result *r = (result *)port;
    for (const akin_port_entry *e = r->entries.at; e < r->entries.at + r->entries.count; e++) {
        for (size_t i = 0; i < 2 * e->drift_count; i++)
            g_free((char *)e->drifts[i / 2].sides[i % 2].text);
        g_free((akin_difference *)e->drifts);
    }
    g_free(r->entries.at);
    trees_clear(&r->trees);
    g_free(r);
}
