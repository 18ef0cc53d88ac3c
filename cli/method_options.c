/* The options of the published methods. */
#include "option.h"

SETTER(add_variant) {
    const char *earlier = SETTINGS->check.variant;
    g_autofree char *all = earlier ? g_strconcat(earlier, ",", value, NULL) : g_strdup(value);
    SETTINGS->check.variant = g_intern_string(all);
    return *value || reject(error, option, "a variant that `akin methods` lists", value);
}

WHOLE_SETTER(set_folds, check.folds, AKIN_FEWEST_FOLDS, AKIN_MOST_FOLDS)
PATH_SETTER(set_knowledge, check.knowledge)
PATH_SETTER(set_vectors, method.network.vectors)
LIST_SETTER(add_docs, method.documentation)

/* The place of `value` among names that end with NULL, or -1. */
static int choice_of(const char *value, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (g_ascii_strcasecmp(value, names[i]) == 0) return i;
    return -1;
}

SETTER(set_spaces) {
    int choice = choice_of(value, (const char *[]){"shared", "separate", "rotated", NULL});
    SETTINGS->method.network.spaces = MAX(choice, 0);
    return choice >= 0 || reject(error, option, "shared, separate or rotated", value);
}

WHOLE_SETTER(set_ratio, method.network.ratio, 1, 100)

SETTER(set_rate) {
    char *end;
    double rate = SETTINGS->method.network.rate = g_ascii_strtod(value, &end);
    return (!*end && rate > 0 && rate < FLT_MAX) ||
           reject(error, option, "a number above 0, such as 0.005", value);
}

SETTER(set_map) {
    int choice = choice_of(value, (const char *[]){"programs", "tokens", NULL});
    SETTINGS->method.map.of_tokens = choice > 0;
    SETTINGS->method.has_map = true;
    return choice >= 0 || reject(error, option, "programs or tokens", value);
}

SETTER(set_colour_by) {
    int choice = choice_of(value, (const char *[]){"language", "problem", NULL});
    SETTINGS->method.map.by_problem = choice > 0;
    SETTINGS->method.has_colour = true;
    return choice >= 0 || reject(error, option, "language or problem", value);
}

const option_row method_options[] = {
    {"variant", 0, FOR_SCORING, "NAME", add_variant, "A variant of the method; repeatable"},
    {"knowledge", 0, FOR_COPYING | FOR_TRAIN, "PATH", set_knowledge,
     "The programs that esa knows, in place of Rosetta Code"},
    {"folds", 0, FOR_EVAL, "N", set_folds, "Train the method on --labels, in N folds of programs"},
    {"map", 0, FOR_EVAL, "WHAT", set_map, "Make --plot a t-SNE map of programs or tokens"},
    {"map-by", 0, FOR_EVAL, "WHAT", set_colour_by, "Colour the map by language or problem"},
    {"docs", 0, FOR_TRAIN, "[LANG=]PATH", add_docs,
     "API documentation for word vectors; repeatable"},
    {"vectors", 0, FOR_TRAIN, "FILE", set_vectors,
     "Take these word vectors: word2vec's, or a model's"},
    {"spaces", 0, FOR_TRAIN, "NAME", set_spaces,
     "The languages' vectors: shared, separate or rotated"},
    {"ratio", 0, FOR_TRAIN, "N", set_ratio, "False pairs to each true one, for a network (2)"},
    {"rate", 0, FOR_TRAIN, "X", set_rate, "A network's learning rate (0.005)"},
    {0},
};
