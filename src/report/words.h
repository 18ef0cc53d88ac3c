/* What reports call things: fixed keys for programs, and phrases for people. */
#pragma once
#include "input/within.h"
#include "represent/cohort/ranking.h"

const char *question_key(akin_question question);
const char *state_key(const akin_pair *pair);
const char *reason_key(akin_reason_kind kind);
const char *standing_key(akin_standing standing);

/* A word or two, such as "not flagged". */
const char *verdict_of(const akin_pair *pair, akin_question question);
/* "submission" or "program". */
const char *unit_of(akin_question question);
/* Why a pair that is pruned or not compared has no score. */
const char *why_unscored(const akin_pair *pair, akin_question question);
/* Why a submission is not judged. */
const char *why_unjudged(akin_standing standing);

/* Whether a paper's method judged the copying. It does not weigh what is usual in the class. */
bool is_published(const akin_summary *summary);

/* What to tell of submissions that are nearly all common code, or of a published method, which
 * takes no notice of common code; else NULL. The caller frees it. */
char *common_code_warning(const akin_summary *summary);

static inline bool has_score(const akin_pair *pair) {
    return pair->state == AKIN_PAIR_SCORED || pair->state == AKIN_PAIR_TOO_SHORT;
}

/* Appends PATH:FIRST-LAST, escaped. Returns the columns that it takes. */
size_t append_place(GString *out, const char *path, const akin_region *region);

/* With all six decimals, whatever the locale. */
typedef struct {
    char text[16];
} full_score;
full_score spell_score(uint32_t millionths);

/* These two round down, so that "1.00" and "100%" are said only of the whole. */
typedef struct {
    char text[8];
} short_score;
short_score shorten_score(float score);
unsigned percent_of(uint32_t part, uint32_t whole);

static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

#define CAUTION                                                                                    \
    "A flag means unusually alike, not proof of copying: read the code before you judge.\n"
#define PUBLISHED_NOTE                                                                             \
    "This method is not akin's default, and its flags may be on honest work: read the code.\n"
#define RARITY_NOTE                                                                                \
    "Rarity is weighed within this collection, so a pair may score otherwise in another.\n"
#define MOSTLY_MATCHED_NOTE                                                                        \
    "Much can match without a flag: short programs, and code that others share, count for "        \
    "little.\n"

/* What the score of "does it do the same?" is. */
const char *score_note(const akin_summary *summary);
