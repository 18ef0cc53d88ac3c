/* Parses a collection as a stage. Each task takes a batch of submissions. Its summary has their
 * outlines, and its parts their representations. */
#include "represent/cohort/parsing.h"

#include "shards/paging.h"
#include "shards/sizes.h"

#include <string.h>

enum {
    BATCH_FACTOR = 16,
    /* Bytes for each byte of text: of a program's tokens and steps, and of a parse at its peak. */
    WHOLE_BYTES = 12,
    PARSING_BYTES = 60,
};

/* All of a program that stays. For each file, `over_budget` and `families` follow `file_order`. */
typedef struct {
    uint64_t identity;
    uint32_t code_tokens, own_tokens, step_count;
    uint8_t family_count;
    bool is_parsed, is_represented;
    uint32_t file_order[];
} outline;

static size_t outline_size(size_t files) { return (sizeof(outline) + 6 * files + 7) / 8 * 8; }

static program program_of(outline *o, const akin_submission *submission) {
    uint8_t *rest = (uint8_t *)(o->file_order + submission->file_count);
    return (program){.submission = submission,
                     .file_order = o->file_order,
                     .over_budget = (bool *)rest,
                     .families = rest + submission->file_count,
                     .steps.count = o->step_count,
                     .code_tokens = o->code_tokens,
                     .own_tokens = o->own_tokens,
                     .family_count = o->family_count,
                     .is_parsed = o->is_parsed,
                     .identity = o->identity};
}

static void write_outline(outline *o, const program *p, bool drops_steps, bool is_represented) {
    o->identity = p->identity;
    o->code_tokens = p->code_tokens;
    o->own_tokens = p->own_tokens;
    o->step_count = drops_steps ? 0 : p->steps.count;
    o->family_count = p->family_count;
    o->is_parsed = p->is_parsed;
    o->is_represented = is_represented;
    program to = program_of(o, p->submission);
    for (size_t i = 0; i < p->submission->file_count; i++) {
        to.file_order[i] = p->file_order[i];
        to.over_budget[i] = p->over_budget[i];
        to.families[i] = p->families[i];
    }
}

static void touch_text(const akin_submission *s) {
    for (size_t i = 0; i < s->file_count; i++) paging_touch(s->files[i].text, s->files[i].length);
}

static void sharpen_identity(program *p, equality equals) {
    for (size_t i = 0; equals == EQUAL_BUT_FOR_LAYOUT && i < p->tokens.count; i++)
        p->identity = mix(p->identity, p->tokens.at[i].label);
    for (size_t i = 0; equals == EQUAL_IN_TEXT && i < p->submission->file_count; i++) {
        const akin_file *file = &p->submission->files[p->file_order[i]];
        p->identity = mix(p->identity, XXH3_64bits(file->text, file->length));
    }
}

typedef struct {
    cohort *cohort;
    const akin_submission *submissions;
    const void *context;
} parsing;

static void *begin_parsing(void *context) {
    return program_reader_new(((const parsing *)context)->cohort->base);
}

static void end_parsing(void *reader) { program_reader_free(reader); }

static void parse_batch(void *context, void *reader, size_t batch, shard *out) {
    const parsing *job = context;
    cohort *c = job->cohort;
    size_t first = c->batches.at[batch], end = c->batches.at[batch + 1], size = 0;
    for (size_t i = first; i < end; i++) size += outline_size(job->submissions[i].file_count);
    char *outlines = g_malloc0(size);
    shard_summarise(out, outlines, size);
    for (size_t i = first; i < end; i++) {
        program p;
        touch_text(&job->submissions[i]);
        const node *normal_form = program_read(&p, reader, &job->submissions[i]);
        void *made = c->rules.represent(job->context, &p, normal_form);
        sharpen_identity(&p, c->rules.equals);
        write_outline((outline *)outlines, &p, c->rules.drops_tokens, made);
        outlines += outline_size(p.submission->file_count);
        if (c->representations) c->representations[i] = made;
        if (!c->representations) shard_add(out, made, made ? c->rules.size_of(made) : 0);
        if (c->wholes) c->wholes[i] = p;
        if (!c->wholes) program_clear(&p);
    }
}

static size_t text_size(const akin_submission *s) {
    size_t size = 64; /* Even an empty one costs something. */
    for (size_t i = 0; i < s->file_count; i++) size += s->files[i].length;
    return size;
}

bool parse_programs(cohort *c, const void *context, const akin_options *options) {
    parsing job = {c, akin_collection_submissions(c->collection, &c->count), context};
    size_t total = 0, largest_file = 0;
    for (const akin_submission *s = job.submissions; s < job.submissions + c->count; s++) {
        total += text_size(s);
        for (size_t f = 0; f < s->file_count; f++)
            largest_file = MAX(largest_file, s->files[f].length);
    }
    size_t share = task_share(total, BATCH_FACTOR);
    for (size_t i = 0, filled = share; i < c->count; filled += text_size(&job.submissions[i++])) {
        if (filled < share) continue;
        *list_push(&c->batches) = i;
        filled = 0;
    }
    size_t batches = c->batches.count;
    *list_push(&c->batches) = c->count;

    if (!c->rules.size_of) c->representations = g_new0(void *, c->count);
    if (!c->rules.drops_tokens && work_can_spare(options, WHOLE_BYTES * total))
        c->wholes = g_new0(program, c->count);
    c->parsed =
        stage_run(&(stage_plan){"parsing", batches, &job, parse_batch, begin_parsing, end_parsing,
                                .task_bytes = WHOLE_BYTES * share + PARSING_BYTES * largest_file},
                  options);
    if (!c->parsed) return false;
    char *next = c->outlines = stage_join_summaries(c->parsed, NULL);
    for (size_t i = 0; i < c->count; next += outline_size(job.submissions[i++].file_count)) {
        c->programs[i] = program_of((outline *)next, &job.submissions[i]);
        c->standings[i] = ((outline *)next)->is_represented ? 0 : c->rules.unrepresented;
    }
    return true;
}

shard_part cohort_representation(part_reader *reader, const cohort *c, uint32_t submission) {
    size_t batch = task_with(c->batches.at, c->batches.count - 1, submission);
    return stage_read(reader, c->parsed, batch, submission - c->batches.at[batch]);
}

void cohort_spend(cohort *c) { stage_spend(g_steal_pointer(&c->parsed)); }

const program *cohort_borrow(program *spare, const cohort *c, uint32_t submission) {
    const program *known = &c->programs[submission];
    touch_text(known->submission);
    if (c->rules.drops_tokens) return known;
    if (c->wholes && c->wholes[submission].submission) return &c->wholes[submission];
    program_reader *reader = program_reader_new(c->base);
    program_read(spare, reader, known->submission);
    program_reader_free(reader);
    spare->identity = known->identity;
    return spare;
}
