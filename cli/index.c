#include "clones_project.h"
#include "progress.h"
#include "terminal.h"
#include "verbs.h"

static int add(const settings *s, const char *path) {
    settings sources = *s;
    sources.operands += 2;
    sources.operand_count -= 2;
    sources.clones.no_config = true;
    g_auto(project) p = {0};
    if (!project_open(&p, &sources)) return EXIT_ERROR;
    g_autoptr(GArray) inputs =
        inputs_for(&s->input, AKIN_INPUT_SUBMISSIONS, sources.operands, sources.operand_count);
    akin_add_options how = {s->index.has_least_score ? s->index.least_score : AKIN_USUAL_POST_SCORE,
                            s->index.site, stderr, s->index.replace, p.ignores};
    akin_options options = s->check;
    progress_bar bar = {0};
    progress_attach(&bar, &options);
    akin_additions counts;
    akin_error err;
    akin_status status = akin_index_add(&counts, path, (const akin_input *)inputs->data,
                                        inputs->len, &how, &options, &err);
    progress_erase(&bar);
    if (!project_was_honoured(&p)) return EXIT_ERROR;
    if (status) return complain("%s", err.message);
    printf("Submissions: %zu added, %zu replaced, %zu unchanged.\n", counts.added, counts.replaced,
           counts.unchanged);
    return finish_printing();
}

static int remove_named(const settings *s, const char *path) {
    size_t removed;
    akin_error err;
    if (akin_index_remove(&removed, path, (const char *const *)s->operands + 2, &err))
        return complain("%s", err.message);
    printf("Submissions: %zu removed and erased.\n", removed);
    return finish_printing();
}

static int show_info(const settings *s, const char *path) {
    akin_error err;
    if (akin_index_info_write(path, stdout, s->format, &err)) return complain("%s", err.message);
    return finish_printing();
}

int index_verb(const settings *s) {
    const char *action = s->operand_count ? s->operands[0] : "";
    if (g_str_equal(action, "add") && s->operand_count > 2) return add(s, s->operands[1]);
    if (g_str_equal(action, "remove") && s->operand_count > 2)
        return remove_named(s, s->operands[1]);
    if (g_str_equal(action, "info") && s->operand_count == 2) return show_info(s, s->operands[1]);
    return complain("use `akin index add INDEX PATH...`, `akin index remove INDEX NAME...` or "
                    "`akin index info INDEX`");
}
