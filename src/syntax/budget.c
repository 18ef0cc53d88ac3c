#include "syntax/budget.h"

#include <glib.h>

/* A parse may take STEPS_AT_LEAST steps, and STEPS_PER_BYTE more for each byte that it has got
 * through. A step is one parser operation or the reading of CHUNK_BYTES, which counts the lexers
 * that scan the same text again and again. Sound code takes less than one step a byte. */
enum { STEPS_AT_LEAST = 50000, STEPS_PER_BYTE = 8, CHUNK_BYTES = 256, CHUNK_STEPS = 4 };
enum { OPERATIONS_PER_CALLBACK = 100 }; /* Fixed in tree-sitter's parser.c. */

/* Recovering from an error is one operation, but takes time in proportion to the errors just
 * before it. Only the parser's log tells of errors, and it is slow, so it is on for one callback in
 * SAMPLE_PERIOD. The limit stands for about 2,000 errors with no sound stretch between them. */
enum { SAMPLE_PERIOD = 64, MOST_SAMPLED_ERRORS = 32 };

typedef struct {
    TSParser *parser;
    const char *text;
    size_t length;
    uint64_t steps, allowed;
    uint32_t callbacks;
    uint32_t errors_in_sample, errors_in_run; /* A sample with no error ends the run. */
} parse_job;

static const char *read_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
    (void)point;
    parse_job *job = payload;
    job->steps += CHUNK_STEPS;
    *length = offset < job->length ? MIN(job->length - offset, CHUNK_BYTES) : 0;
    return job->text + MIN(offset, job->length);
}

static void count_error(void *payload, TSLogType type, const char *message) {
    parse_job *job = payload;
    job->errors_in_sample += type == TSLogTypeParse && g_str_has_prefix(message, "resume version");
}

static void sample_errors(parse_job *job) {
    if (ts_parser_logger(job->parser).log) {
        job->errors_in_run = job->errors_in_sample ? job->errors_in_run + job->errors_in_sample : 0;
        job->errors_in_sample = 0;
    }
    bool listens = ++job->callbacks % SAMPLE_PERIOD == 0;
    ts_parser_set_logger(job->parser, (TSLogger){job, listens ? count_error : NULL});
}

static bool is_over_budget(TSParseState *state) {
    parse_job *job = state->payload;
    uint64_t allowed = STEPS_AT_LEAST + (uint64_t)STEPS_PER_BYTE * state->current_byte_offset;
    job->allowed = MAX(job->allowed, allowed);
    job->steps += OPERATIONS_PER_CALLBACK;
    sample_errors(job);
    return job->steps > job->allowed || job->errors_in_run > MOST_SAMPLED_ERRORS;
}

TSTree *parse_within_budget(TSParser *parser, const TSLanguage *grammar, const char *text,
                            size_t length) {
    if (ts_parser_language(parser) != grammar) ts_parser_set_language(parser, grammar);
    parse_job job = {.parser = parser, .text = text, .length = length};
    TSInput input = {.payload = &job, .read = read_chunk, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.payload = &job, .progress_callback = is_over_budget};
    TSTree *tree = ts_parser_parse_with_options(parser, NULL, input, options);
    ts_parser_set_logger(parser, (TSLogger){0});
    if (!tree) ts_parser_reset(parser);
    return tree;
}
