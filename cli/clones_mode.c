#include "clones_mode.h"

#include "terminal.h"

clones_mode mode_of(const settings *s) {
    const clones_settings *c = &s->clones;
    bool needs_pairs = s->pairs || s->check.method;
    if (c->whole_files || (needs_pairs && !c->has_unit)) return PAIRS_OF_FILES;
    bool has_rows = c->format == AKIN_REVIEW_TSV || c->format == AKIN_REVIEW_CSV;
    bool ranks_pairs = has_rows && s->check.select != AKIN_SELECT_FLAGGED;
    return c->wanted.units == AKIN_UNIT_FUNCTION && (needs_pairs || ranks_pairs)
               ? PAIRS_OF_FUNCTIONS
               : CLASSES;
}

typedef struct {
    bool is_broken;
    const char *message;
} rule;

static bool keeps_to(const rule *rules, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!rules[i].is_broken) continue;
        complain("%s", rules[i].message);
        return false;
    }
    return true;
}

#define NOT_FOR_PAIRS                                                                              \
    " is for classes of functions and fragments, not for the pairs that --unit file, --pairs and " \
    "--method list, nor those of --unit function with --top or --all in tsv or csv"

bool options_fit(const settings *s, clones_mode mode) {
    const clones_settings *c = &s->clones;
    bool pairs = mode != CLASSES, files = mode == PAIRS_OF_FILES;
    bool fragments = c->wanted.units == AKIN_UNIT_FRAGMENT;
    const rule rules[] = {
        {!pairs && s->pairs, "--pairs needs --unit function or file"},
        {!pairs && s->check.method, "--method needs --unit function or file"},
        {fragments && s->check.model, "--unit fragment uses no model"},
        {fragments && s->check.has_threshold,
         "--threshold is for functions and files; for fragments, see --min-tokens"},
        {c->no_cache && c->wanted.cache, "give only one of --cache and --no-cache"},
        {c->no_gitignore && c->only_tracked, "give only one of --no-gitignore and --tracked-only"},
        {!c->accept != !c->reason, "--accept and --reason go together"},
        {pairs && c->format > AKIN_REVIEW_GROUPS, "that format" NOT_FOR_PAIRS},
        {pairs && (c->baseline || c->update_baseline || c->accept), "a baseline" NOT_FOR_PAIRS},
        {pairs && c->since, "--since" NOT_FOR_PAIRS},
        {pairs && c->has_most_share, "--max-share" NOT_FOR_PAIRS},
        {pairs && c->gates & (GATE_NEW | GATE_DRIFT), "that gate" NOT_FOR_PAIRS},
        {pairs && c->wanted.list_left_out, "--left-out" NOT_FOR_PAIRS},
        {files && (c->wanted.least_tokens || c->wanted.least_lines),
         "--min-tokens and --min-lines are for functions and fragments, not whole files"},
        {files && c->only_tracked, "--unit file reads every file, tracked or not"},
        {files && c->wanted.cache, "whole files are compared without a cache"},
    };
    return keeps_to(rules, G_N_ELEMENTS(rules));
}

bool needs_are_met(const settings *s, const settings *command_line) {
    const clones_settings *c = &s->clones;
    const rule rules[] = {
        {(c->update_baseline || c->accept) && !c->baseline,
         "name the baseline to write, as in `--baseline .akin-baseline.jsonl`"},
        {c->gates & GATE_NEW && !c->baseline && !c->since,
         "--fail-on new needs --baseline FILE or --since REF, to tell what is new"},
        /* A project may ask for it, and still be searched as a whole. */
        {command_line->clones.gates & GATE_DRIFT && !c->since, "--fail-on drift needs --since REF"},
    };
    return keeps_to(rules, G_N_ELEMENTS(rules));
}
