#include "compare/methods/uaem/rules.h"

#include "base/greatest.h"
#include "represent/cohort/ranking.h"

#include <glib.h>

enum { NEAR = 450000, WIDE_GAP = 140000, FAIR_GAP = 100000 };

void neighbours_add(neighbours *n, uint32_t similarity, uint32_t times) {
    for (uint32_t i = 0; i < MIN(times, RANKED + 1); i++)
        keep_greatest(n->of, RANKED + 1, (float)similarity);
    n->count = MIN(n->count + times, RANKED + 1);
}

typedef struct {
    bool has_evidence; /* By the first run's rule. */
    bool stands_out;   /* By the second run's. */
} direction;

/* Neighbours that tie share the best rank among them, and the gap after the last of them. */
static direction look_from(const neighbours *n, uint32_t similarity) {
    float own = (float)similarity, gap = 0;
    if (own < n->of[RANKED - 1]) return (direction){false, false};
    uint32_t rank = 1, widest = 0;
    for (uint32_t i = 0; i < n->count; i++) {
        rank += n->of[i] > own;
        if (!gap && n->of[i] < own) gap = own - n->of[i];
        if (i + 1 < n->count && n->of[i] - n->of[i + 1] > n->of[widest] - n->of[widest + 1])
            widest = i;
    }
    bool before = own >= n->of[widest];
    return (direction){(MILLION - similarity < NEAR || gap > WIDE_GAP) && (rank <= 2 || before),
                       rank == 1 && before && gap > FAIR_GAP};
}

bool is_reused(const neighbours *a, const neighbours *b, uint32_t similarity, bool second_run) {
    direction x = look_from(a, similarity), y = look_from(b, similarity);
    if (x.has_evidence == y.has_evidence) return x.has_evidence;
    return second_run && (x.stands_out || y.stands_out);
}
