#include "syntax/budget.h"

/* A parse may take STEPS_AT_LEAST steps, and STEPS_PER_BYTE more for each byte that it has got
 * through. A step is one parser operation or the reading of CHUNK_BYTES, which counts the lexers
 * that scan the same text again and again. Sound code takes less than one step a byte. */
enum { STEPS_AT_LEAST = 50000, STEPS_PER_BYTE = 8, CHUNK_BYTES = 256, CHUNK_STEPS = 4 };
enum { OPERATIONS_PER_CALLBACK = 100 }; /* Fixed in tree-sitter's parser.c. */

/* Recovering from an error is one operation, but takes time in proportion to the errors just
 * before it. Only the parser's log tells of errors, and it is slow, so it is on for one callback in
 * SAMPLE_PERIOD. The limit stands for about 2,000 errors with no sound stretch between them. */
enum { SAMPLE_PERIOD = 64, MOST_SAMPLED_ERRORS = 32 };

/* The parser asks whether to go on only between operations, and one may scan the text once for each
 * byte. So the text also ends for a lexer that has passed the budget by this many scans of it. */
enum { SPARE_SCANS = 8 };

/* The parser's stack and tree take some 300 bytes a token. */
enum { MOST_TOKENS = 1000000, MOST_BRACKETS = 10000 };

bool fits_a_parser(const token_list *tokens) {
    size_t depth = 0;
    for (size_t i = 0; i < tokens->count && depth <= MOST_BRACKETS; i++) {
        uint32_t label = tokens->at[i].label;
        depth += label == '(' || label == '[' || label == '{';
        depth -= depth && (label == ')' || label == ']' || label == '}');
    }
    return tokens->count <= MOST_TOKENS && depth <= MOST_BRACKETS;
}

typedef struct {
    TSParser *parser;
    const char *text;
    size_t length;
    uint64_t steps, allowed, most;
    bool is_cut_off;
    uint32_t callbacks;
    uint32_t errors_in_sample, errors_in_run; /* A sample with no error ends the run. */
} parse_job;

static const char *read_chunk(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
    (void)point;
    parse_job *job = payload;
    job->steps += CHUNK_STEPS;
    job->is_cut_off |=
        job->steps > job->allowed + job->length / CHUNK_BYTES * CHUNK_STEPS * SPARE_SCANS;
    size_t start = MIN(offset, job->length), end = MIN(start + CHUNK_BYTES, job->length);
    /* The lexer asks again for a character that is cut in two, and must not then be refused. */
    while (end < job->length && (job->text[end] & 0xc0) == 0x80) end++;
    *length = job->is_cut_off ? 0 : end - start;
    return job->text + start;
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
    job->allowed = MIN(MAX(job->allowed, allowed), job->most);
    job->steps += OPERATIONS_PER_CALLBACK;
    sample_errors(job);
    return job->is_cut_off || job->steps > job->allowed || job->errors_in_run > MOST_SAMPLED_ERRORS;
}

TSTree *parse_within_budget(TSParser *parser, const TSLanguage *grammar, const char *text,
                            size_t length, uint64_t *steps) {
    if (ts_parser_language(parser) != grammar && !ts_parser_set_language(parser, grammar))
        return NULL;
    parse_job job = {parser, text, length, .allowed = MIN(STEPS_AT_LEAST, *steps), .most = *steps};
    TSInput input = {.payload = &job, .read = read_chunk, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.payload = &job, .progress_callback = is_over_budget};
    TSTree *tree = ts_parser_parse_with_options(parser, NULL, input, options);
    ts_parser_set_logger(parser, (TSLogger){0});
    if (!tree) ts_parser_reset(parser);
    if (job.is_cut_off) g_clear_pointer(&tree, ts_tree_delete);
    *steps -= MIN(*steps, job.steps);
    return tree;
}
