/* The options that choose a method, pairs and an output. */
#include "option.h"

#include <string.h>

enum { MOST_JOBS = 1024 };

#define FORMATS "table, tsv, csv, json, side-by-side, groups, jplag, dolos-pairs or dolos-files"

LIST_SETTER(add_among, among)

bool find_format(akin_format *out, const char *name) {
    static const char *const names[] = {
        [AKIN_FORMAT_TABLE] = "table",
        [AKIN_FORMAT_TSV] = "tsv",
        [AKIN_FORMAT_CSV] = "csv",
        [AKIN_FORMAT_JSON] = "json",
        [AKIN_FORMAT_SIDE_BY_SIDE] = "side-by-side",
        [AKIN_FORMAT_GROUPS] = "groups",
        [AKIN_FORMAT_JPLAG] = "jplag",
        [AKIN_FORMAT_DOLOS_PAIRS] = "dolos-pairs",
        [AKIN_FORMAT_DOLOS_FILES] = "dolos-files",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(name, names[i]) != 0) continue;
        *out = (akin_format)i;
        return true;
    }
    return false;
}

SETTER(set_format) {
    SETTINGS->has_format = true;
    return find_format(&SETTINGS->format, value) || reject(error, option, FORMATS, value);
}

SETTER(set_plain_format) {
    const char *const plain[] = {"table", "tsv", "json", NULL};
    return g_strv_contains(plain, value) ? set_format(option, value, data, error)
                                         : reject(error, option, "table, tsv or json", value);
}

static bool set_selection(settings *s, akin_selection select, GError **error) {
    bool clashes = s->check.select != AKIN_SELECT_FLAGGED && s->check.select != select;
    if (clashes)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "give only one of --top, --all and --pairs");
    s->check.select = select;
    return !clashes;
}

SETTER(set_top) {
    guint64 number;
    if (!read_whole(&number, option, value, 1, SIZE_MAX, error)) return false;
    SETTINGS->check.top = number;
    return set_selection(data, AKIN_SELECT_TOP, error);
}

SETTER(set_all) { return set_selection(data, AKIN_SELECT_ALL, error); }

SETTER(set_threshold) {
    char *end;
    double number = g_ascii_strtod(value, &end);
    if (end == value || *end || !(number >= 0 && number <= 1))
        return reject(error, option, "a number from 0 to 1, such as 0.8", value);
    SETTINGS->check.has_threshold = true;
    SETTINGS->check.threshold = number;
    return true;
}

WHOLE_SETTER(set_jobs, check.jobs, 0, MOST_JOBS)

SETTER(set_method) {
    const akin_method *method;
    for (size_t i = 0; (method = akin_method_at(i)); i++) {
        if (strcmp(value, method->name) != 0) continue;
        SETTINGS->check.method = method->name;
        return true;
    }
    return reject(error, option, "a name that `akin methods` lists", value);
}

PATH_SETTER(set_output, output)
PATH_SETTER(set_model, check.model)
PATH_SETTER(set_pairs_path, pairs)
PATH_SETTER(set_labels, labels)
PATH_SETTER(set_plot, plot)

SETTER(set_pairs) {
    return set_pairs_path(option, value, data, error) &&
           set_selection(data, AKIN_SELECT_PAIRS, error);
}

FLAG_SETTER(set_cross_language, check.cross_language)
FLAG_SETTER(set_listed, listed)
FLAG_SETTER(set_resume, resume)
FLAG_SETTER(set_help, wants_help)

SETTER(set_question) {
    bool same = strcmp(value, "same") == 0;
    SETTINGS->has_question = true;
    SETTINGS->check.question = same ? AKIN_DOES_IT_DO_THE_SAME : AKIN_WAS_IT_COPIED;
    return same || strcmp(value, "copied") == 0 || reject(error, option, "copied or same", value);
}

WHOLE_SETTER(set_seed, seed, 0, UINT32_MAX)
WHOLE_SETTER(set_steps, steps, 1, INT32_MAX)

static bool set_gates(settings *s, const char *option, const char *value, bool of_a_port,
                      GError **error) {
    const char *wanted = of_a_port ? "flagged, skipped, missing or drift" : "flagged or skipped";
    g_auto(GStrv) gates = g_strsplit(value, ",", 0);
    if (!*gates) return reject(error, option, wanted, value);
    for (char **gate = gates; *gate; gate++) {
        if (strcmp(g_strstrip(*gate), "flagged") == 0)
            s->fail_on_flagged = true;
        else if (strcmp(*gate, "skipped") == 0)
            s->fail_on_skipped = true;
        else if (of_a_port && strcmp(*gate, "missing") == 0)
            s->port.fail_on_missing = true;
        else if (of_a_port && strcmp(*gate, "drift") == 0)
            s->port.fail_on_drift = true;
        else
            return reject(error, option, wanted, *gate);
    }
    return true;
}

SETTER(add_gates) { return set_gates(data, option, value, false, error); }
SETTER(add_port_gates) { return set_gates(data, option, value, true, error); }

const option_row general_options[] = {
    {"labels", 0, FOR_EVAL | FOR_TRAIN, "FILE", set_labels, "Two names and 1 or 0 on each line"},
    {"listed", 0, FOR_EVAL | FOR_TRAIN, NULL, set_listed, "Take only the pairs in --labels"},
    {"question", 0, FOR_EVAL, "NAME", set_question, "copied (the default with --labels) or same"},
    {"among", 0, FOR_COMPARE, "PATH", add_among, "Judge A and B as `akin check PATH` does"},
    {"cross-language", 0, FOR_CHECK | FOR_COMPARE, NULL, set_cross_language,
     "Also find translated copies"},
    {"cross-language", 0, FOR_EVAL, NULL, set_cross_language, "Judge only pairs of two languages"},
    {"format", 0, FOR_CHECK, "NAME", set_format, FORMATS},
    {"format", 0, FOR_COMPARE, "NAME", set_format, "table, tsv, csv, json or side-by-side"},
    {"format", 0, FOR_EVAL, "NAME", set_format, "table or json"},
    {"format", 0, FOR_INDEX | FOR_ASKING, "NAME", set_plain_format, "table, tsv or json"},
    {"top", 0, FOR_FINDING, "N", set_top, "Print the N best for each query; by default 10"},
    {"threshold", 0, FOR_DESCRIBE, "X", set_threshold, "The least score that is close"},
    {"plot", 0, FOR_EVAL, "FILE.svg", set_plot, "Draw the precision-recall and ROC curves"},
    {"top", 0, FOR_CHECK, "N", set_top, "Print the N best pairs, flagged or not"},
    {"top", 0, FOR_CLONES, "N", set_top, "Print the N best classes, or pairs"},
    {"top", 0, FOR_EVAL, "N", set_top, "Count all but the N best pairs as not found"},
    {"all", 0, FOR_CHECK, NULL, set_all, "Print every pair"},
    {"all", 0, FOR_CLONES, NULL, set_all, "Print every class and copy, or every pair"},
    {"pairs", 0, FOR_SEARCHES, "FILE", set_pairs, "Print just these pairs: two names a line"},
    {"pairs", 0, FOR_LABEL, "FILE", set_pairs, "Ask about these pairs: two names a line"},
    {"threshold", 0, FOR_SCORING, "X", set_threshold, "Flag scores of at least X, from 0 to 1"},
    {"method", 0, FOR_SCORING, "NAME", set_method, "How to compare; see `akin methods`"},
    {"model", 0, FOR_INDEX | FOR_ASKING | FOR_SCORING, "FILE", set_model,
     "Use this model, not the one that akin ships"},
    {"model", 0, FOR_TRAIN, "FILE", set_model, "Start from this model"},
    {"model", 0, FOR_LABEL, "FILE", set_model, "Draw the sample by this model's scores"},
    {"seed", 0, FOR_TRAIN, "N", set_seed, "Seed the random choices"},
    {"steps", 0, FOR_TRAIN, "N", set_steps, "Train for at most N steps"},
    {"resume", 0, FOR_TRAIN, NULL, set_resume, "Go on from the last checkpoint"},
    {"jobs", 'j', FOR_ASKING | FOR_READING, "N", set_jobs, "Threads to use; by default one a core"},
    {"output", 'o', FOR_ASKING | FOR_SCORING, "FILE", set_output, "Write the report to FILE"},
    {"output", 'o', FOR_TRAIN, "MODEL", set_output, "Write the model to this file"},
    {"output", 'o', FOR_LABEL, "FILE", set_output, "Write the raters' labels to FILE"},
    {"fail-on", 0, FOR_CHECK, "GATE", add_gates, "Exit with 1 on: flagged, skipped; repeatable"},
    {"fail-on", 0, FOR_COMPARE, "GATE", add_port_gates,
     "Exit with 1 on: flagged, skipped, missing, drift"},
    {"help", 'h', FOR_ASKING | FOR_READING | FOR_LISTS, NULL, set_help, "Print this help"},
    {0},
};
