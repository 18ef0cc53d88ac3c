/* The functions of a set of sources, gathered into forms. Those of one form differ at most in their
 * headings and the names of their variables, so the search treats a thousand of them as one. */
#pragma once
#include "compare/functions/entries.h"
#include "compare/functions/idioms.h"

/* Its functions are `count` entries from `first`. */
typedef struct {
    uint32_t first, count;
} form;

#define NO_FORM UINT32_MAX

typedef struct {
    const shelf *shelf;
    stage *parsed;
    task_starts batches;            /* Of places. */
    LIST(function_entry) functions; /* Form by form. */
    LIST(form) forms;               /* In an order that no name or path affects. */
    uint32_t *form_at; /* For each place: the form that its function stands for, or NO_FORM. */
    size_t family_count;
    idioms *idioms;
    size_t reserved;
} catalogue;

/* False if the work has failed. Either way the caller clears it. */
bool catalogue_read(catalogue *out, const shelf *from, entries_rules rules);
void catalogue_clear(catalogue *c);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(catalogue, catalogue_clear)

/* For tasks. It is lent as by stage_read. */
const int8_t *catalogue_meaning(part_reader *reader, const catalogue *c, uint32_t place);

/* The function that stands for a form. */
static inline const function_entry *form_first(const catalogue *c, uint32_t index) {
    return &c->functions.at[c->forms.at[index].first];
}
