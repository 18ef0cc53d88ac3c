/* 512 bits, of which few differ between things that are alike, and the search for such pairs. */
#pragma once
#include "represent/cohort/method.h"

enum { SIGNATURE_BITS = 512, SIGNATURE_WORDS = SIGNATURE_BITS / 64 };

typedef struct {
    uint64_t words[SIGNATURE_WORDS];
} signature;

/* 128 min-hashes of 4 bits. Sets with a Jaccard index of J differ in about 256 (1 - J) bits. */
signature signature_of_set(const uint32_t *hashes, size_t count);
/* The signs. Vectors at an angle of A differ in about 512 A / pi bits. */
signature signature_of_vector(const int8_t vector[SIGNATURE_BITS]);

typedef struct {
    signature bits;
    uint32_t id;
    uint32_t kind;  /* Two of one kind are not paired. */
    uint32_t bound; /* For the search: how far another may be, and still be among its nearest. */
} signed_item;

typedef struct {
    size_t neighbours;
    unsigned most_bits;
    unsigned reach;     /* How many eights of items each is compared with, in each order. */
    bool is_exhaustive; /* Else time is close to linear, and in a large list some are missed. */
} nearness;

/* Appends, for each item, the ids of it and of up to `neighbours` others that are nearest to it and
 * differ in at most `most_bits`. */
void signatures_pair(set_pair_list *out, signed_item *items, size_t count, nearness rules);
/* The memory that it takes, with the items and the pairs. */
size_t signatures_bytes(size_t count, size_t neighbours);
