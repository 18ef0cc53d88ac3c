#include "option.h"

#include <string.h>

PATH_SETTER(set_index, index.path)

SETTER(set_joining_index) { return SETTINGS->index.joins = set_index(option, value, data, error); }

PATH_SETTER(set_code, index.code)
PATH_SETTER(set_queries, index.queries)
FLAG_SETTER(set_exact, index.exact)
FLAG_SETTER(set_replace, index.replace)
TEXT_SETTER(set_text, index.text, "a sentence")
WORD_SETTER(set_language, index.language)

SETTER(set_site) {
    SETTINGS->index.site = g_intern_string(value);
    return (*value && !value[strspn(value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-")]) ||
           reject(error, option, "a host's name, such as askubuntu.com", value);
}

SETTER(set_least_score) {
    gint64 number;
    if (!g_ascii_string_to_signed(value, 10, INT32_MIN, INT32_MAX, &number, NULL))
        return reject(error, option, "a whole number", value);
    SETTINGS->index.least_score = number;
    return SETTINGS->index.has_least_score = true;
}

const option_row index_options[] = {
    {"index", 0, FOR_CLONES, "INDEX", set_joining_index, "Also compare what this index stores"},
    {"index", 0, FOR_DESCRIBE, "INDEX", set_index, "The index whose descriptions are used"},
    {"text", 0, FOR_FINDING, "SENTENCE", set_text, "Find code that does this"},
    {"code", 0, FOR_FINDING, "FILE", set_code, "Find code that is like this snippet"},
    {"queries", 0, FOR_FINDING, "FILE", set_queries, "Search for the sentence on each line"},
    {"lang", 0, FOR_FINDING, "NAME", set_language, "Find only code in this language"},
    {"exact", 0, FOR_FINDING, NULL, set_exact, "Score every entry, not only the likeliest"},
    {"replace", 0, FOR_INDEX, NULL, set_replace, "Discard what is stored where code has changed"},
    {"min-score", 0, FOR_INDEX, "N", set_least_score, "The least score of a post; by default 3"},
    {"site", 0, FOR_INDEX, "HOST", set_site, "The site that a Posts.xml is from"},
    {0},
};
