#include "clones_config.h"

#include "option.h"
#include "output.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

static const char *const lists[] = {"include", "exclude", "keep", "fail-on", NULL};
static const char *const words[] = {"unit",      "min-tokens", "min-lines", "threshold",
                                    "max-share", "baseline",   "encoding",  NULL};

static const option_row *row_named(const char *name) {
    const option_row *const parts[] = {clones_options, input_options, general_options};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        for (const option_row *o = parts[i]; o->name; o++)
            if (o->verbs & FOR_CLONES && g_str_equal(o->name, name)) return o;
    return NULL;
}

static bool set(const char *key, const char *value, bool is_item, void *own, akin_error *err) {
    g_autoptr(GError) error = NULL;
    if (g_strv_contains(words, key) && is_item) {
        g_snprintf(err->message, sizeof err->message, "%s takes one value, not a list", key);
    } else if (!g_strv_contains(words, key) && !g_strv_contains(lists, key)) {
        g_autofree char *some = g_strjoinv(", ", (char **)words);
        g_autofree char *others = g_strjoinv(", ", (char **)lists);
        g_snprintf(err->message, sizeof err->message, "unknown setting \"%s\"; there are %s, %s",
                   key, some, others);
    } else if (!*value) {
        g_snprintf(err->message, sizeof err->message, "%s has no value", key);
    } else if (!row_named(key)->set(key, value, own, &error)) {
        g_strlcpy(err->message, error->message, sizeof err->message);
    } else {
        return true;
    }
    return false;
}

/* Also once links are followed, and never inside .git. The file need not exist. */
static bool is_inside(const char *path, const char *home) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(path, NULL), *real_folder = realpath(folder, NULL);
    if (!real && real_folder) real = g_build_filename(real_folder, name, NULL);
    const char *below = real ? path_below(home, real) : NULL;
    return below &&
           !g_regex_match_simple("(^|/)\\.git(/|$)", below, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

const char *path_below(const char *folder, const char *path) {
    size_t length = folder[1] ? strlen(folder) : 0;
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

static bool read_config(settings *own, const char *path, const char *home) {
    akin_error err;
    if (g_str_has_suffix(path, ".toml"))
        complain("%s: akin reads its settings from .akin.yml, as in `min-tokens: 70`", path);
    else if (!is_inside(path, home) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        complain("%s is no file within its project", path);
    else if (akin_settings_read(path, set, own, &err))
        complain("%s", err.message);
    else if (own->clones.whole_files)
        complain("%s: `--unit file` is for the command line alone", path);
    else
        return true;
    return false;
}

static bool take_baseline(settings *s, const settings *own, const char *path, const char *home) {
    if (s->clones.baseline || !own->clones.baseline) return true;
    g_autofree char *baseline = g_canonicalize_filename(own->clones.baseline, home);
    s->clones.baseline = g_intern_string(baseline);
    if (is_inside(baseline, home)) return true;
    complain("%s: the baseline must lie in a folder of the project, unlike %s", path, baseline);
    return false;
}

static void fill_in(settings *s, const settings *own) {
    clones_settings *c = &s->clones;
    const clones_settings *d = &own->clones;
    if (!c->has_unit) c->wanted.units = d->wanted.units;
    if (!c->wanted.least_tokens) c->wanted.least_tokens = d->wanted.least_tokens;
    if (!c->wanted.least_lines) c->wanted.least_lines = d->wanted.least_lines;
    if (!c->has_most_share) c->most_share = d->most_share;
    c->has_most_share |= d->has_most_share;
    if (!c->has_gates) c->gates = d->gates;
    if (!c->has_gates) s->fail_on_skipped = own->fail_on_skipped;
    if (!s->check.has_threshold) s->check.threshold = own->check.threshold;
    s->check.has_threshold |= own->check.has_threshold;
    if (!s->input.keep) s->input.keep = own->input.keep;
    if (!s->input.encoding) s->input.encoding = own->input.encoding;
}

/* NULL if there is none. */
static char *find_config(const char *folder, const char *root) {
    for (g_autofree char *at = g_strdup(folder); strlen(at) >= strlen(root) && *at;
         *strrchr(at, '/') = '\0') {
        for (const char *const *name =
                 (const char *[]){".akin.yml", ".akin.yaml", ".akin.toml", NULL};
             *name; name++) {
            g_autofree char *path = g_build_filename(at, *name, NULL);
            if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&path);
        }
    }
    return NULL;
}

bool config_apply(settings *s, settings *own, char **home, const char *folder, const char *root) {
    g_autofree char *path = find_config(folder, root);
    if (!path) return true;
    *home = g_path_get_dirname(path);
    if (is_same_place(path, s->output)) {
        complain("the output would overwrite the settings in %s", path);
        return false;
    }
    if (!read_config(own, path, *home)) return false;
    fill_in(s, own);
    return take_baseline(s, own, path, *home);
}
