#include "run.h"
#include "verbs.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(output, output_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_evaluation, akin_evaluation_free)

static bool write_figures(run *r, const akin_evaluation *e, akin_format format) {
    if (!output_begin(&r->output)) return false;
    akin_error err;
    return run_wrote(r, akin_evaluation_write(e, r->output.stream, format, &err), &err);
}

static bool write_plot(run *r, const akin_evaluation *e, output *plot) {
    akin_error err;
    if (!output_begin(plot)) return false;
    const method_settings *s = &r->settings->method;
    akin_status status =
        s->has_map ? akin_map_draw(r->collection, &s->map, plot->stream, &r->options, &err)
                   : akin_evaluation_plot(e, plot->stream, &err);
    return run_succeeded(r, status, &err) && output_commit(plot);
}

int eval_verb(const settings *s) {
    if (!s->operand_count)
        return complain("name the data, as in `akin eval submissions/ --labels pairs.tsv`");
    if (s->format != AKIN_FORMAT_TABLE && s->format != AKIN_FORMAT_JSON)
        return complain("`akin eval` writes --format table or json");
    if (s->plot && !g_regex_match_simple("[.]svg$", s->plot, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return complain("the plot is an SVG image, so its name must end in .svg, unlike %s",
                        s->plot);
    if (s->plot && is_same_place(s->plot, s->output))
        return complain("the plot and the figures would both go to %s", s->plot);
    if (s->method.has_map ? !s->plot : s->method.has_colour)
        return complain("a map takes --map and --plot, as in `--map programs --plot map.svg`");
    akin_question question =
        s->has_question || s->labels ? s->check.question : AKIN_DOES_IT_DO_THE_SAME;
    if (s->input.base && question != AKIN_WAS_IT_COPIED)
        return complain("--base goes with \"was it copied?\" only: give --labels for that");
    akin_input_role role =
        question == AKIN_WAS_IT_COPIED ? AKIN_INPUT_SUBMISSIONS : AKIN_INPUT_FILES;
    g_auto(run) r = {0};
    g_auto(output) plot = {0};
    if (!run_read(&r, s, role, s->operands, s->operand_count)) return EXIT_ERROR;
    if (s->plot && !(output_prepare(&plot, s->plot) && run_spares_inputs(&r, &plot)))
        return EXIT_ERROR;
    akin_notices_write(r.collection, NULL, stderr);

    r.options.question = question;
    akin_error err;
    g_autoptr(akin_evaluation) e = NULL;
    akin_status status =
        akin_evaluate(&e, r.collection, &(akin_truth){r.labels, s->listed}, &r.options, &err);
    bool done = run_succeeded(&r, status, &err) && (!s->plot || write_plot(&r, e, &plot)) &&
                write_figures(&r, e, s->format);
    return done ? EXIT_RAN : EXIT_ERROR;
}
