/* What the formats of a review share. */
#pragma once
#include "report/report.h"

#include <akin/gate.h>

typedef struct {
    report report;
    const akin_review *review;
    const akin_duplicates *found;
    akin_review_style style;
    GHashTable *paths; /* From a file to its path from the root, once that is asked for. */
} listing;

void list_table(listing *l), list_side_by_side(listing *l), list_markdown(listing *l);
void list_tsv(listing *l), list_csv(listing *l), list_json(listing *l), list_groups(listing *l);
void list_sarif(listing *l), list_gitlab(listing *l), list_editor(listing *l);
void list_cpd(listing *l), list_jscpd(listing *l);

const char *listing_path(listing *l, const akin_file *file);

/* A class with its notes. */
typedef struct {
    size_t number; /* From 1. */
    const akin_clone_class *class;
    const akin_class_note *note;
} finding;

static inline finding finding_at(const listing *l, size_t index) {
    return (finding){index + 1, &l->found->classes[index], &l->review->notes[index]};
}

/* How many classes a format for programs lists. */
static inline size_t listing_count(const listing *l) {
    return l->style.top ? MIN(l->style.top, l->found->class_count) : l->found->class_count;
}

/* Whether a person need not be told: a baseline knows it, and nothing else is remarkable. */
bool is_old_news(const listing *l, finding f);

/* The places in its class of at most `most` copies, in order, as an array of guint. The first copy
 * is among them; then new and changed ones go before others. */
GArray *choose_copies(finding f, size_t most);

/* Words */

const char *kind_key(akin_clone_kind kind);
const char *unit_key(akin_unit unit);
/* "uneven", "apart" or NULL. */
const char *drift_key(akin_drift drift);

static inline uint32_t lines_of(const akin_region *region) {
    return region->last_line - region->first_line + 1;
}

/* From 0 to 100. */
static inline double share_of(uint64_t part, uint64_t whole) {
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

/* Formats that must have a time get this one, so that a report depends on the code alone. */
#define NO_TIME "1970-01-01T00:00:00Z"
