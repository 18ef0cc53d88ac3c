/* What reports call things: fixed keys for programs, and phrases for people. */
#pragma once
#include <akin/akin.h>

const char *state_key(const akin_pair *pair);
const char *standing_key(akin_standing standing);

/* A word or two, such as "not flagged". */
const char *verdict_of(const akin_pair *pair);
/* Why a pair that is pruned or not compared has no score. */
const char *why_unscored(const akin_pair *pair);
/* Why a submission is not judged. */
const char *why_unjudged(akin_standing standing);

static inline bool has_score(const akin_pair *pair) {
    return pair->state == AKIN_PAIR_SCORED || pair->state == AKIN_PAIR_TOO_SHORT;
}

/* These two round down, so that "1.00" and "100%" are said only of the whole. */
typedef struct {
    char text[8];
} short_score;
short_score shorten_score(float score);
unsigned percent_of(uint32_t part, uint32_t whole);

/* The score as a whole number of millionths, which is what the data formats carry. */
uint32_t millionths_of(double score);

/* The path of a file below its submission's folder; "" if the file is the submission. */
const char *path_within(const akin_submission *submission, const akin_file *file);

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#define CAUTION                                                                                    \
    "A flag means unusually alike, not proof of copying: read the code before you judge.\n"
#define RARITY_NOTE                                                                                \
    "Rarity is weighed within this collection, so a pair may score otherwise in another.\n"
