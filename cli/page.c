#include "page.h"

#include "page_command.h"
#include "terminal.h"

#include <string.h>

/* In `akin check --report *.py`, the first submission would be lost. */
static bool may_replace(const output *o) {
    return !o->target || !o->exists || !o->status.st_size ||
           g_regex_match_simple("\\.html?$", o->name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool has_own_place(const output *o, const settings *s) {
    bool prints = !s->output || strcmp(s->output, "-") == 0;
    if (o->stream == stdout ? prints : o->target && is_same_place(o->name, s->output))
        complain("the HTML report and the other output would both go to %s; give -o another place",
                 o->name);
    else if (!may_replace(o))
        complain("--report would replace %s, which is no HTML file; name one, as in `--report "
                 "report.html`",
                 o->name);
    else
        return true;
    return false;
}

static bool read_marks(page *p, const settings *s) {
    const char *path = s->page.marks;
    if (is_same_place(path, s->output) || is_same_place(path, s->page.path)) {
        complain("the output would overwrite the marks in %s", path);
        return false;
    }
    akin_error err;
    if (akin_marks_read(&p->marks, path, &err)) complain("%s", err.message);
    p->options.marks = p->marks;
    return p->marks;
}

bool page_prepare(page *p, const settings *s) {
    *p = (page){.options = s->page.options};
    if (!s->page.path) {
        if (s->page.marks) complain("marks are shown in the HTML report; add --report FILE.html");
        return !s->page.marks;
    }
    p->options.jobs = s->check.jobs;
    if (!p->options.command && s->page.arguments)
        p->options.command = p->command = command_without_paths(s->page.arguments);
    return output_prepare(&p->output, s->page.path) && has_own_place(&p->output, s) &&
           (!s->page.marks || read_marks(p, s));
}

static bool finish(page *p, akin_status status, const akin_error *err) {
    if (!status || is_abandoned(p->output.stream)) return output_commit(&p->output);
    complain("%s", err->message);
    return false;
}

bool page_write(page *p, const akin_assignment *assignments, size_t count) {
    if (!p->output.name) return true;
    size_t foreign = akin_marks_foreign(p->marks, assignments, count);
    if (foreign)
        complain("left out %zu mark%s made on other submissions than these", foreign,
                 foreign == 1 ? "" : "s");
    akin_error err;
    return output_begin(&p->output) &&
           finish(p, akin_page_write(assignments, count, p->output.stream, &p->options, &err),
                  &err);
}

bool page_write_duplicates(page *p, const akin_review *review) {
    akin_error err;
    return !p->output.name ||
           (output_begin(&p->output) &&
            finish(p, akin_page_write_duplicates(review, p->output.stream, &p->options, &err),
                   &err));
}

void page_clear(page *p) {
    output_clear(&p->output);
    akin_marks_free(p->marks);
    g_free(p->command);
}
