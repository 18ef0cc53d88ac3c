/* What a task needs to score pairs of a catalogue's functions. */
#pragma once
#include "compare/functions/catalogue.h"
#include "compare/functions/edits.h"

typedef struct {
    const catalogue *catalogue;
    const source_set *sources;
    aligner *aligner;
    part_reader meanings;
} referee;

static inline referee referee_new(const catalogue *c, const source_set *sources) {
    return (referee){c, sources, .aligner = aligner_new()};
}

static inline void referee_clear(referee *r) {
    aligner_free(r->aligner);
    part_reader_clear(&r->meanings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(referee, referee_clear)

static inline body body_of_entry(const referee *r, const function_entry *f) {
    return (body){source_at(r->sources, f->where.source), f->body, f->where.end};
}

static inline overlap_of_bodies align_entries(const referee *r, const function_entry *a,
                                              const function_entry *b) {
    return align_bodies(r->aligner, body_of_entry(r, a), body_of_entry(r, b));
}

/* Which forms are paired with their nearest, and by what. */
typedef struct {
    entries_part signatures;
    bool (*takes)(const function_entry *f); /* NULL for none. */
    bool is_across;                         /* Two of one family are not paired. */
    nearness nearness;
} proposal;
