#include "functions/idioms.h"

#include "base/parallel.h"

#include <stdatomic.h>

enum { MOST_HOLDERS = 8, SLOTS_PER_BODY = 32, BODIES_AT_ONCE = 256 };

/* Statements that share a slot count together, which is rare. */
struct idioms {
    unsigned shift;
    atomic_uint holders[];
};

typedef struct {
    idioms *known;
    const body *bodies;
    size_t count;
} counting;

static size_t slot_of(const idioms *known, statement s) { return s.wording >> known->shift; }

static void count_piece(void *context, G_GNUC_UNUSED void *scratch, size_t piece) {
    const counting *job = context;
    outline o = {0};
    for (size_t i = piece * BODIES_AT_ONCE; i < MIN((piece + 1) * BODIES_AT_ONCE, job->count);
         i++) {
        outline_read(&o, job->bodies[i]);
        for (const statement *s = o.statements.at; s < o.statements.at + o.statements.count; s++) {
            const statement *first = o.statements.at;
            while (first->wording != s->wording) first++;
            if (first == s) job->known->holders[slot_of(job->known, *s)]++;
        }
    }
    outline_clear(&o);
}

idioms *idioms_count(const body *bodies, size_t count, const akin_options *options) {
    unsigned bits = g_bit_storage(SLOTS_PER_BODY * (count + 1));
    idioms *known = g_malloc0(sizeof *known + (sizeof *known->holders << bits));
    known->shift = 32 - bits;
    size_t pieces = (count + BODIES_AT_ONCE - 1) / BODIES_AT_ONCE;
    parallel_run(
        &(parallel_loop){NULL, pieces, &(counting){known, bodies, count}, .each = count_piece},
        options);
    return known;
}

void idioms_free(idioms *known) { g_free(known); }

bool is_idiom(const idioms *known, statement s) {
    return known->holders[slot_of(known, s)] > MOST_HOLDERS;
}
