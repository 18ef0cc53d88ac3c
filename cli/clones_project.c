#include "clones_project.h"

#include "clones_config.h"
#include "terminal.h"

static const char *why_left_out(const char *path, const char *real_path, bool is_folder,
                                void *context) {
    project *p = context;
    if (p->ignores && akin_ignores_match(p->ignores, path)) return p->why_ignored;
    const char *below = p->home ? path_below(p->home, real_path) : NULL;
    if (!below) return NULL;
    if (akin_globs_match(p->exclude, below, is_folder)) return "excluded by the project's settings";
    bool is_included = !p->include || is_folder || akin_globs_match(p->include, below, false);
    return is_included ? NULL : "not included by the project's settings";
}

static bool read_settings(project *p, settings *s, const char *folder) {
    settings own = {0};
    akin_error err;
    bool is_read = config_apply(s, &own, &p->home, folder, p->root);
    if (is_read &&
        (akin_globs_new(&p->include, s->input.include ? NULL : own.input.include, &err) ||
         akin_globs_new(&p->exclude, own.input.exclude, &err))) {
        complain("the settings in %s: %s", p->home, err.message);
        is_read = false;
    }
    settings_clear(&own);
    return is_read;
}

bool project_open(project *p, settings *s) {
    g_autofree char *folder =
        akin_common_folder((const char *const *)s->operands, s->operand_count);
    *p = (project){.root = akin_project_root(folder)};
    if (!s->clones.no_gitignore) p->ignores = akin_ignores_new(p->root, s->clones.only_tracked);
    p->why_ignored = s->clones.only_tracked ? "not tracked by git" : "ignored by git";
    s->input.filter = why_left_out;
    s->input.filter_context = p;
    return s->clones.no_config || read_settings(p, s, folder);
}

bool project_was_honoured(const project *p) {
    akin_error err;
    if (!p->ignores || !akin_ignores_status(p->ignores, &err)) return true;
    complain("%s; --no-gitignore does without", err.message);
    return false;
}

void project_clear(project *p) {
    akin_ignores_free(p->ignores);
    akin_globs_free(p->include);
    akin_globs_free(p->exclude);
    g_free(p->home);
    g_free(p->root);
}
