#include "report/summary.h"

#include "base/escape.h"
#include "report/skips.h"
#include "report/words.h"

/* The notices and the JSON report have the full lists. */
enum { MOST_SUBMISSIONS = 20, MOST_SKIPPED = 10 };

static size_t count_standing(const report *r, akin_standing standing) {
    size_t count = 0;
    for (uint32_t i = 0; i < r->submission_count; i++)
        count += akin_result_standing(r->result, i) == standing;
    return count;
}

void write_answers(report *r, void (*write_one)(report *)) {
    if (r->second) report_styled(r, STYLE_BOLD, "== Was it copied? ==\n\n");
    write_one(r);
    if (!r->second) return;
    report_turn_to(r, r->second);
    report_styled(r, STYLE_BOLD, "\n== Does it do the same? ==\n\n");
    write_one(r);
}

void write_warning(report *r) {
    g_autofree char *warning = common_code_warning(r->summary);
    if (warning) report_styled(r, STYLE_ALERT, "Warning: %s\n", warning);
}

static void write_finding(report *r, size_t judged) {
    size_t flagged = r->summary->flagged_pairs;
    const char *verdict = asks_if_copied(r) ? "flagged"
                          : flagged == 1    ? "probably does the same thing"
                                            : "probably do the same thing";
    if (flagged)
        report_styled(r, STYLE_ALERT, "%zu pair%s %s, in %zu group%s.", flagged, plural(flagged),
                      verdict, r->group_count, plural(r->group_count));
    else if (judged < 2)
        report_styled(r, STYLE_BOLD, "no pair could be judged.");
    else
        report_styled(r, STYLE_BOLD,
                      asks_if_copied(r) ? "no pair is flagged."
                                        : "no two were found to do the same thing.");
}

static void write_tally_of_wanted(report *r) {
    size_t count = 0, flagged = 0;
    akin_pair pair;
    for (uint64_t cursor = 0; report_next(&pair, r, &cursor); count++) flagged += pair.flagged;
    g_string_append_printf(r->out, "That includes %zu of the %zu pair%s asked for.\n", flagged,
                           count, plural(count));
}

static void write_remainder(report *r, size_t count, size_t most) {
    if (count > most)
        g_string_append_printf(r->out, "  and %zu more; --format json lists all\n", count - most);
}

static void write_notice_lines(report *r, const akin_notice *notices, size_t count,
                               const char *indent) {
    for (size_t i = 0; i < MIN(count, MOST_SKIPPED); i++) {
        g_string_append(r->out, indent);
        escape_name(r->out, notices[i].path);
        g_string_append(r->out, ": ");
        escape_name(r->out, notices[i].reason);
        g_string_append_c(r->out, '\n');
    }
    write_remainder(r, count, MOST_SKIPPED);
}

void write_readings(report *r) {
    size_t count;
    const akin_notice *readings =
        akin_collection_readings(akin_result_collection(r->result), &count);
    if (!count || r->result == r->second) return;
    write_notice_lines(r, readings, count, "");
    g_string_append_c(r->out, '\n');
}

void write_headline(report *r) {
    size_t references = 0;
    for (size_t i = 0; i < r->submission_count; i++) references += r->submissions[i].is_reference;
    size_t judged = count_standing(r, AKIN_JUDGED);
    g_string_append_printf(r->out, "%zu %ss", r->submission_count, unit_of(r->summary->question));
    if (references) g_string_append_printf(r->out, " (%zu for reference)", references);
    if (judged < r->submission_count) g_string_append_printf(r->out, ", %zu judged", judged);
    g_string_append(r->out, ": ");
    write_finding(r, judged);
    g_string_append_c(r->out, '\n');
    if (r->summary->select == AKIN_SELECT_PAIRS && r->summary->flagged_pairs &&
        r->submission_count > 2)
        write_tally_of_wanted(r);
    write_warning(r);
    size_t losses = akin_collection_losses(akin_result_collection(r->result));
    if (losses)
        report_styled(r, STYLE_ALERT, "Warning: %zu file%s could not be read, and may hold code.\n",
                      losses, plural(losses));
}

void write_unlisted(report *r) {
    if (r->is_cut)
        g_string_append(r->out, "\nMore pairs are flagged than these; --format tsv lists all.\n");
    for (uint32_t i = 0, written = 0; i < r->submission_count; i++) {
        size_t count = report_stands_for(r, i);
        if (!count || !r->group_numbers[i]) continue;
        if (!written++) g_string_append_c(r->out, '\n');
        escape_name(r->out, r->submissions[i].name);
        g_string_append_printf(
            r->out, " stands for %zu equal %ss in group %u; --format tsv lists their pairs.\n",
            count, unit_of(r->summary->question), r->group_numbers[i]);
    }
}

static void write_unjudged(report *r, akin_standing standing) {
    size_t count = count_standing(r, standing);
    if (!count) return;
    const char *reason = why_unjudged(standing);
    g_string_append_c(r->out, '\n');
    report_styled(r, STYLE_BOLD, "%c%s (%zu)", g_ascii_toupper(*reason), reason + 1, count);
    g_string_append_c(r->out, '\n');
    for (uint32_t i = 0, shown = 0; i < r->submission_count && shown < MOST_SUBMISSIONS; i++) {
        if (akin_result_standing(r->result, i) != standing) continue;
        g_string_append(r->out, "  ");
        escape_name(r->out, r->submissions[i].name);
        g_string_append_c(r->out, '\n');
        shown++;
    }
    write_remainder(r, count, MOST_SUBMISSIONS);
}

static void write_section(report *r, const char *title, const akin_notice *notices, size_t count) {
    if (!count) return;
    g_string_append_c(r->out, '\n');
    report_styled(r, STYLE_BOLD, "%s (%zu)", title, count);
    g_string_append_c(r->out, '\n');
    write_notice_lines(r, notices, count, "  ");
}

void write_omissions(report *r) {
    for (akin_standing s = AKIN_TOO_SHORT; s <= AKIN_UNKNOWN_TO_MODEL; s++) write_unjudged(r, s);
    size_t count, clutter;
    const akin_notice *notices = akin_result_notices(r->result, &count);
    write_section(r, "Notices", notices, count);
    g_autofree akin_notice *skipped =
        skips_by_weight(akin_result_collection(r->result), &count, &clutter);
    write_section(r, "Skipped", skipped, count);
}
