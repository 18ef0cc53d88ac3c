#include "compare/functions/catalogue.h"

#include "base/radix.h"
#include "represent/source/errand.h"
#include "shards/sizes.h"

static bool reserve(catalogue *c, size_t needed) {
    c->reserved += needed;
    return work_reserve(c->shelf->options, needed);
}

static int by_form(const void *a, const void *b) {
    const function_entry *x = a, *y = b;
    return ORDER(x->form, y->form)
               ?: ORDER(x->fingerprint, y->fingerprint) ?: ORDER(x->place, y->place);
}

/* Sorts by the top half of the hash, and then each run that ties. */
static void sort_entries(function_entry *to, const function_entry *from, size_t count) {
    g_autofree uint64_t *order = g_new(uint64_t, 2 * count + 1);
    for (size_t i = 0; i < count; i++) order[i] = from[i].form >> 32 << 32 | i;
    sort_by_top_bits(order, order + count, count, 32);
    for (size_t i = 0, first = 0; i < count; i++) {
        to[i] = from[(uint32_t)order[i]];
        to[i].place = order[i];
        if (i + 1 < count && order[i + 1] >> 32 == order[i] >> 32) continue;
        if (i > first) qsort(to + first, i + 1 - first, sizeof *to, by_form);
        first = i + 1;
    }
}

static void gather_forms(catalogue *c) {
    LIST(function_entry) listed = {0};
    list_reserve(&listed, c->batches.at[c->batches.count - 1]);
    list_append_parts(&listed, c->parsed, PART_OF_ENTRIES);
    list_reserve(&c->functions, listed.count);
    sort_entries(c->functions.at, listed.at, c->functions.count = listed.count);
    g_free(listed.at);
    c->form_at = g_new(uint32_t, listed.count + 1);
    for (uint32_t i = 0; i < c->functions.count; i++) {
        const function_entry *f = &c->functions.at[i];
        bool is_first = !i || f->form != f[-1].form;
        c->form_at[f->place] = is_first ? c->forms.count : NO_FORM;
        if (is_first) *list_push(&c->forms) = (form){i, 0};
        c->forms.at[c->forms.count - 1].count++;
    }
}

static bool find_idioms(catalogue *c) {
    size_t bodies = 0;
    for (uint32_t i = 0; i < c->forms.count; i++) {
        const function_entry *f = form_first(c, i);
        bodies += f->where.end - f->body <= LONGEST_IDIOM && !f->is_small;
    }
    if (!reserve(c, idioms_size(bodies))) return false;
    c->idioms = idioms_new(bodies);
    g_auto(part_reader) reader = {0};
    for (size_t task = 0; task < stage_count(c->parsed); task++) {
        const uint32_t *listed = stage_read(&reader, c->parsed, task, PART_OF_STATEMENTS).at;
        for (size_t i = c->batches.at[task]; listed && i < c->batches.at[task + 1]; i++) {
            if (c->form_at[i] != NO_FORM) idioms_count(c->idioms, listed);
            listed += *listed + 1;
        }
    }
    return reserve(c, 0);
}

bool catalogue_read(catalogue *out, const shelf *from, entries_rules rules) {
    *out = (catalogue){.shelf = from};
    out->parsed = entries_read(&out->family_count, from, rules);
    if (!out->parsed) return false;
    size_t count = *list_push(&out->batches) = 0;
    for (size_t task = 0; task < stage_count(out->parsed); task++)
        *list_push(&out->batches) = count += task_count(out->parsed, task, PART_OF_ENTRIES);
    size_t sorting = count * (sizeof(function_entry) + 2 * sizeof(uint64_t));
    if (!reserve(out, count * (sizeof(function_entry) + sizeof(form) + sizeof(uint32_t))) ||
        !work_reserve(from->options, sorting))
        return false;
    gather_forms(out);
    work_release(from->options, sorting);
    return find_idioms(out);
}

void catalogue_clear(catalogue *c) {
    if (c->shelf) work_release(c->shelf->options, c->reserved);
    stage_free(c->parsed);
    g_free(c->batches.at);
    g_free(c->functions.at);
    g_free(c->forms.at);
    g_free(c->form_at);
    g_free(c->idioms);
}

const int8_t *catalogue_meaning(part_reader *reader, const catalogue *c, uint32_t place) {
    size_t task = task_with(c->batches.at, c->batches.count - 1, place);
    return stage_read_range(reader, c->parsed, task, PART_OF_MEANINGS,
                            (size_t)(place - c->batches.at[task]) * MEANING_WIDTH, MEANING_WIDTH)
        .at;
}
