#include "report/report.h"

#include "base/error.h"
#include "base/parallel.h"
#include "report/words.h"

#include <errno.h>

enum { BUFFER_BYTES = 1 << 16, BATCH_PAIRS = 1024, MANY_EQUALS = 6, MOST_BRIEF_PAIRS = 10000 };

void report_turn_to(report *r, const akin_result *result) {
    r->result = result;
    r->summary = akin_result_summary(result);
    r->groups = akin_result_groups(result, &r->group_count);
    g_free(r->group_numbers);
    r->group_numbers = g_new0(uint32_t, r->submission_count);
    for (uint32_t g = 0; g < r->group_count; g++)
        for (size_t i = 0; i < r->groups[g].member_count; i++)
            r->group_numbers[r->groups[g].members[i]] = g + 1;
}

void report_open(report *r, FILE *stream, const akin_report_options *options) {
    *r = (report){.stream = stream, .out = g_string_new(NULL)};
    if (options) r->options = *options;
}

void report_begin(report *r, const akin_result *result, FILE *stream,
                  const akin_report_options *options) {
    report_open(r, stream, options);
    r->submissions =
        akin_collection_submissions(akin_result_collection(result), &r->submission_count);
    report_turn_to(r, result);
    r->brief =
        r->summary->select == AKIN_SELECT_FLAGGED &&
        (r->options.format == AKIN_FORMAT_TABLE || r->options.format == AKIN_FORMAT_SIDE_BY_SIDE);
}

static void write_out(report *r) {
    errno = 0;
    if (!r->error_number &&
        (fwrite(r->out->str, 1, r->out->len, r->stream) < r->out->len || fflush(r->stream) != 0))
        r->error_number = errno ? errno : EIO;
    g_string_truncate(r->out, 0);
}

akin_status report_end(report *r, akin_error *err) {
    write_out(r);
    g_string_free(r->out, TRUE);
    g_free(r->group_numbers);
    if (!r->error_number) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the report: %s", g_strerror(r->error_number));
}

void report_drain(report *r) {
    if (r->out->len >= BUFFER_BYTES) write_out(r);
}

size_t report_stands_for(const report *r, uint32_t submission) {
    size_t count;
    const uint32_t *equals = akin_result_equals(r->result, submission, &count);
    return r->brief && count >= MANY_EQUALS && *equals == submission ? count : 0;
}

/* Of many equals, only the first is paired with others, and with the second. */
static bool is_left_out(const report *r, uint32_t side, uint32_t other) {
    size_t count;
    const uint32_t *equals = akin_result_equals(r->result, side, &count);
    return count >= MANY_EQUALS && side != equals[0] && !(side == equals[1] && other == equals[0]);
}

bool report_next(akin_pair *out, const report *r, uint64_t *cursor) {
    while (!r->error_number && akin_result_next(out, r->result, cursor))
        if (!r->brief || !(is_left_out(r, out->a, out->b) || is_left_out(r, out->b, out->a)))
            return true;
    return false;
}

bool report_has_room(report *r, size_t written) {
    r->is_cut = r->brief && written == MOST_BRIEF_PAIRS;
    return !r->is_cut;
}

typedef struct {
    const report *report;
    explanation depth;
    akin_pair pairs[BATCH_PAIRS];
    akin_evidence *evidence[BATCH_PAIRS]; /* A pair has one of these two, or neither. */
    akin_case *cases[BATCH_PAIRS];
} batch;

static void explain_one(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    batch *b = context;
    const akin_pair *pair = &b->pairs[index];
    const report *r = b->report;
    bool is_named = r->summary->select == AKIN_SELECT_PAIRS || r->second;
    if (b->depth == EXPLAIN_REASONS && pair->state == AKIN_PAIR_SCORED &&
        (pair->flagged || is_named))
        b->cases[index] = akin_result_case(r->result, pair->a, pair->b);
    else if (has_score(pair) || (b->depth == EXPLAIN_PRUNED_TOO && pair->state == AKIN_PAIR_PRUNED))
        b->evidence[index] = akin_result_explain(r->result, pair->a, pair->b);
}

size_t report_explain_each(report *r, explanation depth, pair_writer *write) {
    batch b = {.report = r, .depth = depth};
    parallel_loop loop = {.context = &b, .each = explain_one};
    uint64_t cursor = 0;
    size_t written = 0;
    do {
        loop.count = 0;
        while (loop.count < BATCH_PAIRS && report_next(&b.pairs[loop.count], r, &cursor) &&
               report_has_room(r, written + loop.count))
            loop.count++;
        parallel_run(&loop, &(akin_options){.jobs = r->options.jobs});
        for (size_t i = 0; i < loop.count; i++) {
            akin_case plain = {.evidence = b.evidence[i]};
            write(r, &b.pairs[i], b.cases[i] ? b.cases[i] : &plain, written++);
            g_clear_pointer(&b.evidence[i], akin_evidence_free);
            g_clear_pointer(&b.cases[i], akin_case_free);
            report_drain(r);
        }
    } while (loop.count == BATCH_PAIRS);
    return written;
}

bool report_has_passages(const report *r, const akin_pair *pair, const akin_evidence *evidence) {
    if (!evidence || !asks_if_copied(r)) return false;
    return evidence->match_count
               ? !evidence->matches->kind
               : akin_share_a_family(&r->submissions[pair->a], &r->submissions[pair->b]);
}

bool report_is_mostly_matched(const report *r, const akin_pair *pair, const akin_evidence *e) {
    return pair->state == AKIN_PAIR_SCORED && !pair->flagged && report_has_passages(r, pair, e) &&
           (e->a_matched > e->a_tokens / 2 || e->b_matched > e->b_tokens / 2);
}

uint32_t report_group_of(const report *r, const akin_pair *pair) {
    uint32_t number = r->group_numbers[pair->a];
    return number == r->group_numbers[pair->b] ? number : 0;
}

const char *report_style(const report *r, const char *style) {
    return r->options.colour ? style : "";
}

void report_styled(report *r, const char *style, const char *format, ...) {
    g_string_append(r->out, report_style(r, style));
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(r->out, format, arguments);
    va_end(arguments);
    g_string_append(r->out, report_style(r, STYLE_PLAIN));
}
