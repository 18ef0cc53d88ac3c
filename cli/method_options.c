/* The options of the published methods. */
#include "option.h"

SETTER(add_variant) {
    const char *earlier = SETTINGS->check.variant;
    g_autofree char *all = earlier ? g_strconcat(earlier, ",", value, NULL) : g_strdup(value);
    SETTINGS->check.variant = g_intern_string(all);
    return *value || reject(error, option, "a variant that `akin methods` lists", value);
}

SETTER(set_folds) {
    guint64 number;
    if (!read_whole(&number, option, value, AKIN_FEWEST_FOLDS, AKIN_MOST_FOLDS, error))
        return false;
    SETTINGS->check.folds = (unsigned)number;
    return true;
}

PATH_SETTER(set_knowledge, check.knowledge)

const option_row method_options[] = {
    {"variant", 0, FOR_COPYING, "NAME", add_variant, "A variant of the method; repeatable"},
    {"knowledge", 0, FOR_COPYING | FOR_TRAIN, "PATH", set_knowledge,
     "The programs that esa knows, in place of Rosetta Code"},
    {"folds", 0, FOR_EVAL, "N", set_folds, "Train the method on --labels, in N folds of programs"},
    {0},
};
