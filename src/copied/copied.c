/* The default answer to "was it copied?"; docs/method.md describes it. */
#include "copied/verdict.h"
#include "copied/views.h"
#include "learn/logistic.h"

/* Of two flagged pairs, the one with more text in common comes first. Rarity has no part in that
 * share, so it may not add to the verdict: honest answers to a small task would be flagged. */
static const float VERBATIM_ODDS = 8;

/* The odds span many powers of ten. Their fourth root keeps the scores apart at both ends. */
static float score_of(float log_odds, const pair_facts *f) {
    return logistic((log_odds + (log_odds > 0 ? VERBATIM_ODDS * f->verbatim : 0)) / 4);
}

static set_pair_list score(G_GNUC_UNUSED const void *context, cohort *c,
                           const set_pair_list *wanted, const akin_options *options) {
    findings found = gather_findings(c, wanted, options);
    judge(&found, &fitted_weights);
    for (size_t i = 0; i < found.pairs.count; i++)
        found.pairs.at[i].score = score_of(found.pairs.at[i].score, &found.facts[i]);
    g_free(found.facts);
    return found.pairs;
}

const method copied_method = {
    .about = {"default", "Was it copied? Rare shared logic and text, against the class's level.",
              .question = AKIN_WAS_IT_COPIED},
    .threshold = 0.5,
    /* With fewer tokens of their own, honest solutions to one task are often the same program. */
    .rules = {features_of, .least_tokens = 50},
    .score = score,
};
