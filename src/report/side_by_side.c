#include "base/escape.h"
#include "report/columns.h"
#include "report/credit.h"
#include "report/formats.h"
#include "report/summary.h"
#include "report/words.h"

enum { KIND_COLUMNS = 10 }; /* For the list of lines that hold the same thing. */

static layout layout_for(const report *r, const akin_evidence *evidence) {
    uint32_t last_line = 0;
    for (size_t i = 0; i < evidence->match_count; i++) {
        const akin_match *match = &evidence->matches[i];
        last_line = MAX(last_line, MAX(match->a.last_line, match->b.last_line));
    }
    return lay_out(r, last_line, evidence->matches->kind ? KIND_COLUMNS : 0);
}

static char *place_of(const akin_region *region) {
    if (region->file->cell_count) {
        GString *place = g_string_append_c(g_string_new(region->file->path), ':');
        append_cells(place, region->file, region->first_line, region->last_line);
        return g_string_free(place, FALSE);
    }
    return g_strdup_printf("%s:%u:%u-%u:%u", region->file->path, region->first_line,
                           region->first_column, region->last_line, region->last_column);
}

static void write_match(report *r, layout l, const akin_evidence *evidence, size_t index) {
    const akin_match *match = &evidence->matches[index];
    g_string_append_c(r->out, '\n');
    report_styled(r, STYLE_BOLD, "Match %zu of %zu", index + 1, evidence->match_count);
    g_string_append_c(r->out, '\n');
    g_autofree char *a_place = place_of(&match->a);
    g_autofree char *b_place = place_of(&match->b);
    excerpt_line a_caption = caption(a_place), b_caption = caption(b_place);
    write_lines(r, l, "", (line_pair){&a_caption, &b_caption});

    g_autoptr(GArray) left = excerpt_lines(&match->a);
    g_autoptr(GArray) right = excerpt_lines(&match->b);
    g_autoptr(GArray) pairs = line_up(left, right);
    for (guint i = 0; i < pairs->len; i++)
        write_lines(r, l, "", g_array_index(pairs, line_pair, i));
}

static void write_shared_lines(report *r, layout l, const akin_evidence *evidence) {
    report_styled(r, STYLE_BOLD, "\nWhat they share, most telling first\n");
    for (const akin_match *m = evidence->matches; m < evidence->matches + evidence->match_count;
         m++) {
        if (m == evidence->matches || m->a.file != m[-1].a.file || m->b.file != m[-1].b.file) {
            excerpt_line a = caption(m->a.file->path), b = caption(m->b.file->path);
            write_lines(r, l, "", (line_pair){&a, &b});
        }
        excerpt_line a = brief_line(&m->a), b = brief_line(&m->b);
        write_lines(r, l, m->kind, (line_pair){&a, &b});
    }
}

static void write_verdict(report *r, const akin_pair *pair) {
    akin_question question = r->summary->question;
    bool too_short = pair->state == AKIN_PAIR_TOO_SHORT;
    const char *verdict = too_short ? why_unjudged(AKIN_TOO_SHORT) : verdict_of(pair, question);
    report_styled(r, pair->flagged ? STYLE_ALERT : STYLE_BOLD, "%c%s:", g_ascii_toupper(*verdict),
                  verdict + 1);
    if (has_score(pair))
        g_string_append_printf(r->out, " score %s%s\n", shorten_score(pair->score).text,
                               too_short ? ", which means little at this size" : "");
    else
        g_string_append_printf(r->out, " %s\n", why_unscored(pair, question));
}

static void write_side(report *r, uint32_t submission, const akin_evidence *evidence, bool side_b) {
    g_string_append(r->out, !asks_if_copied(r) ? "  " : side_b ? "  B: " : "  A: ");
    escape_name(r->out, r->submissions[submission].name);
    if (evidence) {
        uint32_t matched = side_b ? evidence->b_matched : evidence->a_matched;
        uint32_t tokens = side_b ? evidence->b_tokens : evidence->a_tokens;
        g_string_append_printf(r->out, ": %u%% matched (%u of %u tokens)",
                               percent_of(matched, tokens), matched, tokens);
    }
    g_string_append_c(r->out, '\n');
    append_credit(r->out, 5, akin_result_collection(r->result),
                  first_file(&r->submissions[submission]));
}

static void write_reasons(report *r, const akin_case *c) {
    enum { MOST_RENAMINGS = 12, MOST_FILES = 10 };
    if (c->reason_count) g_string_append_c(r->out, '\n');
    for (const akin_reason *reason = c->reasons; reason < c->reasons + c->reason_count; reason++) {
        escape_text(r->out, "- ");
        escape_text(r->out, reason->sentence);
        for (size_t i = 1;
             reason->kind == AKIN_REASON_RENAMED && i < MIN(c->renaming_count, MOST_RENAMINGS);
             i++) {
            escape_text(r->out, i == 1 ? " Also " : ", ");
            escape_text(r->out, c->renamings[i].a);
            escape_text(r->out, " / ");
            escape_text(r->out, c->renamings[i].b);
        }
        g_string_append_c(r->out, '\n');
    }
    for (size_t i = 0; c->file_count > 1 && i < MIN(c->file_count, MOST_FILES); i++) {
        g_string_append_printf(r->out, "%s%5u%%  ", i ? "" : "\nMatched, by file:\n",
                               millionths_of(c->files[i].score) / 10000);
        escape_name(r->out, c->files[i].a->path);
        g_string_append(r->out, "  ");
        escape_name(r->out, c->files[i].b->path);
        g_string_append_c(r->out, '\n');
    }
}

static void write_grounds(report *r, const char *grounds) {
    g_auto(GStrv) lines = g_strsplit(grounds, "\n", 0);
    for (char **line = lines; *line; line++) escape_name(g_string_append_c(r->out, '\n'), *line);
    g_string_append_c(r->out, '\n');
}

static void write_pair(report *r, const akin_pair *pair, const akin_case *c, size_t index) {
    const akin_evidence *evidence = c->evidence;
    if (index) g_string_append(r->out, "\n\n");
    write_verdict(r, pair);
    bool judged = pair->state == AKIN_PAIR_SCORED,
         passages = report_has_passages(r, pair, evidence);
    write_side(r, pair->a, judged && passages ? evidence : NULL, false);
    write_side(r, pair->b, judged && passages ? evidence : NULL, true);
    if (report_is_mostly_matched(r, pair, evidence) && !is_published(r->summary))
        g_string_append(r->out, MOSTLY_MATCHED_NOTE);
    write_reasons(r, c);
    if (!passages && r->second && r->result != r->second) {
        if (pair->flagged) g_string_append(r->out, "The lines that they share are listed below.\n");
        return;
    }
    if (evidence && evidence->match_count) {
        layout l = layout_for(r, evidence);
        if (evidence->matches->kind)
            write_shared_lines(r, l, evidence);
        else
            for (size_t i = 0; i < evidence->match_count; i++) write_match(r, l, evidence, i);
    } else if (evidence && evidence->grounds) {
        write_grounds(r, evidence->grounds);
    } else if (judged) {
        g_string_append(r->out,
                        passages ? "\nNo passage matches.\n" : "\nThey share no telling line.\n");
    }
}

static void write_notes(report *r) {
    g_string_append_c(r->out, '\n');
    if (!asks_if_copied(r) || is_published(r->summary)) {
        g_string_append(r->out, asks_if_copied(r) ? PUBLISHED_NOTE : score_note(r->summary));
        return;
    }
    akin_pair best;
    if (report_next(&best, r, &(uint64_t){0}) && r->summary->flagged_pairs &&
        (best.flagged || !r->second))
        g_string_append(r->out, CAUTION);
    g_string_append(
        r->out,
        r->submission_count > 2
            ? RARITY_NOTE
            : "Two alone cannot show what a class has in common: see `akin compare --among`.\n");
}

static void write_answer(report *r) {
    size_t pairs = report_explain_each(r, EXPLAIN_REASONS, write_pair);
    bool of_a_class = !r->second && r->submission_count > 2;
    if (pairs && (of_a_class || r->summary->mostly_common || is_published(r->summary)))
        g_string_append_c(r->out, '\n');
    if (!pairs || of_a_class) {
        if (of_a_class) write_readings(r);
        write_headline(r);
        write_unlisted(r);
        write_omissions(r);
    } else {
        write_warning(r);
    }
    write_notes(r);
}

void write_side_by_side(report *r) { write_answers(r, write_answer); }
