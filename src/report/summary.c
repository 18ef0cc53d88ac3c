#include "report/summary.h"

#include "report/escape.h"
#include "report/words.h"

/* The notices and the JSON report have the full lists. */
enum { MOST_SUBMISSIONS = 20, MOST_SKIPPED = 10 };

static size_t count_standing(const report *r, akin_standing standing) {
    size_t count = 0;
    for (uint32_t i = 0; i < r->submission_count; i++)
        count += akin_result_standing(r->result, i) == standing;
    return count;
}

void write_headline(report *r) {
    const akin_summary *summary = akin_result_summary(r->result);
    size_t judged = count_standing(r, AKIN_JUDGED), flagged = summary->flagged_pairs;
    g_string_append_printf(r->out, "%zu submissions", r->submission_count);
    if (judged < r->submission_count) g_string_append_printf(r->out, ", %zu judged", judged);
    g_string_append(r->out, ": ");
    if (flagged)
        report_styled(r, STYLE_ALERT, "%zu pair%s flagged, in %zu group%s.", flagged,
                      plural(flagged), r->group_count, plural(r->group_count));
    else if (judged < 2)
        report_styled(r, STYLE_BOLD, "no pair could be judged.");
    else
        report_styled(r, STYLE_BOLD, "no pair is flagged.");
    g_string_append_c(r->out, '\n');
    if (summary->unlisted_pairs)
        g_string_append_printf(r->out, "%zu of these, among equal submissions, are not listed.\n",
                               summary->unlisted_pairs);
}

static void write_remainder(report *r, size_t count, size_t most) {
    if (count > most)
        g_string_append_printf(r->out, "  and %zu more; --format json lists all\n", count - most);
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

static void write_skipped(report *r) {
    size_t count;
    const akin_notice *skipped = akin_collection_skipped(akin_result_collection(r->result), &count);
    if (!count) return;
    g_string_append_c(r->out, '\n');
    report_styled(r, STYLE_BOLD, "Skipped (%zu)", count);
    g_string_append_c(r->out, '\n');
    for (size_t i = 0; i < MIN(count, MOST_SKIPPED); i++) {
        g_string_append(r->out, "  ");
        escape_name(r->out, skipped[i].path);
        g_string_append(r->out, ": ");
        escape_name(r->out, skipped[i].reason);
        g_string_append_c(r->out, '\n');
    }
    write_remainder(r, count, MOST_SKIPPED);
}

void write_omissions(report *r) {
    for (akin_standing s = AKIN_TOO_SHORT; s <= AKIN_NO_CODE; s++) write_unjudged(r, s);
    write_skipped(r);
}
