#include "report/page/evidence.h"

#include "report/page/source.h"
#include "report/words.h"

typedef struct {
    const akin_submission *a, *b;
} sides;

/* Its file's place in the submission, or -1, and then its bytes. */
static void append_region(json_t *row, const akin_region *region, const akin_submission *s) {
    APPEND_NUMBERS(row, region->file ? region->file - s->files : -1, region->start, region->end);
}

/* Starts a row in `list` with the two regions. */
static json_t *add_row(json_t *list, const akin_region *a, const akin_region *b, sides of) {
    json_t *row = json_array();
    if (a->file || b->file) {
        append_region(row, a, of.a);
        append_region(row, b, of.b);
    }
    json_array_append_new(list, row);
    return row;
}

static json_t *match_rows(const akin_evidence *evidence, const uint32_t *others, sides of) {
    json_t *list = json_array();
    for (size_t i = 0; i < evidence->match_count; i++) {
        const akin_match *m = &evidence->matches[i];
        json_t *row = add_row(list, &m->a, &m->b, of);
        bool counted = others && others[i] != AKIN_UNCOUNTED;
        APPEND_NUMBERS(row, MIN(m->a_tokens, m->b_tokens), counted ? (json_int_t)others[i] : -1);
        if (m->kind) json_array_append_new(row, json_string(m->kind));
    }
    return list;
}

static json_t *reason_rows(const akin_case *c, sides of) {
    json_t *list = json_array();
    for (const akin_reason *r = c->reasons; r < c->reasons + c->reason_count; r++) {
        g_autofree char *sentence = g_utf8_make_valid(r->sentence, -1);
        json_array_insert_new(add_row(list, &r->a, &r->b, of), 0, json_string_nocheck(sentence));
    }
    return list;
}

/* Each line is a reason that points nowhere. */
static json_t *ground_rows(const char *grounds) {
    json_t *list = json_array();
    g_auto(GStrv) lines = g_strsplit(grounds, "\n", 0);
    for (char **line = lines; *line; line++)
        json_array_append_new(list, json_pack("[o]", escaped_json(*line)));
    return list;
}

static json_t *renaming_rows(const akin_case *c) {
    json_t *list = json_array();
    for (const akin_renaming *r = c->renamings; r < c->renamings + c->renaming_count; r++)
        json_array_append_new(
            list, json_pack("[ooi]", escaped_json(r->a), escaped_json(r->b), (int)r->uses));
    return list;
}

static json_t *file_pair_rows(const akin_case *c, sides of) {
    json_t *list = json_array();
    for (const akin_file_pair *f = c->files; f < c->files + c->file_count; f++) {
        json_t *row = json_array();
        APPEND_NUMBERS(row, f->a - of.a->files, f->b - of.b->files,
                       percent_of(f->a_matched + f->b_matched, f->a_tokens + f->b_tokens));
        json_array_append_new(list, row);
    }
    return list;
}

static shares shares_of(const akin_evidence *e) {
    if (e->match_count && e->matches[0].kind) return (shares){-1, -1};
    return (shares){(int)percent_of(e->a_matched, e->a_tokens),
                    (int)percent_of(e->b_matched, e->b_tokens)};
}

json_t *evidence_record(shares *out, const akin_result *result, akin_pair pair) {
    *out = (shares){-1, -1};
    if (!has_score(&pair))
        return json_pack("{ss}", "unscored", why_unscored(&pair, result->summary.question));
    sides of = {result->cohort.programs[pair.a].submission,
                result->cohort.programs[pair.b].submission};
    if (result->summary.question != AKIN_WAS_IT_COPIED) {
        akin_evidence *evidence = akin_result_explain(result, pair.a, pair.b);
        json_t *record = json_pack("{so}", "matches", match_rows(evidence, NULL, of));
        if (evidence->grounds)
            json_object_set_new(record, "reasons", ground_rows(evidence->grounds));
        akin_evidence_free(evidence);
        return record;
    }
    akin_case *c = akin_result_case(result, pair.a, pair.b);
    *out = shares_of(c->evidence);
    json_t *record = json_pack("{so so so so}", "matches", match_rows(c->evidence, c->others, of),
                               "reasons", reason_rows(c, of), "renamings", renaming_rows(c),
                               "files", file_pair_rows(c, of));
    akin_case_free(c);
    return record;
}

/* Adds each run of starter code, as its first byte and its end, to its file's record. */
static void add_starter_code(json_t *files, const program *p) {
    const program_token *tokens = p->tokens.at;
    for (uint32_t first = 0; first < p->tokens.count; first++) {
        if (!tokens[first].in_base) continue;
        size_t file = program_file_of(p, first);
        uint32_t start = tokens[first].start;
        while (first + 1 < p->tokens.count && tokens[first + 1].in_base &&
               program_file_of(p, first + 1) == file)
            first++;
        APPEND_NUMBERS(json_object_get(json_array_get(files, file), "starter"), start,
                       tokens[first].end);
    }
}

json_t *hash_record(const akin_file *file) {
    if (file->sha256) return json_pack("{ss}", "sha256", file->sha256);
    g_autofree char *of_text =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->text, (gssize)file->length);
    return json_pack("{ss sb}", "sha256", of_text, "ofText", true);
}

json_t *files_record(const akin_result *result, uint32_t submission) {
    g_auto(program) spare = {0};
    const program *p = cohort_borrow(&spare, &result->cohort, submission);
    const akin_submission *s = p->submission;
    json_t *files = json_array();
    for (const akin_file *file = s->files; file < s->files + s->file_count; file++) {
        token_list tokens = source_tokens(file);
        json_t *record = source_record(file, &tokens, 0, file->length);
        g_free(tokens.at);
        json_object_set_new(record, "location", escaped_json(file->path));
        json_object_set_new(record, "starter", json_array());
        json_object_update_new(record, hash_record(file));
        json_array_append_new(files, record);
    }
    add_starter_code(files, p);
    return files;
}
