/* How two stretches of tokens differ. */
#pragma once
#include "compare/fragments/found.h"

/* Which name stands for which, both ways. All zeros is an empty one. */
typedef struct {
    struct renaming_slot *slots;
    uint32_t capacity, mask, age;
} renaming;

typedef enum { NAMES_NEW, NAMES_KNOWN, NAMES_CONFLICT } names_verdict;

/* Forgets all names, and makes room for those of `tokens` tokens a side. */
void renaming_reset(renaming *r, uint32_t tokens);
void renaming_free(renaming *r);
/* Pairs the names at these two tokens. After a conflict, the new pair holds. */
names_verdict renaming_pair(renaming *r, const source *a, uint32_t i, const source *b, uint32_t j);

bool stretches_equal(const source_set *sources, stretch a, stretch b);
/* Whether the two differ at most in literals, built-in types and names, renamed one for one. */
bool stretches_renamed(const source_set *sources, stretch a, stretch b);

/* `copy` with its kind and score, as a copy of `first`. */
found_copy copy_of(const source_set *sources, stretch first, stretch copy);
