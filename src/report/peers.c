/* The CSV files of JPlag and Dolos, for scripts that read those. Their measures keep their
 * definitions, counted in akin's tokens, so they are matched shares and not akin's score. */
#include "base/escape.h"
#include "report/formats.h"
#include "report/json_parts.h"
#include "report/words.h"
#include "shards/paging.h"

static void write_cell(report *r, GString *cell, char separator) {
    quote_for_csv(cell);
    g_string_append_c(g_string_append(r->out, cell->str), separator);
}

static void write_name(report *r, const char *name) {
    g_autoptr(GString) cell = g_string_new(NULL);
    escape_name(cell, name);
    write_cell(r, cell, ',');
}

static void write_share(report *r, uint64_t part, uint64_t whole, char separator) {
    uint32_t millionths = whole ? millionths_of(MIN((double)part / (double)whole, 1)) : 0;
    g_string_append_printf(r->out, "%s%c", spell_score(millionths).text, separator);
}

static void write_jplag_pair(report *r, const akin_pair *pair, const akin_case *c,
                             G_GNUC_UNUSED size_t index) {
    const akin_evidence *e = c->evidence;
    if (!report_has_passages(r, pair, e)) return;
    uint64_t matched = MIN(e->a_matched, e->b_matched);
    write_name(r, r->submissions[pair->a].name);
    write_name(r, r->submissions[pair->b].name);
    write_share(r, 2 * matched, (uint64_t)e->a_tokens + e->b_tokens, ',');
    write_share(r, matched, MIN(e->a_tokens, e->b_tokens), '\n');
}

void write_jplag(report *r) {
    g_string_append(r->out, "submissionName1,submissionName2,averageSimilarity,maxSimilarity\n");
    report_explain_each(r, EXPLAIN_PRUNED_TOO, write_jplag_pair);
}

static void write_dolos_pair(report *r, const akin_pair *pair, const akin_case *c, size_t index) {
    const akin_evidence *e = c->evidence;
    if (!report_has_passages(r, pair, e)) return;
    uint32_t longest = 0, overlap = e->a_matched + e->b_matched;
    for (size_t i = 0; i < e->match_count; i++)
        longest = MAX(longest, MIN(e->matches[i].a_tokens, e->matches[i].b_tokens));
    g_string_append_printf(r->out, "%zu,%u,", index, pair->a);
    write_name(r, r->submissions[pair->a].name);
    g_string_append_printf(r->out, "%u,", pair->b);
    write_name(r, r->submissions[pair->b].name);
    write_share(r, overlap, (uint64_t)e->a_tokens + e->b_tokens, ',');
    g_string_append_printf(r->out, "%u,%u,%u,%u\n", overlap, longest, e->a_matched, e->b_matched);
}

void write_dolos_pairs(report *r) {
    g_string_append(r->out, "id,leftFileId,leftFilePath,rightFileId,rightFilePath,similarity,"
                            "totalOverlap,longestFragment,leftCovered,rightCovered\n");
    report_explain_each(r, EXPLAIN_PRUNED_TOO, write_dolos_pair);
}

static void write_content(report *r, const akin_submission *s) {
    g_autoptr(GString) cell = g_string_new(NULL);
    for (const akin_file *file = s->files; file < s->files + s->file_count; file++) {
        if (cell->len && cell->str[cell->len - 1] != '\n') g_string_append_c(cell, '\n');
        paging_touch(file->text, file->length);
        for (const char *at = file->text; *at;) {
            if (g_ascii_isprint(*at) || *at == '\n' || *at == '\t')
                g_string_append_c(cell, *at++);
            else
                escape_character(cell, &at);
        }
    }
    write_cell(r, cell, ',');
}

static void write_dolos_file(report *r, size_t id, const akin_submission *s, bool is_base) {
    g_string_append_printf(r->out, "%zu,%s,", id, is_base ? "true" : "false");
    write_name(r, s->name);
    write_content(r, s);
    g_string_append_printf(r->out, "%u,[],[],", is_base ? 0 : akin_result_tokens(r->result, id));
    json_t *extra = json_pack("{so so* so* so*}", "filename", name_json(s->name), "fullName",
                              name_json(s->full_name), "labels", name_json(s->label), "createdAt",
                              name_json(s->time));
    g_autoptr(GString) cell = g_string_new(NULL);
    append_json(cell, extra);
    write_cell(r, cell, '\n');
    report_drain(r);
}

void write_dolos_files(report *r) {
    g_string_append(r->out, "id,ignored,path,content,amountOfKgrams,ast,mapping,extra\n");
    for (size_t i = 0; i < r->submission_count; i++)
        write_dolos_file(r, i, &r->submissions[i], false);
    size_t count;
    const akin_file *base = akin_collection_base(akin_result_collection(r->result), &count);
    for (size_t i = 0; i < count; i++)
        write_dolos_file(
            r, r->submission_count + i,
            &(akin_submission){.name = base[i].path, .files = &base[i], .file_count = 1}, true);
}
