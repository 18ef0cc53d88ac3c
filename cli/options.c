#include "options.h"

#include "terminal.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_JOBS = 1024 };

static bool reject(GError **error, const char *option, const char *wanted, const char *value) {
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s takes %s, not \"%s\"", option,
                wanted, value);
    return false;
}

/* The signature that GOption calls. Most setters need only some of it. */
#define SETTER(name)                                                                               \
    static gboolean name(G_GNUC_UNUSED const char *option, G_GNUC_UNUSED const char *value,        \
                         void *data, G_GNUC_UNUSED GError **error)
#define SETTINGS ((settings *)data)

SETTER(add_base) {
    g_ptr_array_add(SETTINGS->base, g_strdup(value));
    return true;
}

SETTER(add_among) {
    g_ptr_array_add(SETTINGS->among, g_strdup(value));
    return true;
}

static bool read_whole(guint64 *out, const char *option, const char *value, guint64 least,
                       guint64 most, GError **error) {
    if (g_ascii_string_to_unsigned(value, 10, least, most, out, NULL)) return true;
    g_autofree char *wanted =
        most == SIZE_MAX
            ? g_strdup_printf("a whole number of at least %" PRIu64, least)
            : g_strdup_printf("a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return reject(error, option, wanted, value);
}

static bool find_format(akin_format *out, const char *name) {
    static const char *const names[] = {
        [AKIN_FORMAT_TABLE] = "table",
        [AKIN_FORMAT_TSV] = "tsv",
        [AKIN_FORMAT_CSV] = "csv",
        [AKIN_FORMAT_JSON] = "json",
        [AKIN_FORMAT_SIDE_BY_SIDE] = "side-by-side",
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
    return find_format(&SETTINGS->format, value) ||
           reject(error, option, "table, tsv, csv, json or side-by-side", value);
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

SETTER(set_jobs) {
    guint64 number;
    if (!read_whole(&number, option, value, 0, MOST_JOBS, error)) return false;
    SETTINGS->check.jobs = (unsigned)number;
    return true;
}

SETTER(set_method) {
    const akin_method *method;
    for (size_t i = 0; (method = akin_method_at(i)); i++) {
        if (strcmp(value, method->name) != 0) continue;
        SETTINGS->check.method = method->name;
        return true;
    }
    return reject(error, option, "a name that `akin methods` lists", value);
}

SETTER(set_language) {
    SETTINGS->language = g_intern_string(value);
    return true;
}

#define PATH_SETTER(name, member)                                                                  \
    SETTER(name) {                                                                                 \
        SETTINGS->member = g_intern_string(value);                                                 \
        return *value || reject(error, option, "the name of a file", value);                       \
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

#define FLAG_SETTER(name, member)                                                                  \
    SETTER(name) { return SETTINGS->member = true; }

FLAG_SETTER(set_cross_language, check.cross_language)
FLAG_SETTER(set_listed, listed)
FLAG_SETTER(set_resume, resume)
FLAG_SETTER(set_help, wants_help)

static gboolean set_unit(const char *option, const char *value, G_GNUC_UNUSED void *data,
                         GError **error) {
    if (strcmp(value, "file") == 0) return true;
    if (strcmp(value, "function") != 0 && strcmp(value, "fragment") != 0)
        return reject(error, option, "file", value);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                "--unit %s is not in this version, which compares whole files", value);
    return false;
}

SETTER(set_question) {
    bool same = strcmp(value, "same") == 0;
    SETTINGS->has_question = true;
    SETTINGS->check.question = same ? AKIN_DOES_IT_DO_THE_SAME : AKIN_WAS_IT_COPIED;
    return same || strcmp(value, "copied") == 0 || reject(error, option, "copied or same", value);
}

SETTER(set_seed) {
    guint64 number;
    if (!read_whole(&number, option, value, 0, UINT32_MAX, error)) return false;
    SETTINGS->seed = (uint32_t)number;
    return true;
}

SETTER(set_steps) {
    guint64 number;
    if (!read_whole(&number, option, value, 1, INT32_MAX, error)) return false;
    SETTINGS->steps = number;
    return true;
}

SETTER(add_gates) {
    g_auto(GStrv) gates = g_strsplit(value, ",", 0);
    if (!*gates) return reject(error, option, "flagged or skipped", value);
    for (char **gate = gates; *gate; gate++) {
        if (strcmp(g_strstrip(*gate), "flagged") == 0)
            SETTINGS->fail_on_flagged = true;
        else if (strcmp(*gate, "skipped") == 0)
            SETTINGS->fail_on_skipped = true;
        else
            return reject(error, option, "flagged or skipped", *gate);
    }
    return true;
}

enum {
    FOR_COPYING = FOR_CHECK | FOR_COMPARE | FOR_EVAL,
    FOR_SEARCHES = FOR_CHECK | FOR_CLONES,
    FOR_REPORTS = FOR_SEARCHES | FOR_COMPARE,
    FOR_SCORING = FOR_REPORTS | FOR_EVAL,
    FOR_READING = FOR_SCORING | FOR_TRAIN,
};

static const struct {
    const char *name;
    char letter;
    unsigned verbs;
    const char *value; /* NULL if it takes none. */
    GOptionArgFunc set;
    const char *help;
} options[] = {
    {"unit", 0, FOR_CLONES, "NAME", set_unit, "What to compare: file"},
    {"labels", 0, FOR_EVAL | FOR_TRAIN, "FILE", set_labels, "Two names and 1 or 0 on each line"},
    {"listed", 0, FOR_EVAL, NULL, set_listed, "Judge only the pairs in --labels"},
    {"question", 0, FOR_EVAL, "NAME", set_question, "copied (the default with --labels) or same"},
    {"base", 0, FOR_COPYING, "PATH", add_base, "Starter code, which never counts; repeatable"},
    {"among", 0, FOR_COMPARE, "PATH", add_among, "Judge A and B as `akin check PATH` does"},
    {"cross-language", 0, FOR_CHECK | FOR_COMPARE, NULL, set_cross_language,
     "Also find translated copies"},
    {"cross-language", 0, FOR_EVAL, NULL, set_cross_language, "Judge only pairs of two languages"},
    {"format", 0, FOR_REPORTS, "NAME", set_format, "table, tsv, csv, json or side-by-side"},
    {"format", 0, FOR_EVAL, "NAME", set_format, "table or json"},
    {"plot", 0, FOR_EVAL, "FILE.svg", set_plot, "Draw the precision-recall and ROC curves"},
    {"top", 0, FOR_SEARCHES, "N", set_top, "Print the N best pairs, flagged or not"},
    {"top", 0, FOR_EVAL, "N", set_top, "Count all but the N best pairs as not found"},
    {"all", 0, FOR_SEARCHES, NULL, set_all, "Print every pair"},
    {"pairs", 0, FOR_SEARCHES, "FILE", set_pairs, "Print just these pairs: two names a line"},
    {"threshold", 0, FOR_SCORING, "X", set_threshold, "Flag scores of at least X, from 0 to 1"},
    {"method", 0, FOR_SCORING, "NAME", set_method, "How to compare; see `akin methods`"},
    {"model", 0, FOR_SCORING, "FILE", set_model, "Use this model, not the one that akin ships"},
    {"model", 0, FOR_TRAIN, "FILE", set_model, "Start from this model"},
    {"seed", 0, FOR_TRAIN, "N", set_seed, "Seed the random choices"},
    {"steps", 0, FOR_TRAIN, "N", set_steps, "Train for at most N steps"},
    {"resume", 0, FOR_TRAIN, NULL, set_resume, "Go on from the last checkpoint"},
    {"lang", 0, FOR_READING, "NAME", set_language, "Read every file as this language"},
    {"jobs", 'j', FOR_READING, "N", set_jobs, "Threads to use; by default one a core"},
    {"output", 'o', FOR_SCORING, "FILE", set_output, "Write the report to FILE"},
    {"output", 'o', FOR_TRAIN, "MODEL", set_output, "Write the model to this file"},
    {"fail-on", 0, FOR_REPORTS, "GATE", add_gates, "Exit with 1 on: flagged, skipped; repeatable"},
    {"help", 'h', FOR_READING | FOR_LISTS, NULL, set_help, "Print this help"},
};

static GOptionGroup *group_for(const verb *v, settings *s) {
    GOptionEntry entries[G_N_ELEMENTS(options) + 2] = {0}, *next = entries;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        if (!(options[i].verbs & v->options)) continue;
        /* As a file name, a value reaches its setter byte for byte, whatever the locale. */
        int flags = options[i].value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG;
        *next++ = (GOptionEntry){options[i].name,       options[i].letter, flags,
                                 G_OPTION_ARG_CALLBACK, options[i].set,    options[i].help,
                                 options[i].value};
    }
    *next = (GOptionEntry){.long_name = G_OPTION_REMAINING,
                           .arg = G_OPTION_ARG_FILENAME_ARRAY,
                           .arg_data = &s->operands};
    GOptionGroup *group = g_option_group_new(v->name, "", "", s, NULL);
    g_option_group_add_entries(group, entries);
    return group;
}

/* GOption takes "-j 1" but not "-j1". The caller frees the copy. */
static char **copy_with_jobs_apart(char **arguments) {
    GPtrArray *copy = g_ptr_array_new();
    for (bool ended = false; *arguments; arguments++) {
        const char *word = *arguments;
        ended |= strcmp(word, "--") == 0;
        bool joined = !ended && g_str_has_prefix(word, "-j") && g_ascii_isdigit(word[2]);
        if (joined) g_ptr_array_add(copy, g_strdup("-j"));
        g_ptr_array_add(copy, g_strdup(joined ? word + 2 : word));
    }
    g_ptr_array_add(copy, NULL);
    return (char **)g_ptr_array_free(copy, FALSE);
}

bool options_parse(settings *s, const verb *v, char **arguments) {
    *s = (settings){.format = v->format,
                    .base = g_ptr_array_new_with_free_func(g_free),
                    .among = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *command = g_strconcat("akin ", v->name, NULL);
    g_set_prgname(command);
    g_autoptr(GOptionContext) context = g_option_context_new(v->operands);
    g_option_context_set_summary(context, v->summary);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_main_group(context, group_for(v, s));

    g_auto(GStrv) copy = copy_with_jobs_apart(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &copy, &error)) {
        complain("%s; see `%s --help`", error->message, command);
        return false;
    }
    const char *extension = s->output ? strrchr(s->output, '.') : NULL;
    if (extension && !s->has_format) find_format(&s->format, extension + 1);
    s->operand_count = s->operands ? g_strv_length(s->operands) : 0;
    if (s->wants_help) {
        g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);
        puts(g_strchomp(help));
    } else if (s->operand_count && !v->operands) {
        complain("`%s` takes no arguments", command);
        return false;
    }
    return true;
}

void settings_clear(settings *s) {
    g_ptr_array_unref(s->base);
    g_ptr_array_unref(s->among);
    g_strfreev(s->operands);
}
