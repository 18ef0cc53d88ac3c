#include "clones_project.h"

#include "terminal.h"

static const char *why_left_out(const char *path, G_GNUC_UNUSED const char *real_path,
                                G_GNUC_UNUSED bool is_folder, void *context) {
    project *p = context;
    return p->ignores && akin_ignores_match(p->ignores, path) ? "ignored by git" : NULL;
}

bool project_open(project *p, settings *s) {
    g_autofree char *folder =
        akin_common_folder((const char *const *)s->operands, s->operand_count);
    *p = (project){.root = akin_project_root(folder)};
    if (!s->clones.no_gitignore) p->ignores = akin_ignores_new(p->root);
    s->input.filter = why_left_out;
    s->input.filter_context = p;
    return true;
}

bool project_was_honoured(const project *p) {
    akin_error err;
    if (!p->ignores || !akin_ignores_status(p->ignores, &err)) return true;
    complain("%s; --no-gitignore does without", err.message);
    return false;
}

void project_clear(project *p) {
    akin_ignores_free(p->ignores);
    g_free(p->root);
}
