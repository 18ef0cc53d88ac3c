/* akin's own JSON, which leaves out nothing that a review holds. */
#include "report/credit.h"
#include "report/findings/listing.h"
#include "report/json_parts.h"

#include <inttypes.h>

static json_t *summary_json(const listing *l) {
    const akin_review *v = l->review;
    return json_pack("{ss so so so sf so so so so so so sb so?}", "question", "same", "files",
                     count_json(l->found->file_count), "lines", count_json(v->lines),
                     "duplicated_lines", count_json(v->duplicated_lines), "duplicated_percent",
                     share_of(v->duplicated_lines, v->lines), "classes",
                     count_json(l->found->class_count - v->apart_count), "new",
                     count_json(v->new_count), "drifted", count_json(v->drift_count), "apart",
                     count_json(v->apart_count), "accepted", count_json(v->accepted_count),
                     "unjudged", count_json(v->unjudged_count), "baseline", v->has_baseline,
                     "since", v->since ? name_json(v->since) : NULL);
}

static json_t *clone_json(const listing *l, const akin_clone *clone, const akin_clone_note *note) {
    char fingerprint[17];
    g_snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, clone->fingerprint);
    json_t *object = region_json(&clone->region);
    json_object_update_new(
        object, json_pack("{so so? ss so ss sb so? so*}", "tokens", count_json(clone->tokens),
                          "function", clone->function ? name_json(clone->function) : NULL, "kind",
                          kind_key(clone->kind), "score", score_json(clone->score), "fingerprint",
                          fingerprint, "new", note->is_new, "changed_line",
                          note->changed_line ? count_json(note->changed_line) : NULL, "post",
                          credit_json(l->found->collection, clone->region.file)));
    return object;
}

static void write_class(listing *l, finding f) {
    json_t *head = json_pack(
        "{so ss ss so sb sb ss?}", "number", count_json(f.number), "unit", unit_key(f.class->unit),
        "kind", kind_key(f.class->kind), "lines_saved", count_json(f.class->lines_saved),
        "in_tests", f.class->in_tests, "new", f.note->is_new, "drift", drift_key(f.note->drift));
    begin_inner_list(&l->report, f.number - 1, head, "clones");
    for (size_t i = 0; i < f.class->clone_count; i++)
        write_inner_element(&l->report, i, clone_json(l, &f.class->clones[i], &f.note->clones[i]));
    end_inner_list(&l->report);
}

static json_t *file_json(const listing *l, const akin_file_measures *m) {
    return json_pack("{so ss so so so so sb so*}", "path", name_json(m->file->path), "language",
                     m->file->language->name, "lines", count_json(m->lines), "tokens",
                     count_json(m->tokens), "duplicated_lines", count_json(m->duplicated_lines),
                     "duplicated_tokens", count_json(m->duplicated_tokens), "is_test", m->is_test,
                     "post", credit_json(l->found->collection, m->file));
}

static json_t *left_out_json(const akin_left_out *left_out) {
    json_t *object = region_json(&left_out->region);
    json_object_set_new(object, "rule", json_string(akin_quiet_rule_name(left_out->rule)));
    return object;
}

void list_json(listing *l) {
    report *r = &l->report;
    const akin_duplicates *found = l->found;
    begin_object(r, summary_json(l));
    begin_list(r, "classes");
    for (size_t i = 0; i < listing_count(l); i++) write_class(l, finding_at(l, i));
    end_list(r, listing_count(l));

    WRITE_LIST(r, "files", i, found->file_count, file_json(l, &found->files[i]));

    write_skipped_list(r, found->collection);
    write_notices(r, "notices", found->notices, found->notice_count);

    WRITE_LIST(r, "left_out", i, found->left_out_count, left_out_json(&found->left_out[i]));
    end_object(r);
}
