/* One object, written a list element at a time so that memory does not grow with the report. */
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
    return json_pack("{so ss so so}", "name", name_json(submission->name), "standing",
                     standing_key(akin_result_standing(r->result, index)), "group",
                     group_number_json(r->group_numbers[index]), "files", files);
}

static json_t *group_json(const report *r, size_t index) {
    const akin_group *group = &r->groups[index];
    json_t *members = json_array();
    for (size_t i = 0; i < group->member_count; i++)
        json_array_append_new(members, name_json(r->submissions[group->members[i]].name));
    return json_pack("{so so so}", "number", count_json(index + 1), "score",
                     score_json(group->score), "members", members);
}

static json_t *passage_json(const akin_region *region, uint32_t tokens) {
    json_t *object = region_json(region);
    json_object_set_new(object, "tokens", count_json(tokens));
    return object;
}

static json_t *matches_json(const akin_evidence *evidence) {
    json_t *matches = json_array();
    for (size_t i = 0; evidence && i < evidence->match_count; i++) {
        const akin_match *m = &evidence->matches[i];
        json_array_append_new(matches, json_pack("{ss* so so}", "kind", m->kind, "a",
                                                 passage_json(&m->a, m->a_tokens), "b",
                                                 passage_json(&m->b, m->b_tokens)));
    }
    return matches;
}

static json_t *shares_json(const akin_evidence *evidence) {
    return json_pack("{so so so so}", "a_tokens", count_json(evidence->a_tokens), "b_tokens",
                     count_json(evidence->b_tokens), "a_matched", count_json(evidence->a_matched),
                     "b_matched", count_json(evidence->b_matched));
}

static json_t *pair_json(const report *r, const akin_pair *pair, const akin_evidence *evidence) {
    bool compared = pair->state != AKIN_PAIR_NOT_COMPARED;
    json_t *object =
        json_pack("{so so so sb ss so}", "a", name_json(r->submissions[pair->a].name), "b",
                  name_json(r->submissions[pair->b].name), "score",
                  compared ? score_json(pair->score) : json_null(), "flagged", pair->flagged,
                  "state", state_key(pair), "group", group_number_json(report_group_of(r, pair)));
    if (report_has_passages(r, pair, evidence))
        json_object_update_new(object, shares_json(evidence));
    json_object_set_new(object, "matches", matches_json(evidence));
    return object;
}

static void write_pair(report *r, const akin_pair *pair, const akin_evidence *evidence,
                       size_t index) {
    write_element(r, index, pair_json(r, pair, evidence));
}

static void write_second_answer(report *r, const akin_pair *pair, const akin_evidence *evidence,
                                G_GNUC_UNUSED size_t index) {
    g_string_append(r->out, ",\n  \"same\": ");
    write_value(r, json_pack("{so s[o]}", "summary", summary_json(r), "pairs",
                             pair_json(r, pair, evidence)));
}

void write_json(report *r) {
    begin_object(r, summary_json(r));

    begin_list(r, "submissions");
    for (uint32_t i = 0; i < r->submission_count; i++) write_element(r, i, submission_json(r, i));
    end_list(r, r->submission_count);

    const akin_collection *collection = akin_result_collection(r->result);
    size_t count;
    const akin_file *base = akin_collection_base(collection, &count);
    begin_list(r, "base");
    for (size_t i = 0; i < count; i++) write_element(r, i, file_json(&base[i]));
    end_list(r, count);

    const akin_notice *notices = akin_collection_skipped(collection, &count);
    write_notices(r, "skipped", notices, count);
    notices = akin_result_notices(r->result, &count);
    write_notices(r, "notices", notices, count);

    begin_list(r, "groups");
    for (size_t i = 0; i < r->group_count; i++) write_element(r, i, group_json(r, i));
    end_list(r, r->group_count);

    begin_list(r, "pairs");
    end_list(r, report_explain_each(r, write_pair));
    if (r->second) {
        report_turn_to(r, r->second);
        report_explain_each(r, write_second_answer);
    }
    end_object(r);
}
