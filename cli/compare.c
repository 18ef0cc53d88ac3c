#include "compare_port.h"
#include "run.h"
#include "verbs.h"

#include <stdlib.h>
#include <string.h>

/* The first whose last part is that of `wanted`, with or without an extension or a
 * namesake's id; or NULL. */
static const char *name_ending_in(const akin_submission *submissions, size_t count,
                                  const char *wanted) {
    g_autofree char *bare = g_path_get_basename(wanted);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *last = g_path_get_basename(submissions[i].name);
        if (g_str_has_prefix(last, bare) && strchr(". ", last[strlen(bare)]))
            return submissions[i].name;
    }
    return NULL;
}

/* A student's files may lie in several places of a download, and inside archives. */
static bool has_upload_at(const akin_submission *s, const char *wanted) {
    if (strcmp(s->name, s->path) == 0) return false;
    g_autofree char *place = g_canonicalize_filename(wanted, NULL);
    g_autofree char *start = g_canonicalize_filename(s->path, NULL);
    if (!g_str_has_prefix(place, start)) return false;
    for (size_t i = 0; i < s->file_count; i++) {
        g_autofree char *path = g_canonicalize_filename(s->files[i].path, NULL);
        if (g_str_has_prefix(path, place) && strchr("/", path[strlen(place)])) return true;
    }
    return strcmp(place, start) == 0;
}

/* By its name, which may be a row's id, or else by a path to the same place. */
static bool find_submission(uint32_t *out, const akin_collection *collection, const char *wanted) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (*out = 0; *out < count; ++*out)
        if (strcmp(submissions[*out].name, wanted) == 0) return true;
    g_autofree char *place = realpath(wanted, NULL);
    for (*out = 0; place && *out < count; ++*out) {
        g_autofree char *other = realpath(submissions[*out].name, NULL);
        if (g_strcmp0(place, other) == 0) return true;
    }
    size_t holders = 0;
    for (uint32_t i = 0; i < count; i++)
        if (has_upload_at(&submissions[i], wanted) && !holders++) *out = i;
    if (holders == 1) return true;
    const char *meant = name_ending_in(submissions, count, wanted);
    if (meant)
        complain("%s is not one of the submissions in --among; did you mean %s?", wanted, meant);
    else
        complain("%s is not one of the submissions in --among; name it as `akin check` does",
                 wanted);
    return false;
}

static bool read_among(run *r, const settings *s, uint32_t *a, uint32_t *b) {
    if (!run_read(r, s, AKIN_INPUT_SUBMISSIONS, (char **)s->among, word_count(s->among)) ||
        !find_submission(a, r->collection, s->operands[0]) ||
        !find_submission(b, r->collection, s->operands[1]))
        return false;
    if (*a == *b) complain("%s and %s are the same submission", s->operands[0], s->operands[1]);
    return *a != *b;
}

static bool are_in_two_languages(const akin_collection *collection, akin_labelled_pair pair) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    return count >= 2 && submissions[pair.a].file_count && submissions[pair.b].file_count &&
           !akin_share_a_family(&submissions[pair.a], &submissions[pair.b]);
}

static bool ask_if_same(run *r) {
    akin_options_ask(&r->options, AKIN_DOES_IT_DO_THE_SAME);
    akin_error err;
    return run_succeeded(r, akin_check(&r->second, r->collection, &r->options, &err), &err);
}

static int answer_both(const settings *s) {
    g_auto(run) r = {0};
    akin_labelled_pair pair = {0, 1, false};
    bool ready = s->among ? read_among(&r, s, &pair.a, &pair.b)
                          : run_read(&r, s, AKIN_INPUT_SUBMISSION, s->operands, 2);
    if (!ready) return EXIT_ERROR;
    r.options.select = s->among ? AKIN_SELECT_PAIRS : AKIN_SELECT_ALL;
    r.options.pairs = &pair;
    r.options.pair_count = 1;
    r.options.cross_language |= are_in_two_languages(r.collection, pair);
    return run_check(&r) && ask_if_same(&r) ? run_report(&r) : EXIT_ERROR;
}

/* An option that was given and that only the two answers heed, or NULL. */
static const char *option_of_answers(const settings *s) {
    if (s->port.unit == COMPARE_WHOLES) return "--unit file";
    if (s->among) return "--among";
    if (s->input.base) return "--base";
    if (s->check.cross_language) return "--cross-language";
    if (s->check.method) return "--method";
    if (s->page.path) return "--report";
    return s->fail_on_flagged ? "--fail-on flagged" : NULL;
}

static const char *option_of_port(const settings *s) {
    if (s->port.unit == COMPARE_FUNCTIONS) return "--unit function";
    if (s->port.least_lines) return "--min-lines";
    if (s->port.fail_on_missing) return "--fail-on missing";
    return s->port.fail_on_drift ? "--fail-on drift" : NULL;
}

int compare_verb(const settings *s) {
    if (s->operand_count != 2) return complain("name two files or folders: `akin compare A B`");
    const char *answers = option_of_answers(s), *port = option_of_port(s);
    if (answers && port)
        return complain("%s is for checking a port, and %s is not: give one of them", port,
                        answers);
    bool are_folders = g_file_test(s->operands[0], G_FILE_TEST_IS_DIR) &&
                       g_file_test(s->operands[1], G_FILE_TEST_IS_DIR);
    return port || (are_folders && !answers) ? compare_port(s, port) : answer_both(s);
}
