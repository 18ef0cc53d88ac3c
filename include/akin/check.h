/* Checks: was it copied, or does it do the same? akin.h has the conventions. */
#ifndef AKIN_CHECK_H
#define AKIN_CHECK_H

#include <akin/collection.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    AKIN_JUDGED = 0,
    AKIN_TOO_SHORT,        /* Scored but never flagged: honest programs this small coincide. */
    AKIN_ONLY_BASE,        /* Not compared: it adds nothing to the starter code. */
    AKIN_NO_PEER,          /* Not compared: no other submission is in its language. */
    AKIN_NO_CODE,          /* Not compared: it holds no code that could be read. */
    AKIN_UNDESCRIBED,      /* Not compared: the method needs a description, and found none. */
    AKIN_UNKNOWN_TO_MODEL, /* Not compared: the model knows none of its words. */
} akin_standing;

typedef enum {
    AKIN_PAIR_SCORED = 0,
    AKIN_PAIR_TOO_SHORT,    /* Scored, but one side is too short to judge. */
    AKIN_PAIR_PRUNED,       /* Not among either side's closest candidates. The score is 0. */
    AKIN_PAIR_NOT_COMPARED, /* No language in common, or a side not compared. The score is 0. */
    AKIN_PAIR_EXEMPT, /* See akin_may_pair. The score is 0. Only listed where it is asked for. */
} akin_pair_state;

typedef struct {
    uint32_t a, b; /* a < b. */
    float score;   /* From 0 to 1. It is 1 only for equals: see akin_result_equals. */
    uint8_t state; /* An akin_pair_state. */
    bool flagged;
} akin_pair;

/* Submissions that flagged pairs connect. */
typedef struct {
    const uint32_t *members; /* Ascending. */
    size_t member_count;
    float score; /* Of its best pair. */
} akin_group;

typedef struct {
    akin_question question;
    const char *method;
    akin_selection select;
    double threshold;      /* The least score that is flagged. */
    size_t compared;       /* Submissions that are judged or too short. */
    size_t distinct;       /* The same, counting once those that score 1 with each other. */
    size_t mostly_common;  /* Submissions that are nearly all code which most others have too. */
    size_t flagged_pairs;  /* Whatever the selection. */
    size_t unlisted_pairs; /* Flagged, but not listed: a huge set of equals lists only a few. */
} akin_summary;

typedef struct akin_result akin_result;

/* The result borrows `collection`, which must outlive it. AKIN_EEMPTY if no two submissions can be
 * compared. */
akin_status akin_check(akin_result **out, const akin_collection *collection,
                       const akin_options *options, akin_error *err);
void akin_result_free(akin_result *result);

const akin_collection *akin_result_collection(const akin_result *result);
const akin_summary *akin_result_summary(const akin_result *result);
akin_standing akin_result_standing(const akin_result *result, uint32_t submission);
/* Its tokens of code, less starter code. */
uint32_t akin_result_tokens(const akin_result *result, uint32_t submission);
/* The submissions that count as one with this one, itself included; ascending. None if it is not
 * compared. */
const uint32_t *akin_result_equals(const akin_result *result, uint32_t submission, size_t *count);
/* Best first. */
const akin_group *akin_result_groups(const akin_result *result, size_t *count);
/* Files that were compared by their tokens alone though their language has a grammar, and starter
 * code in a language that no submission uses. */
const akin_notice *akin_result_notices(const akin_result *result, size_t *count);

/* Steps through the selected pairs, best first. Start with `*cursor` at 0; false at the end. */
bool akin_result_next(akin_pair *out, const akin_result *result, uint64_t *cursor);

#ifdef __cplusplus
}
#endif

#endif
