#include "option.h"

#include <string.h>

SETTER(set_unit) {
    clones_settings *c = &SETTINGS->clones;
    c->has_unit = true;
    c->whole_files = g_str_equal(value, "file");
    c->wanted.units = g_str_equal(value, "function")   ? AKIN_UNIT_FUNCTION
                      : g_str_equal(value, "fragment") ? AKIN_UNIT_FRAGMENT
                                                       : 0;
    return c->wanted.units || c->whole_files || g_str_equal(value, "both") ||
           reject(error, option, "function, fragment, both or file", value);
}

static bool find_by_name(akin_review_format *out, const char *name) {
    for (akin_review_format f = 0; akin_review_format_name(f); f++) {
        if (g_ascii_strcasecmp(name, akin_review_format_name(f)) != 0) continue;
        *out = f;
        return true;
    }
    return false;
}

bool find_review_format(akin_review_format *out, const char *path) {
    static const char *const endings[][2] = {{"gl-code-quality-report.json", "gitlab"},
                                             {"jscpd-report.json", "jscpd"},
                                             {".sarif.json", "sarif"},
                                             {".xml", "cpd"},
                                             {".md", "markdown"}};
    g_autofree char *lower = g_ascii_strdown(path, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(lower, endings[i][0])) return find_by_name(out, endings[i][1]);
    const char *extension = strrchr(lower, '.');
    return extension && find_by_name(out, extension + 1);
}

#define FORMATS                                                                                    \
    "table, side-by-side, tsv, csv, json, groups, sarif, gitlab, cpd, jscpd, markdown or editor"

SETTER(set_format) {
    SETTINGS->has_format = true;
    find_format(&SETTINGS->format, value);
    return find_by_name(&SETTINGS->clones.format, value) || reject(error, option, FORMATS, value);
}

SETTER(add_gates) {
    clones_settings *c = &SETTINGS->clones;
    c->has_gates = true;
    g_auto(GStrv) gates = g_strsplit(*value ? value : ",", ",", 0);
    for (char **gate = gates; *gate; gate++) {
        if (g_str_equal(g_strstrip(*gate), "any") || g_str_equal(*gate, "flagged"))
            c->gates |= GATE_ANY;
        else if (g_str_equal(*gate, "new"))
            c->gates |= GATE_NEW;
        else if (g_str_equal(*gate, "drift"))
            c->gates |= GATE_DRIFT;
        else if (g_str_equal(*gate, "skipped"))
            SETTINGS->fail_on_skipped = true;
        else if (!g_str_equal(*gate, "none"))
            return reject(error, option, "any, new, drift, skipped or none", *gate);
    }
    return true;
}

SETTER(set_most_share) {
    char *end;
    double number = g_ascii_strtod(value, &end);
    if (end == value || end[*end == '%'] || !(number >= 0 && number <= 100))
        return reject(error, option, "a percentage from 0 to 100, such as 2.5", value);
    SETTINGS->clones.most_share = number;
    return SETTINGS->clones.has_most_share = true;
}

WHOLE_SETTER(set_least_tokens, clones.wanted.least_tokens, 1, G_MAXINT32)
WHOLE_SETTER(set_least_lines, clones.wanted.least_lines, 1, G_MAXINT32)
PATH_SETTER(set_cache, clones.wanted.cache)
FLAG_SETTER(set_no_cache, clones.no_cache)
FLAG_SETTER(set_left_out, clones.wanted.list_left_out)
FLAG_SETTER(set_no_gitignore, clones.no_gitignore)
FLAG_SETTER(set_only_tracked, clones.only_tracked)
FLAG_SETTER(set_no_config, clones.no_config)
PATH_SETTER(set_baseline, clones.baseline)
FLAG_SETTER(set_update, clones.update_baseline)
TEXT_SETTER(set_since, clones.since, "a commit, branch or tag")
TEXT_SETTER(set_accept, clones.accept, "PATH:LINE")
TEXT_SETTER(set_reason, clones.reason, "a few words")

const option_row clones_options[] = {
    {"unit", 0, FOR_CLONES, "NAME", set_unit, "function, fragment, both (the default) or file"},
    {"min-tokens", 0, FOR_CLONES, "N", set_least_tokens, "The least size of a copy; by default 50"},
    {"min-lines", 0, FOR_CLONES, "N", set_least_lines, "The same in lines; by default 5"},
    {"format", 0, FOR_CLONES, "NAME", set_format, FORMATS},
    {"left-out", 0, FOR_CLONES, NULL, set_left_out,
     "List the files and copies that rules left out"},
    {"fail-on", 0, FOR_CLONES, "GATE", add_gates, "Exit with 1 on: any, new, drift, skipped"},
    {"max-share", 0, FOR_CLONES, "X", set_most_share,
     "Exit with 1 if over X% of lines are duplicated"},
    {"baseline", 0, FOR_CLONES, "FILE", set_baseline, "The clones that are known, and so not new"},
    {"update-baseline", 0, FOR_CLONES, NULL, set_update, "Write today's clones to the baseline"},
    {"accept", 0, FOR_CLONES, "PATH:LINE", set_accept, "Accept the clone there, in the baseline"},
    {"reason", 0, FOR_CLONES, "TEXT", set_reason, "Why it is accepted"},
    {"since", 0, FOR_CLONES, "REF", set_since, "Only clones in code changed since this git commit"},
    {"no-config", 0, FOR_CLONES, NULL, set_no_config, "Do not read the project's .akin.yml"},
    {"no-gitignore", 0, FOR_CLONES | FOR_INDEX, NULL, set_no_gitignore,
     "Also read what git ignores"},
    {"tracked-only", 0, FOR_CLONES, NULL, set_only_tracked, "Leave out what git does not track"},
    {"cache", 0, FOR_CLONES, "DIR", set_cache, "Keep the cache here, not in ~/.cache/akin"},
    {"no-cache", 0, FOR_CLONES, NULL, set_no_cache, "Neither read nor write a cache"},
    {0},
};
