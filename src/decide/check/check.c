/* akin_check, and the result's getters. */
#include "base/error.h"
#include "compare/methods/methods.h"
#include "decide/check/padding.h"
#include "decide/check/result.h"

static void note_unparsed_files(akin_result *r) {
    for (const program *p = r->cohort.programs; p < r->cohort.programs + r->cohort.count; p++)
        for (size_t i = 0; i < p->submission->file_count; i++)
            if (p->over_budget[i])
                *list_push(&r->notices) = (akin_notice){
                    p->submission->files[i].path,
                    "too hard to parse, so some or all of it is compared by its tokens alone",
                    false,
                };
}

static bool is_in_family(const akin_file *files, size_t count, const akin_file *file) {
    return akin_share_a_family(&(akin_submission){.files = files, .file_count = count},
                               &(akin_submission){.files = file, .file_count = 1});
}

/* One notice for each such family. */
static void note_unused_base(akin_result *r) {
    size_t base_count, count;
    const akin_file *base = akin_collection_base(r->collection, &base_count);
    const akin_submission *submissions = akin_collection_submissions(r->collection, &count);
    for (size_t i = 0; i < base_count; i++) {
        bool fine = is_in_family(base, i, &base[i]);
        for (size_t s = 0; !fine && s < count; s++)
            fine = is_in_family(submissions[s].files, submissions[s].file_count, &base[i]);
        if (!fine)
            *list_push(&r->notices) = (akin_notice){
                base[i].path, "starter code in a language that no submission uses has no effect",
                false};
    }
}

static akin_status explain_nothing(const cohort *c, akin_question question, akin_error *err) {
    size_t counts[AKIN_UNKNOWN_TO_MODEL + 1] = {0};
    const akin_submission *lone = NULL;
    bool has_a_pair = false;
    for (uint32_t i = 0, first = 0; i < c->count; i++) {
        counts[c->standings[i]]++;
        if (c->standings[i] != AKIN_NO_PEER) continue;
        has_a_pair |= lone && cohort_may_pair(c, first, i);
        if (!lone || lone->is_reference) lone = c->programs[first = i].submission;
    }
    if (!lone && counts[AKIN_UNKNOWN_TO_MODEL])
        return fail(err, AKIN_EEMPTY, "nothing to compare: the model knows no word of this code");
    if (lone && counts[AKIN_NO_PEER] > 1 && !has_a_pair)
        return fail(err, AKIN_EEMPTY, "nothing to compare: all the code is %s",
                    lone->is_reference ? "reference work" : "one student's or one team's");
    if (counts[AKIN_NO_PEER] > 1)
        return fail(err, AKIN_EEMPTY,
                    "nothing to compare: no two submissions share a language; --cross-language "
                    "compares them all the same");
    const char *unit = question == AKIN_WAS_IT_COPIED ? "submission" : "file";
    const char *what = counts[AKIN_ONLY_BASE] ? "more than the starter code" : "source code";
    if (!lone) return fail(err, AKIN_EEMPTY, "nothing to compare: no %s holds %s", unit, what);
    return fail(
        err, AKIN_EEMPTY, "nothing to compare: only one %s, %s, holds %s, and it takes two%s", unit,
        lone->name, what,
        lone->file_count > 1 ? "; if the submissions are inside it, check that folder" : "");
}

static akin_status check_options(const akin_options *options, const akin_collection *collection,
                                 akin_error *err) {
    if (options->has_threshold && !(options->threshold >= 0 && options->threshold <= 1))
        return fail(err, AKIN_EINVAL, "the threshold must lie between 0 and 1");
    size_t count;
    akin_collection_submissions(collection, &count);
    for (size_t i = 0; options->select == AKIN_SELECT_PAIRS && i < options->pair_count; i++) {
        akin_labelled_pair pair = options->pairs[i];
        if (pair.a == pair.b || MAX(pair.a, pair.b) >= count)
            return fail(err, AKIN_EINVAL, "pair %zu is not of two different submissions", i);
    }
    return AKIN_OK;
}

static set_pair_list wanted_sets(const cohort *c, const akin_options *options) {
    set_pair_list wanted = {0};
    for (size_t i = 0; options->select == AKIN_SELECT_PAIRS && i < options->pair_count; i++) {
        akin_labelled_pair pair = options->pairs[i];
        if (cohort_can_compare(c, pair.a, pair.b) && cohort_may_pair(c, pair.a, pair.b))
            *list_push(&wanted) = (set_pair){c->set_of[pair.a], c->set_of[pair.b], 0};
    }
    set_pairs_tidy(&wanted);
    return wanted;
}

static void note_settings(const method *m, const akin_options *options) {
    double settings[] = {options->question,     options->cross_language, g_str_hash(m->about.name),
                         options->most_holders, options->exhaustive,     options->has_threshold,
                         options->threshold};
    work_note(options, settings, sizeof settings);
    /* Only this question's stages drop the pairs that are not selected. */
    if (options->question == AKIN_DOES_IT_DO_THE_SAME)
        work_note(options, (size_t[]){options->select, options->top}, 2 * sizeof(size_t));
    for (size_t i = 0; options->select == AKIN_SELECT_PAIRS && i < options->pair_count; i++)
        work_note(options, (size_t[]){options->pairs[i].a, options->pairs[i].b},
                  2 * sizeof(size_t));
}

static akin_status read_programs(akin_result *r, const akin_options *options, akin_error *err) {
    const method *m = r->method;
    note_settings(m, options);
    if (!cohort_read(&r->cohort, r->collection, m->rules, r->context, options))
        return work_status(options, err);
    if (!r->cohort.set_count && !m->explains_empty_cohort)
        return explain_nothing(&r->cohort, options->question, err);
    return m->prepare ? m->prepare(r->context, &r->cohort, options, err) : AKIN_OK;
}

static akin_status score_sets(akin_result *r, const akin_options *options, akin_error *err) {
    set_pair_list wanted = wanted_sets(&r->cohort, options);
    r->scored = r->method->score(r->context, &r->cohort, &wanted, options);
    g_free(wanted.at);
    if (options->question == AKIN_WAS_IT_COPIED) r->common = common_code_new(&r->cohort, options);
    return work_status(options, err);
}

static akin_status sum_up(akin_result *r, const akin_options *options, akin_error *err) {
    const method *m = r->method;
    r->summary = (akin_summary){
        .question = m->about.question,
        .method = m->about.name,
        .select = options->select,
        .threshold = options->has_threshold ? options->threshold
                     : m->flags             ? 1
                                            : m->threshold,
        .distinct = r->cohort.set_count,
    };
    for (const program_set *s = r->cohort.sets; s < r->cohort.sets + r->cohort.set_count; s++) {
        r->summary.compared += s->member_count;
        r->summary.mostly_common += s->mostly_common ? s->member_count : 0;
    }
    list_pairs(r, options);
    find_groups(r);
    note_unparsed_files(r);
    note_unused_base(r);
    if (options->question == AKIN_WAS_IT_COPIED) note_padding(r);
    return work_status(options, err);
}

akin_status akin_check(akin_result **out, const akin_collection *collection,
                       const akin_options *options, akin_error *err) {
    *out = NULL;
    akin_options chosen = options ? *options : (akin_options){0};
    const method *m;
    akin_status status = method_choose(&m, &chosen, err);
    if (!status) status = check_options(&chosen, collection, err);
    if (status) return status;
    if (!m->rules.size_of && work_is_strict(&chosen))
        return fail(err, AKIN_EINVAL,
                    "the method %s works only in the memory of one process, with no limit",
                    m->about.name);
    if (!m->rules.size_of) chosen.work = NULL;
    void *context = NULL;
    status = m->open ? m->open(&context, &chosen, err) : AKIN_OK;
    if (status) return status;

    akin_result *r = g_new0(akin_result, 1);
    r->method = m;
    r->context = context;
    r->flags = chosen.has_threshold ? NULL : m->flags;
    r->collection = collection;
    r->background = g_new0(background *, 1);
    r->later = (akin_options){.jobs = chosen.jobs, .work = chosen.work};
    status = read_programs(r, &chosen, err);
    if (!status) status = score_sets(r, &chosen, err);
    if (!status) status = sum_up(r, &chosen, err);
    if (status) akin_result_free(g_steal_pointer(&r));
    *out = r;
    return status;
}

void akin_result_free(akin_result *r) {
    if (!r) return;
    if (r->method->close) r->method->close(r->context);
    cohort_clear(&r->cohort);
    common_code_free(r->common);
    background_free(*r->background);
    g_free(r->background);
    g_free(r->scored.at);
    g_free(r->listed.at);
    g_free(r->groups.at);
    g_free(r->group_members);
    g_free(r->notices.at);
    g_free(r);
}

const akin_collection *akin_result_collection(const akin_result *r) { return r->collection; }

const akin_summary *akin_result_summary(const akin_result *r) { return &r->summary; }

akin_standing akin_result_standing(const akin_result *r, uint32_t submission) {
    return r->cohort.standings[submission];
}

uint32_t akin_result_tokens(const akin_result *r, uint32_t submission) {
    return r->cohort.programs[submission].own_tokens;
}

const uint32_t *akin_result_equals(const akin_result *r, uint32_t submission, size_t *count) {
    uint32_t set = r->cohort.set_of[submission];
    *count = set == NO_SET ? 0 : r->cohort.sets[set].member_count;
    return set == NO_SET ? NULL : r->cohort.sets[set].members;
}

const akin_group *akin_result_groups(const akin_result *r, size_t *count) {
    *count = r->groups.count;
    return r->groups.at;
}

const akin_notice *akin_result_notices(const akin_result *r, size_t *count) {
    *count = r->notices.count;
    return r->notices.at;
}
