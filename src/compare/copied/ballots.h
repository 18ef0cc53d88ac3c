/* A feature tells each set that has it who else does. That is the set's ballot.
 *
 * A feature with many holders votes only for the few that are next to the set in the list of its
 * holders, and only a sample of such features votes. So the votes grow with the collection's size,
 * and a large ring, whose shared features are not rare, is still chained together. */
#pragma once
#include "compare/copied/layout.h"

/* Up to so many sets, every pair is scored and nobody votes. */
enum { SMALL_COLLECTION = 150 };

/* In a list, each ballot is followed by its `count` sets. */
typedef union {
    struct {
        uint32_t place : PLACE_BITS, count : 6, weight : 12;
    };
    uint32_t set;
} ballot_word;

typedef LIST(ballot_word) ballot_list;

static inline bool is_voter(view v) {
    return v == VIEW_STEPS || v == VIEW_FLOW || v == VIEW_PASSAGES || v == VIEW_TEXT;
}

/* A set as its block above its place, which keeps the sets' order. */
typedef uint32_t seat;

static inline uint32_t set_in_seat(const layout *l, seat s) {
    return l->starts.at[s >> PLACE_BITS] + (s & ((1U << PLACE_BITS) - 1));
}

/* Adds to the list of each holder's block. The low half of each entry is a holder's seat. */
void cast_ballots(ballot_list *by_block, const layout *l, const uint64_t *entries, size_t count,
                  uint32_t weight, uint8_t lot);
