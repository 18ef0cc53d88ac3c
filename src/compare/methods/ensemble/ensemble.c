/* A classifier over the five retrieval models. See docs/published.md. */
#include "compare/methods/common/detector.h"

static const char *const variants[] = {"forest|hoeffding|adaboost|bayes", NULL};

static const named_learner learners[] = {
    {"forest", learn_random_forest},
    {"hoeffding", learn_hoeffding_tree},
    {"adaboost", learn_adaboost},
    {"bayes", learn_naive_bayes},
    {0},
};

const method ensemble_method =
    DETECTOR_METHOD("ensemble", "A classifier over c3g, lsa, esa, cog and wcr.", variants,
                    MEASURES(&c3g_measure, &lsa_measure, &esa_measure, &cog_measure, &wcr_measure),
                    .learners = learners, .uses_knowledge = true);
