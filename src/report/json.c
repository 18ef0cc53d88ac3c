/* One object, written a list element at a time so that memory does not grow with the report. */
#include "report/credit.h"
#include "report/formats.h"
#include "report/json_parts.h"
#include "report/words.h"

static json_t *group_number_json(uint32_t number) {
    return number ? count_json(number) : json_null();
}

static json_t *summary_json(const report *r) {
    const akin_summary *s = r->summary;
    g_autofree char *warning = common_code_warning(s);
    return json_pack("{ss ss so so so so so so so ss?}", "question", question_key(s->question),
                     "method", s->method, "threshold", score_json(s->threshold), "submissions",
                     count_json(r->submission_count), "compared", count_json(s->compared),
                     "distinct", count_json(s->distinct), "flagged_pairs",
                     count_json(s->flagged_pairs), "unlisted_pairs", count_json(s->unlisted_pairs),
                     "mostly_common", count_json(s->mostly_common), "warning", warning);
}

static json_t *file_json(const akin_file *file) {
    return json_pack("{so ss}", "path", name_json(file->path), "language", file->language->name);
}

static json_t *submission_json(const report *r, uint32_t index) {
    const akin_submission *submission = &r->submissions[index];
    json_t *files = json_array();
    for (size_t i = 0; i < submission->file_count; i++)
        json_array_append_new(files, file_json(&submission->files[i]));
    return json_pack("{so ss so so* so* so* so* so* so* so}", "name", name_json(submission->name),
                     "standing", standing_key(akin_result_standing(r->result, index)), "group",
                     group_number_json(r->group_numbers[index]), "student",
                     name_json(submission->student), "full_name", name_json(submission->full_name),
                     "label", name_json(submission->label), "time", name_json(submission->time),
                     "reference", submission->is_reference ? json_true() : NULL, "post",
                     credit_json(akin_result_collection(r->result), first_file(submission)),
                     "files", files);
}

static void write_group(report *r, size_t index) {
    const akin_group *group = &r->groups[index];
    json_t *head =
        json_pack("{so so}", "number", count_json(index + 1), "score", score_json(group->score));
    begin_inner_list(r, index, head, "members");
    for (size_t i = 0; i < group->member_count; i++)
        write_inner_element(r, i, name_json(r->submissions[group->members[i]].name));
    end_inner_list(r);
}

static json_t *passage_json(const akin_region *region, uint32_t tokens) {
    json_t *object = region_json(region);
    json_object_set_new(object, "tokens", count_json(tokens));
    return object;
}

static json_t *matches_json(const akin_case *c) {
    json_t *matches = json_array();
    for (size_t i = 0; c->evidence && i < c->evidence->match_count; i++) {
        const akin_match *m = &c->evidence->matches[i];
        bool counted = c->others && c->others[i] != AKIN_UNCOUNTED;
        json_array_append_new(matches, json_pack("{ss* so so so*}", "kind", m->kind, "a",
                                                 passage_json(&m->a, m->a_tokens), "b",
                                                 passage_json(&m->b, m->b_tokens), "others",
                                                 counted ? count_json(c->others[i]) : NULL));
    }
    return matches;
}

static json_t *case_json(const akin_case *c) {
    json_t *reasons = json_array(), *renamings = json_array(), *files = json_array();
    for (const akin_reason *x = c->reasons; x < c->reasons + c->reason_count; x++)
        json_array_append_new(reasons, json_pack("{ss so so* so*}", "kind", reason_key(x->kind),
                                                 "sentence", name_json(x->sentence), "a",
                                                 x->a.file ? region_json(&x->a) : NULL, "b",
                                                 x->b.file ? region_json(&x->b) : NULL));
    for (const akin_renaming *x = c->renamings; x < c->renamings + c->renaming_count; x++)
        json_array_append_new(renamings, json_pack("{so so so}", "a", name_json(x->a), "b",
                                                   name_json(x->b), "uses", count_json(x->uses)));
    for (const akin_file_pair *x = c->files; x < c->files + c->file_count; x++)
        json_array_append_new(files,
                              json_pack("{so so so}", "a", name_json(x->a->path), "b",
                                        name_json(x->b->path), "score", score_json(x->score)));
    return json_pack("{so so so}", "reasons", reasons, "renamings", renamings, "files", files);
}

static json_t *shares_json(const akin_evidence *evidence) {
    return json_pack("{so so so so}", "a_tokens", count_json(evidence->a_tokens), "b_tokens",
                     count_json(evidence->b_tokens), "a_matched", count_json(evidence->a_matched),
                     "b_matched", count_json(evidence->b_matched));
}

static json_t *pair_json(const report *r, const akin_pair *pair, const akin_case *c) {
    const akin_evidence *evidence = c->evidence;
    bool compared = pair->state < AKIN_PAIR_NOT_COMPARED;
    json_t *object =
        json_pack("{so so so sb ss so}", "a", name_json(r->submissions[pair->a].name), "b",
                  name_json(r->submissions[pair->b].name), "score",
                  compared ? score_json(pair->score) : json_null(), "flagged", pair->flagged,
                  "state", state_key(pair), "group", group_number_json(report_group_of(r, pair)));
    if (report_has_passages(r, pair, evidence))
        json_object_update_new(object, shares_json(evidence));
    json_object_set_new(object, "matches", matches_json(c));
    if (evidence && evidence->grounds)
        json_object_set_new(object, "grounds", json_string(evidence->grounds));
    if (c->reason_count) json_object_update_new(object, case_json(c));
    return object;
}

static void write_pair(report *r, const akin_pair *pair, const akin_case *c, size_t index) {
    write_element(r, index, pair_json(r, pair, c));
}

static void write_second_answer(report *r, const akin_pair *pair, const akin_case *c,
                                G_GNUC_UNUSED size_t index) {
    g_string_append(r->out, ",\n  \"same\": ");
    write_value(r,
                json_pack("{so s[o]}", "summary", summary_json(r), "pairs", pair_json(r, pair, c)));
}

void write_json(report *r) {
    begin_object(r, summary_json(r));

    WRITE_LIST(r, "submissions", i, r->submission_count, submission_json(r, i));

    const akin_collection *collection = akin_result_collection(r->result);
    size_t count;
    const akin_file *base = akin_collection_base(collection, &count);
    WRITE_LIST(r, "base", i, count, file_json(&base[i]));

    const akin_notice *notices = akin_collection_readings(collection, &count);
    write_notices(r, "readings", notices, count);
    write_skipped_list(r, collection);
    notices = akin_result_notices(r->result, &count);
    write_notices(r, "notices", notices, count);

    begin_list(r, "groups");
    for (size_t i = 0; i < r->group_count; i++) write_group(r, i);
    end_list(r, r->group_count);

    begin_list(r, "pairs");
    end_list(r, report_explain_each(r, EXPLAIN_REASONS, write_pair));
    if (r->second) {
        report_turn_to(r, r->second);
        report_explain_each(r, EXPLAIN_MATCHES, write_second_answer);
    }
    end_object(r);
}
