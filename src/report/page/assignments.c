/* The report of pairs: what its overview shows of each assignment. */
#include "base/error.h"
#include "input/collection.h"
#include "report/credit.h"
#include "report/page/choice.h"
#include "report/page/evidence.h"
#include "report/page/identity.h"
#include "report/page/marks.h"
#include "report/skips.h"
#include "report/words.h"

#include <string.h>

typedef struct {
    const akin_result *result;
    choice choice;
    shares *shares; /* For each chosen pair. */
} assignment;

static json_t *make_files(void *context, size_t submission) {
    const assignment *a = context;
    return a->choice.listed[submission] ? files_record(a->result, submission) : NULL;
}

static json_t *make_evidence(void *context, size_t pair) {
    const assignment *a = context;
    return evidence_record(&a->shares[pair], a->result, a->choice.pairs.at[pair]);
}

static bool is_mostly_common(const cohort *c, uint32_t submission) {
    return c->set_of[submission] != NO_SET && c->sets[c->set_of[submission]].mostly_common;
}

static json_t *submission_rows(const assignment *a) {
    const akin_collection *collection = a->result->collection;
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const akin_submission *s = &submissions[i];
        identity it = identity_of(collection, s);
        g_autofree char *credit = credit_text(collection, first_file(s));
        float closest = a->choice.closest[i];
        json_array_append_new(
            list,
            json_pack("{so so* so so ss ss si so* so* so* so* so* ss* so* so* so*}", "path",
                      escaped_json(s->name), "prefix",
                      strcmp(s->path, s->name) != 0 ? escaped_json(s->path) : NULL, "name",
                      escaped_json(collection_relative(collection, s->name)), "person",
                      escaped_json(it.person), "id", it.id, "digest", it.digest, "files",
                      (int)s->file_count, "student", escaped_json(s->student), "fullName",
                      escaped_json(s->full_name), "label", escaped_json(s->label), "time",
                      escaped_json(s->time), "reference", s->is_reference ? json_true() : NULL,
                      "unjudged", why_unjudged(akin_result_standing(a->result, i)), "closest",
                      closest < 0 ? NULL : json_integer(millionths_of(closest)), "common",
                      is_mostly_common(&a->result->cohort, i) ? json_true() : NULL, "credit",
                      escaped_json(credit)));
        g_free(it.person);
    }
    return list;
}

static json_t *pair_rows(const assignment *a) {
    json_t *list = json_array();
    for (size_t i = 0; i < a->choice.pairs.count; i++) {
        const akin_pair *p = &a->choice.pairs.at[i];
        json_t *row = json_array();
        APPEND_NUMBERS(row, p->a, p->b, has_score(p) ? (json_int_t)millionths_of(p->score) : -1,
                       p->flagged, a->shares[i].a, a->shares[i].b);
        json_array_append_new(row, json_string(verdict_of(p, a->result->summary.question)));
        json_array_append_new(list, row);
    }
    return list;
}

static json_t *group_rows(const akin_result *result) {
    json_t *list = json_array();
    for (size_t g = 0; g < result->groups.count; g++) {
        json_t *members = json_array();
        for (size_t i = 0; i < result->groups.at[g].member_count; i++)
            APPEND_NUMBERS(members, result->groups.at[g].members[i]);
        json_array_append_new(list, members);
    }
    return list;
}

static json_t *bin_counts(const uint64_t *bins) {
    json_t *list = json_array();
    for (size_t i = 0; i < SCORE_BINS; i++) APPEND_NUMBERS(list, (json_int_t)bins[i]);
    return list;
}

static json_t *starter_hashes(const akin_collection *collection) {
    size_t count;
    const akin_file *base = akin_collection_base(collection, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, hash_record(&base[i]));
    return list;
}

static json_t *overview_of(const assignment *a, const char *name) {
    const akin_result *r = a->result;
    size_t skipped_count, clutter;
    g_autofree akin_notice *skipped = skips_by_weight(r->collection, &skipped_count, &clutter);
    g_autofree char *warning = common_code_warning(&r->summary);
    size_t reading_count;
    const akin_notice *readings = akin_collection_readings(r->collection, &reading_count);
    return json_pack("{so* so ss ss so* sI ss* so so so s[oo] so so so}", "name",
                     escaped_json(name), "readings", page_notices(readings, reading_count),
                     "question", question_key(r->summary.question), "method", r->summary.method,
                     "threshold",
                     r->flags ? NULL : json_integer(millionths_of(r->summary.threshold)), "flagged",
                     (json_int_t)r->summary.flagged_pairs, "warning", warning, "submissions",
                     submission_rows(a), "pairs", pair_rows(a), "groups", group_rows(r), "bins",
                     bin_counts(a->choice.bins[0]), bin_counts(a->choice.bins[1]), "starter",
                     starter_hashes(r->collection), "skipped", page_notices(skipped, skipped_count),
                     "notices", page_notices(r->notices.at, r->notices.count));
}

/* Writes its records, and returns its part of the first one. */
static json_t *write_assignment(document *d, const akin_assignment *given, size_t number) {
    assignment a = {given->result, choose_pairs(given->result, d->options.most_pairs), NULL};
    a.shares = g_new0(shares, a.choice.pairs.count + 1);
    g_autofree char *files = g_strdup_printf("files-%zu", number);
    g_autofree char *evidence = g_strdup_printf("evidence-%zu", number);
    document_add_records(d, files, a.result->cohort.count, make_files, &a);
    document_add_records(d, evidence, a.choice.pairs.count, make_evidence, &a);
    json_t *overview = overview_of(&a, given->name);
    choice_clear(&a.choice);
    g_free(a.shares);
    return overview;
}

akin_status akin_page_write(const akin_assignment *assignments, size_t count, FILE *stream,
                            const akin_page_options *options, akin_error *err) {
    if (!count) return fail(err, AKIN_EINVAL, "a report needs at least one result");
    document d = document_begin(stream, options);
    json_t *overviews = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(overviews, write_assignment(&d, &assignments[i], i));
    akin_status status = document_end(&d,
                                      json_pack("{so so sb}", "assignments", overviews, "marks",
                                                marks_about(d.options.marks, assignments, count),
                                                "anonymised", d.options.anonymised),
                                      err);
    for (size_t i = 0; !status && i < count; i++)
        status = work_status(&assignments[i].result->later, err);
    return status;
}
