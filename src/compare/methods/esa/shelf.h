/* One family's concepts, packed. */
#pragma once
#include "learn/sparse.h"

/* The packed bytes follow it, padded to a multiple of 8. */
typedef struct {
    char family[16];
    uint64_t fingerprint; /* A hash of the numbers. */
    uint32_t keys, concepts, terms, packed;
} shelf;

static inline size_t shelf_bytes(const shelf *s) {
    return sizeof *s + ((size_t)s->packed + 7) / 8 * 8;
}

/* Appends a shelf. The keys of `concepts` are those of trigrams. */
void shelf_pack(GByteArray *out, const char *family, const sparse_matrix *concepts);

/* Appends at most `most` rows to `concepts`; none if the numbers make no sense. */
void shelf_unpack(sparse_matrix *concepts, const shelf *s, size_t most);
