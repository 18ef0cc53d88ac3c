#include "compare/search/entries.h"

#include "compare/functions/alone.h"
#include "compare/functions/units.h"
#include "compare/meaning/embed.h"
#include "compare/meaning/features.h"
#include "compare/search/doc.h"

#include <stdlib.h>
#include <string.h>

/* How much a description's vector counts beside the code's. */
#define DESCRIPTION_SHARE 0.7F

/* How many times a word counts, beside those of the code. */
#define TIMES_IN_TITLE 2
#define TIMES_IN_NAME 2

struct entry_reader {
    const model *model;
    syntax_reader *syntax;
    term_counter *terms;
    pool nodes;
};

uint32_t language_label(const akin_language *about) {
    return label_of(about->name, strlen(about->name));
}

entry_reader *entry_reader_new(const model *m) {
    entry_reader *r = g_new(entry_reader, 1);
    *r = (entry_reader){m, syntax_reader_new_abridging(), term_counter_new(), {0}};
    return r;
}

void entry_reader_free(entry_reader *r) {
    if (!r) return;
    syntax_reader_free(r->syntax);
    term_counter_free(r->terms);
    pool_clear(&r->nodes);
    g_free(r);
}

static void embed_prose(float out[VECTOR_WIDTH], const model *m, const char *text) {
    sightings found = {0};
    sight_description(&found, text, strlen(text));
    g_autofree bag *b = bag_from(&found);
    embed(out, m, b);
}

static void embed_code(float out[VECTOR_WIDTH], const model *m, const akin_file *file,
                       const syntax *read, const function_span *span) {
    g_autofree bag *b = read->token_count ? bag_of_function(file, read, span) : g_new0(bag, 1);
    embed(out, m, b);
}

static size_t form_of_span(token_form *out, const syntax *read, const function_span *span) {
    if (!read->token_count) return form_of(out, NULL, 0);
    return form_of(out, read->tokens + span->first_token, span->last_token + 1 - span->first_token);
}

/* All of a file. If it has one function, that gives it a name and a doc comment. */
static function_span whole_span(const akin_file *file, const syntax *read) {
    function_list functions = functions_in(file, read, FUNCTIONS_OUTERMOST);
    function_span span = functions.count == 1 ? functions.at[0] : (function_span){0};
    g_free(functions.at);
    span.start = span.first_token = 0;
    span.end = file->length;
    span.last_token = read->token_count - 1;
    span.function = read->tree;
    return span;
}

static void count_words(entry_reader *r, const char *text, uint8_t times) {
    if (text) terms_count(r->terms, text, strlen(text), times);
}

static index_entry entry_of(entry_reader *r, const akin_file *file, const syntax *read,
                            const function_span *span, snippet_facts facts) {
    index_entry e = {.brief = {.language = language_label(file->language), .flags = BRIEF_IS_LIVE},
                     .start = span->start,
                     .end = span->end,
                     .doc_start = span->doc_start,
                     .doc_end = span->doc_end};
    g_autofree char *title = NULL, *text = NULL;
    if (!facts.title && !facts.text) {
        read_doc(&title, &text, file->text + e.doc_start, e.doc_end - e.doc_start);
        facts.title = title;
        facts.text = text;
    }
    float vector[VECTOR_WIDTH], prose[VECTOR_WIDTH];
    embed_code(vector, r->model, file, read, span);
    g_autofree char *description = snippet_description(&facts);
    if (*description) {
        e.brief.flags |= BRIEF_IS_DESCRIBED;
        embed_prose(prose, r->model, description);
        float share = DESCRIPTION_SHARE;
        for (size_t i = 0; i < VECTOR_WIDTH; i++) vector[i] += share * prose[i];
    }
    spread(vector);
    take_signs(e.brief.signs, vector);
    take_nibbles(e.nibbles, vector);
    form_of_span(&e.brief.form, read, span);

    terms_count(r->terms, file->text + e.start, e.end - e.start, 1);
    terms_count(r->terms, file->text + span->name_start, span->name_end - span->name_start,
                TIMES_IN_NAME);
    count_words(r, facts.title, TIMES_IN_TITLE);
    count_words(r, facts.tags, 1);
    bool is_counted = text && e.doc_start >= e.start;
    if (!is_counted) count_words(r, facts.text, 1);
    e.terms = terms_take(r->terms);
    return e;
}

static syntax read_file(entry_reader *r, const akin_file *file) {
    pool_clear(&r->nodes);
    return syntax_read(r->syntax, file, &r->nodes, 0);
}

index_entries entries_of(entry_reader *r, const akin_file *file, const snippet_facts *facts) {
    syntax read = read_file(r, file);
    function_list units = facts->is_snippet ? (function_list){0} : units_in(file, &read, &r->nodes);
    if (!units.count) *list_push(&units) = whole_span(file, &read);
    index_entries found = {g_new(index_entry, units.count), units.count, units.count};
    for (size_t i = 0; i < units.count; i++)
        found.at[i] = entry_of(r, file, &read, &units.at[i], *facts);
    g_free(units.at);
    return found;
}

question question_of_code(entry_reader *r, const akin_file *file) {
    syntax read = read_file(r, file);
    function_span span = whole_span(file, &read);
    float vector[VECTOR_WIDTH];
    embed_code(vector, r->model, file, &read, &span);
    spread(vector);
    question q = {0};
    probe_init(&q.probe, vector);
    q.tokens = form_of_span(&q.form, &read, &span);
    return q;
}

question question_of_sentence(entry_reader *r, const char *text) {
    float vector[VECTOR_WIDTH];
    embed_prose(vector, r->model, text);
    float share = 0.25F;
    for (size_t i = ROW_WIDTH; i < VECTOR_WIDTH; i++) vector[i] *= share;
    spread(vector);
    question q = {0};
    probe_init(&q.probe, vector);
    count_words(r, text, 1);
    q.terms = terms_take(r->terms);
    return q;
}
