#include "compare/copied/ballots.h"

enum {
    MOST_HOLDERS = 48, /* Of a rare feature. */
    RING_SAMPLE = 8,   /* One in so many of the other features votes, */
    RING_REACH = 3,    /* for so many holders on each side. */
    LOTS = 256,
    /* Past so many sets, a rare feature with more than a few holders votes only by lot, and counts
     * for more if it does. */
    LARGE_COLLECTION = 2000,
    FEW_HOLDERS = 8,
};

void cast_ballots(ballot_list *by_block, const layout *l, const uint64_t *entries, size_t count,
                  uint32_t weight, uint8_t lot) {
    size_t reach = count;
    if (count > MOST_HOLDERS) {
        if (lot % RING_SAMPLE) return;
        reach = RING_REACH;
        weight *= RING_SAMPLE / 2;
    } else if (count > FEW_HOLDERS && l->cohort->set_count > LARGE_COLLECTION) {
        if (lot * count >= (size_t)LOTS * FEW_HOLDERS) return;
        weight = weight * count / FEW_HOLDERS;
    }
    for (size_t self = 0; self < count; self++) {
        size_t first = self - MIN(reach, self), end = MIN(self + reach + 1, count);
        seat own = (seat)entries[self];
        ballot_list *list = &by_block[own >> PLACE_BITS];
        list_reserve(list, list->count + 1 + end - first);
        ballot_word *word = list->at + list->count;
        *word++ = (ballot_word){{own & ((1U << PLACE_BITS) - 1), end - first - 1, weight}};
        for (size_t other = first; other < end; other++) {
            word->set = set_in_seat(l, (seat)entries[other]);
            word += other != self;
        }
        list->count += end - first;
    }
}
