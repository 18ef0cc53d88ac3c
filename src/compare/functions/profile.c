#include "compare/functions/profile.h"

#include "compare/functions/alone.h"
#include "compare/functions/braces.h"
#include "compare/functions/units.h"
#include "compare/meaning/embed.h"

#include <math.h>
#include <string.h>

enum { SHAPE_RUN = 5, WORD_RUN = 3 };

typedef struct {
    const source *source;
    const model *model;
    const syntax *read;
    outline outline;
    LIST(uint32_t) runs;
} profiler;

/* Runs stay within a statement, and hang over its ends. */
static signature sign_runs(profiler *pr, bool by_shape) {
    const outline *o = &pr->outline;
    unsigned bits = 60 / (by_shape ? SHAPE_RUN : WORD_RUN);
    pr->runs.count = 0;
    for (const statement *s = o->statements.at; s < o->statements.at + o->statements.count; s++) {
        uint64_t window = 0;
        for (uint32_t i = s->first; i <= s->first + s->length; i++) {
            uint32_t item = i == s->first + s->length ? ';'
                            : by_shape                ? blind_shape(o->shapes[i])
                                                      : o->words.at[i];
            window = window << bits | mix(item, 0) >> (64 - bits);
            if (i > s->first) *list_push(&pr->runs) = mix(window << 4, 0);
        }
        *list_push(&pr->runs) = by_shape ? s->shape : s->wording;
    }
    return signature_of_set(pr->runs.at, pr->runs.count);
}

static bool is_plain(const outline *o) {
    uint32_t calls = 0;
    for (uint32_t i = 0; i < o->words.count; i++) {
        uint8_t shape = o->shapes[i], next = o->shapes[i + 1];
        bool steers = shape_steers(shape) || shape == SHAPE_QUESTION;
        bool computes = shape_is_operator(shape) || shape == SHAPE_STAR || shape == SHAPE_PLUS ||
                        shape == SHAPE_BAR || shape == SHAPE_SHIFT ||
                        (shape == SHAPE_GREATER && next == SHAPE_GREATER) ||
                        (shape == SHAPE_MINUS && next <= SHAPE_FARTHEST);
        calls += next == SHAPE_OPEN_ROUND && (shape <= SHAPE_FARTHEST || shape == SHAPE_SELF);
        if (steers || computes || calls > 1) return false;
    }
    return true;
}

static void round_half(int8_t *out, const float *vector) {
    for (size_t k = 0; k < ROW_WIDTH; k++)
        out[k] = (int8_t)lrintf(CLAMP(vector[k] * 512, -127, 127));
}

static void find_meaning(profile *p, const profiler *pr, const function_span *span) {
    g_autofree bag *features = bag_of_function(pr->source->file, pr->read, span);
    for (uint32_t i = 0; i < features->count; i++)
        p->logic += kind_of(features->features[i]) == FEATURE_OPERATION;
    float vector[VECTOR_WIDTH], *sketch = vector + ROW_WIDTH;
    embed(vector, pr->model, features);
    for (size_t k = ROW_WIDTH; k < SKETCH_WIDTH; k++) sketch[k % ROW_WIDTH] += sketch[k];
    make_unit(sketch, ROW_WIDTH);
    round_half(p->meaning, vector);
    round_half(p->meaning + ROW_WIDTH, sketch);
    p->signs = signature_of_vector(p->meaning);
    int32_t squares = 0;
    for (size_t k = 0; k < MEANING_WIDTH; k++) squares += p->meaning[k] * p->meaning[k];
    p->scale = 1 / sqrtf((float)MAX(squares, 1));
}

static void make_profile(profile *p, profiler *pr, const function_span *span, unit_place unit) {
    const source *s = pr->source;
    uint32_t body_start = span->body_start;
    if (span->doc_start > span->start) body_start = MAX(body_start, span->doc_end);
    memset(p, 0, sizeof *p);
    p->body = CLAMP(source_token_at(s, body_start), unit.first, unit.end);
    p->lines = source_line(s, MAX(span->end, 1) - 1) + 1 - source_line(s, span->start);
    p->name = label_of(s->file->text + span->name_start, span->name_end - span->name_start);

    const outline *o = &pr->outline;
    outline_read(&pr->outline, (body){s, p->body, unit.end});
    for (const statement *st = o->statements.at; st < o->statements.at + o->statements.count;
         st++) {
        p->wording = mix(p->wording, st->wording);
    }
    /* Which variable stands where. */
    for (uint32_t i = 0; i < o->words.count; i++)
        if (!o->words.at[i] && o->shapes[i] <= i) p->wording = mix(p->wording, o->shapes[i]);
    p->shapes = sign_runs(pr, true);
    p->words = sign_runs(pr, false);
    p->is_plain = is_plain(o);
    if (span->function) find_meaning(p, pr, span);
}

static function_span whole_unit(const function_list *spans, const source *s, const syntax *read) {
    for (size_t i = 0; i < spans->count; i++) {
        const function_span *f = &spans->at[i];
        if (4 * (source_token_at(s, f->end) - source_token_at(s, f->start)) > 3 * s->count)
            return *f;
    }
    return (function_span){.end = s->file->length,
                           .last_token = read->token_count - 1,
                           .function = read->token_count ? read->tree : NULL};
}

file_profile *file_profile_new(syntax_reader *reader, const source *s, const model *m,
                               unit_scope scope, uint32_t least_tokens) {
    pool nodes = {0};
    bool reads = s->lang->grammar || scope == UNITS_WHOLE;
    syntax read = reads ? syntax_read(reader, s->file, &nodes, 0) : (syntax){0};
    function_list spans = reads ? units_in(s->file, &read, &nodes) : (function_list){0};
    add_braced_units(&spans, s);
    if (scope == UNITS_WHOLE) {
        function_span whole = whole_unit(&spans, s, &read);
        spans.count = least_tokens = 0;
        *list_push(&spans) = whole;
    }
    file_profile *made =
        g_malloc0(sizeof *made + spans.count * (sizeof(unit_place) + sizeof(profile)));
    *made = (file_profile){.unit_count = spans.count, .over_budget = read.over_budget};
    profile *profiles = (profile *)(made->units + spans.count);
    profiler pr = {s, m, .read = &read};
    for (size_t i = 0; i < spans.count; i++) {
        const function_span *span = &spans.at[i];
        stretch where = {0, source_token_at(s, span->start), source_token_at(s, span->end)};
        made->units[i] = (unit_place){where.first, where.end, span->name_start, span->name_end,
                                      stretch_length(where) >= least_tokens};
        if (made->units[i].has_profile)
            make_profile(&profiles[made->profile_count++], &pr, span, made->units[i]);
    }
    outline_clear(&pr.outline);
    g_free(pr.runs.at);
    g_free(spans.at);
    pool_clear(&nodes);
    return g_realloc(made, file_profile_size(made));
}
