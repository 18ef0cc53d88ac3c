/* What the embedding sees of a program or a sentence: a bag of hashed features. */
#pragma once
#include "base/label.h"
#include "base/list.h"

/* A model's file depends on these, and on how each is hashed: see MODEL_VERSION. */
typedef enum {
    FEATURE_STEP,   /* One node of the normal form. */
    FEATURE_STEPS,  /* Two or three in a row. */
    FEATURE_CALL,   /* A call of the library. */
    FEATURE_NUMBER, /* A constant, folded. */
    FEATURE_STRING,
    FEATURE_OPERATION,  /* An operator or call, with the heads of its operands. */
    FEATURE_EXPRESSION, /* The same, a level deeper. */
    FEATURE_LOOP,       /* A loop, with its test and depth. */
    FEATURE_CONTEXT,    /* A node, with the operations or the loops and branches around it. */
    FEATURE_FLOW,       /* Two things that happen to one variable. */
    FEATURE_WORD,       /* Of a name, string, comment or description. */
    FEATURE_PREFIX,     /* A long word's first letters. */
    FEATURE_PHRASE,     /* Two words in a row. */
    FEATURE_LETTER,     /* A name of one letter, and two that are new in a row. */
    FEATURE_KIND_COUNT
} feature_kind;

/* From the top: 26 bits of hash, 4 of kind, and 2 that say roughly how often it occurs. */
typedef uint32_t feature;

enum { TIMES_MASK = 3 };

static inline feature feature_key(feature f) { return f & ~(feature)TIMES_MASK; }
static inline feature_kind kind_of(feature f) { return f >> 2 & 15; }

/* How much its repeats make a feature count. */
static inline float times_of(feature f) { return 1 + (float)(f & TIMES_MASK) / 3; }

/* Each occurrence of a feature, and the token where it stands. */
typedef struct {
    feature key;
    uint32_t token;
} sighting;

typedef LIST(sighting) sightings;

static inline void sight(sightings *list, feature_kind kind, uint64_t hash, uint32_t place) {
    *list_push(list) = (sighting){((feature)mix(hash, kind) & ~63U) | kind << 2, place};
}

typedef struct {
    uint32_t count;
    feature features[]; /* No key is there twice. */
} bag;

/* Frees the list. g_free releases the result. */
bag *bag_from(sightings *list);
