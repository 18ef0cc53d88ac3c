/* The default report: the groups, then the pairs. A pair that may be copied has a row for each
 * side. */
#include "base/escape.h"
#include "base/order.h"
#include "report/credit.h"
#include "report/excerpt.h"
#include "report/formats.h"
#include "report/summary.h"
#include "report/words.h"

#include <string.h>

enum { MOST_RANGES = 3, WIDEST_NAME = 48, NEAR_LINES = 3 };

#define NAME_HEADING "Submission"

/* Matched lines of one side. Matches that are close together make one range. */
typedef struct {
    const akin_file *file;
    uint32_t first, last, tokens;
} line_range;

static int compare_places(const void *left, const void *right) {
    const line_range *a = left, *b = right;
    return ORDER(a->file, b->file) ?: ORDER(a->first, b->first);
}

static int compare_sizes(const void *left, const void *right) {
    const line_range *a = left, *b = right;
    return ORDER(b->tokens, a->tokens);
}

static GArray *line_ranges(const akin_evidence *evidence, bool side_b) {
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(line_range));
    for (size_t i = 0; i < evidence->match_count; i++) {
        const akin_match *match = &evidence->matches[i];
        const akin_region *region = side_b ? &match->b : &match->a;
        line_range range = {region->file, region->first_line, region->last_line,
                            side_b ? match->b_tokens : match->a_tokens};
        g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, compare_places);
    line_range *all = (line_range *)ranges->data;
    guint kept = 0;
    for (guint i = 0; i < ranges->len; i++) {
        line_range *last = kept ? &all[kept - 1] : NULL;
        if (last && last->file == all[i].file && all[i].first <= last->last + NEAR_LINES) {
            last->last = MAX(last->last, all[i].last);
            last->tokens += all[i].tokens;
        } else {
            all[kept++] = all[i];
        }
    }
    return g_array_set_size(ranges, kept);
}

static void write_main_ranges(report *r, const akin_submission *submission,
                              const akin_evidence *evidence, bool side_b) {
    g_autoptr(GArray) ranges = line_ranges(evidence, side_b);
    guint count = ranges->len;
    if (!count) g_string_append(r->out, "none");
    g_array_sort(ranges, compare_sizes);
    g_array_sort(g_array_set_size(ranges, MIN(count, MOST_RANGES)), compare_places);
    for (guint i = 0; i < ranges->len; i++) {
        const line_range *range = &g_array_index(ranges, line_range, i);
        if (i) g_string_append(r->out, ", ");
        bool is_new_file = !i || range->file != range[-1].file;
        if (is_new_file && escape_name(r->out, path_within(submission, range->file)))
            g_string_append_c(r->out, ':');
        if (range->file->cell_count) {
            append_cells(r->out, range->file, range->first, range->last);
            continue;
        }
        g_string_append_printf(r->out, "%u", range->first);
        if (range->last > range->first) g_string_append_printf(r->out, "-%u", range->last);
    }
    if (count > MOST_RANGES) g_string_append_printf(r->out, " and %u more", count - MOST_RANGES);
}

static void write_padded_name(report *r, const char *name) {
    size_t columns = escape_name(r->out, name);
    do g_string_append_c(r->out, ' ');
    while (++columns < r->name_columns + 2);
}

static void write_credit(report *r, int indent, size_t submission) {
    append_credit(r->out, indent, akin_result_collection(r->result),
                  first_file(&r->submissions[submission]));
}

static void write_side(report *r, const akin_pair *pair, const akin_evidence *e, bool side_b) {
    const akin_submission *submission = &r->submissions[side_b ? pair->b : pair->a];
    /* "0%" of a program that is too short would read as a finding. */
    if (pair->state != AKIN_PAIR_SCORED) {
        g_string_append(r->out, "        -  ");
        escape_name(r->out, submission->name);
    } else {
        unsigned share =
            side_b ? percent_of(e->b_matched, e->b_tokens) : percent_of(e->a_matched, e->a_tokens);
        if (report_has_passages(r, pair, e))
            g_string_append_printf(r->out, "  %6u%%  ", share);
        else
            g_string_append(r->out, "        -  ");
        write_padded_name(r, submission->name);
        write_main_ranges(r, submission, e, side_b);
    }
    g_string_append_c(r->out, '\n');
    write_credit(r, 32, side_b ? pair->b : pair->a);
}

static short_score score_cell(const akin_pair *pair) {
    return has_score(pair) ? shorten_score(pair->score) : (short_score){"-"};
}

static void write_pair(report *r, const akin_pair *pair, const akin_case *c, size_t index) {
    const akin_evidence *evidence = c->evidence;
    if (!index) {
        g_string_append_c(r->out, '\n');
        report_styled(r, STYLE_BOLD, "Score  %-12s  Matched  %-*s  Main matched lines", "Verdict",
                      (int)r->name_columns, NAME_HEADING);
        g_string_append_c(r->out, '\n');
    }
    r->mostly_matched |= report_is_mostly_matched(r, pair, evidence);
    report_styled(r, pair->flagged ? STYLE_ALERT : "", "%5s  %-12s", score_cell(pair).text,
                  verdict_of(pair, AKIN_WAS_IT_COPIED));
    write_side(r, pair, evidence, false);
    g_string_append_printf(r->out, "%19s", "");
    write_side(r, pair, evidence, true);
}

/* A row for each pair, with no evidence. Returns how many there were. */
static size_t write_plain_pairs(report *r) {
    size_t count = 0;
    akin_pair pair;
    for (uint64_t cursor = 0; report_next(&pair, r, &cursor) && report_has_room(r, count);
         count++) {
        if (!count) report_styled(r, STYLE_BOLD, "\nScore  %-18s  Programs\n", "Verdict");
        report_styled(r, pair.flagged ? STYLE_BOLD : "", "%5s  %-18s  ", score_cell(&pair).text,
                      verdict_of(&pair, r->summary->question));
        write_padded_name(r, r->submissions[pair.a].name);
        escape_name(r->out, r->submissions[pair.b].name);
        g_string_append_c(r->out, '\n');
        write_credit(r, 29, pair.a);
        write_credit(r, 29, pair.b);
        report_drain(r);
    }
    return count;
}

static void write_group(report *r, size_t index) {
    const akin_group *group = &r->groups[index];
    g_string_append_c(r->out, '\n');
    report_styled(r, STYLE_BOLD, "Group %zu", index + 1);
    g_string_append_printf(r->out, ": %zu %ss, best score %s\n", group->member_count,
                           unit_of(r->summary->question), shorten_score(group->score).text);
    for (size_t i = 0; i < group->member_count; i++) {
        g_string_append(r->out, "  ");
        escape_name(r->out, r->submissions[group->members[i]].name);
        g_string_append_c(r->out, '\n');
        write_credit(r, 4, group->members[i]);
    }
    report_drain(r);
}

static size_t measure_names(const report *r) {
    g_autoptr(GString) scratch = g_string_new(NULL);
    size_t widest = strlen(NAME_HEADING);
    for (size_t i = 0; i < r->submission_count; i++) {
        size_t columns = escape_name(g_string_truncate(scratch, 0), r->submissions[i].name);
        if (columns <= WIDEST_NAME) widest = MAX(widest, columns);
    }
    return widest;
}

/* Where pairs were asked for, only the groups that hold one. */
static void write_groups(report *r) {
    bool all = r->summary->select != AKIN_SELECT_PAIRS;
    g_autofree bool *holds_a_pair = g_new0(bool, r->group_count + 1);
    akin_pair pair;
    for (uint64_t cursor = 0; !all && report_next(&pair, r, &cursor);)
        holds_a_pair[report_group_of(r, &pair)] = true;
    for (size_t i = 0; i < r->group_count; i++)
        if (all || holds_a_pair[i + 1]) write_group(r, i);
}

static void write_notes(report *r, size_t pairs) {
    bool copied = asks_if_copied(r);
    g_string_append_c(r->out, '\n');
    if (is_published(r->summary)) {
        g_string_append(r->out, PUBLISHED_NOTE);
    } else {
        if (copied && r->summary->flagged_pairs) g_string_append(r->out, CAUTION);
        if (copied && r->mostly_matched) g_string_append(r->out, MOSTLY_MATCHED_NOTE);
        g_string_append(r->out, copied ? RARITY_NOTE : score_note(r->summary));
    }
    if (r->second) return;
    if (!pairs)
        g_string_append(r->out, "To see the closest pairs all the same, add --top 10.\n");
    else if (copied)
        g_string_append(r->out,
                        "To read the evidence, use --report FILE.html or --format side-by-side.\n");
    else
        g_string_append(r->out, "To see what each pair shares, add --format side-by-side.\n");
}

static void write_answer(report *r) {
    write_readings(r);
    write_headline(r);
    write_groups(r);
    size_t pairs = asks_if_copied(r) ? report_explain_each(r, EXPLAIN_MATCHES, write_pair)
                                     : write_plain_pairs(r);
    write_unlisted(r);
    if (r->result != r->second) write_omissions(r);
    write_notes(r, pairs);
}

void write_table(report *r) {
    r->name_columns = measure_names(r);
    write_answers(r, write_answer);
}
