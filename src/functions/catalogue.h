/* The functions of a set of sources, gathered into forms. Those of one form differ at most in their
 * headings and the names of their variables, so the search treats a thousand of them as one. */
#pragma once
#include "cache/cache.h"
#include "functions/idioms.h"
#include "functions/profile.h"

typedef struct {
    stretch where;
    const profile *profile;
    uint64_t fingerprint;
    uint32_t family;  /* Of its language; less than `family_count`. */
    bool is_small;    /* It may only have twins in other languages. */
    bool only_stores; /* It is a long row of stores, so only an exact copy is a finding. */
    bool is_slight;   /* It is plain or mostly a list, so only its wording says anything. */
} function_entry;

/* Its functions are `count` entries from `first`. */
typedef struct {
    uint32_t first, count;
} form;

typedef struct {
    const source_set *sources;
    cache *store;
    const file_profile *
        *files; /* For each source; NULL if akin finds no functions in its language. */
    LIST(function_entry) functions; /* Form by form. */
    LIST(form) forms;               /* In an order that no name or path affects. */
    size_t family_count;
    idioms *idioms;
} catalogue;

/* Leaves out what a quiet rule hides, unless `scope` is UNITS_WHOLE. `cache_folder` may be NULL. */
void catalogue_read(catalogue *out, const source_set *sources, const model *m, unit_scope scope,
                    const char *cache_folder, const akin_options *options);
void catalogue_clear(catalogue *c);

/* The function that stands for a form. */
static inline const function_entry *form_first(const catalogue *c, uint32_t index) {
    return &c->functions.at[c->forms.at[index].first];
}

static inline body body_of_entry(const catalogue *c, const function_entry *f) {
    return (body){&c->sources->at[f->where.source], f->profile->body, f->where.end};
}
