/* akin_check, and the result's getters. */
#include "base/error.h"
#include "check/result.h"

#include <string.h>

/* For each question, the first is the default. */
static const method *const methods[] = {&copied_method};

const akin_method *akin_method_at(size_t index) {
    return index < G_N_ELEMENTS(methods) ? &methods[index]->about : NULL;
}

static const method *method_named(const char *name, akin_question question) {
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++)
        if (methods[i]->about.question == question &&
            (!name || g_ascii_strcasecmp(methods[i]->about.name, name) == 0))
            return methods[i];
    return NULL;
}

static void note_unparsed_files(akin_result *r) {
    for (const program *p = r->cohort.programs; p < r->cohort.programs + r->cohort.count; p++)
        for (size_t i = 0; i < p->submission->file_count; i++)
            if (p->over_budget[i])
                *list_push(&r->notices) = (akin_notice){
                    p->submission->files[i].path,
                    "too hard to parse, so compared by its tokens alone",
                };
}

static akin_status explain_nothing(const cohort *c, akin_error *err) {
    size_t counts[AKIN_NO_CODE + 1] = {0};
    for (size_t i = 0; i < c->count; i++) counts[c->standings[i]]++;
    if (counts[AKIN_NO_PEER] > 1)
        return fail(err, AKIN_EEMPTY, "nothing to compare: no two submissions share a language");
    const char *what = counts[AKIN_ONLY_BASE] ? "more than the starter code" : "source code";
    return fail(err, AKIN_EEMPTY, "nothing to compare: %s submission holds %s, and it takes two",
                counts[AKIN_NO_PEER] ? "only one" : "no", what);
}

akin_status akin_check(akin_result **out, const akin_collection *collection,
                       const akin_options *options, akin_error *err) {
    *out = NULL;
    akin_options chosen = options ? *options : (akin_options){0};
    const method *m = method_named(chosen.method, chosen.question);
    if (!m) return fail(err, AKIN_EINVAL, "unknown method \"%s\"", chosen.method);
    if (chosen.has_threshold && !(chosen.threshold >= 0 && chosen.threshold <= 1))
        return fail(err, AKIN_EINVAL, "the threshold must lie between 0 and 1");

    void *context = NULL;
    akin_status opened = m->open ? m->open(&context, &chosen, err) : AKIN_OK;
    if (opened) return opened;

    akin_result *r = g_new0(akin_result, 1);
    r->method = m;
    r->context = context;
    r->collection = collection;
    r->select = chosen.select;
    r->top = chosen.top;
    cohort_read(&r->cohort, collection, m->rules, context, &chosen);
    if (!r->cohort.set_count) {
        akin_status status = explain_nothing(&r->cohort, err);
        akin_result_free(r);
        return status;
    }
    r->summary = (akin_summary){
        .question = m->about.question,
        .method = m->about.name,
        .threshold = chosen.has_threshold ? chosen.threshold : m->threshold,
        .distinct = r->cohort.set_count,
    };
    r->scored = m->score(context, &r->cohort, &(set_pair_list){0}, &chosen);
    for (const program_set *s = r->cohort.sets; s < r->cohort.sets + r->cohort.set_count; s++) {
        r->summary.compared += s->member_count;
        r->summary.mostly_common += s->mostly_common ? s->member_count : 0;
    }
    list_pairs(r);
    find_groups(r);
    note_unparsed_files(r);
    if (m->about.question == AKIN_WAS_IT_COPIED) r->common = common_code_new(&r->cohort);
    *out = r;
    return AKIN_OK;
}

void akin_result_free(akin_result *r) {
    if (!r) return;
    if (r->method->close) r->method->close(r->context);
    cohort_clear(&r->cohort);
    common_code_free(r->common);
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

const akin_group *akin_result_groups(const akin_result *r, size_t *count) {
    *count = r->groups.count;
    return r->groups.at;
}

const akin_notice *akin_result_notices(const akin_result *r, size_t *count) {
    *count = r->notices.count;
    return r->notices.at;
}

akin_evidence *akin_result_explain(const akin_result *r, uint32_t a, uint32_t b) {
    const program *x = &r->cohort.programs[a], *y = &r->cohort.programs[b];
    akin_evidence *own = r->method->explain ? r->method->explain(r->context, x, y) : NULL;
    return own ? own : evidence_find(x, y, r->common);
}
