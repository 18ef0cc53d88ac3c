#include "base/error.h"
#include "base/order.h"
#include "compare/search/hit.h"
#include "compare/search/rank.h"
#include "input/text_file.h"
#include "syntax/languages.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_TOP = 10, SHORTLIST = 600, MOST_TIES = 100, MOST_SENTENCE_BYTES = 64 << 20 };

struct akin_index {
    store store;
    model model;
    entry_reader *reader;
};

/* Leaves a transaction open, in which the derived tables are the model's. */
static void begin_reading(akin_index *index, const akin_options *options) {
    store *s = &index->store;
    while (store_do(s, "BEGIN", NULL), !derived_are_current(s, &index->model) && !s->status) {
        store_do(s, "COMMIT", NULL);
        store_begin_writing(s);
        derived_update(s, &index->model, INT64_MAX, options);
        store_do(s, "COMMIT", NULL);
    }
}

akin_status akin_index_open(akin_index **out, const char *path, const akin_options *options,
                            akin_error *err) {
    akin_index *index = g_new0(akin_index, 1);
    akin_status status = model_open(&index->model, options ? options->model : NULL, err);
    if (!status) {
        index->reader = entry_reader_new(&index->model);
        store_open(&index->store, path, false);
        begin_reading(index, options);
        status = store_status(&index->store, err);
    }
    if (status) g_clear_pointer(&index, akin_index_close);
    *out = index;
    return status;
}

void akin_index_close(akin_index *index) {
    if (!index) return;
    entry_reader_free(index->reader);
    store_close(&index->store, NULL);
    model_close(&index->model);
    g_free(index);
}

/* "Go" and "C" are too often something else, unless they follow "in". */
static const akin_language *language_meant(const char *word, bool follows_in) {
    bool is_clear = follows_in || strlen(word) > 2 || strchr(word, '#');
    const akin_language *named = is_clear ? language_named(word) : NULL;
    bool is_its_name = named && (!g_ascii_strcasecmp(word, named->name) ||
                                 !g_ascii_strcasecmp(word, named->title));
    return is_its_name && (named->parsed || (follows_in && !g_str_equal(named->name, "text")))
               ? named
               : NULL;
}

/* Code seldom names its own language, so that word chooses among entries and is not sought. */
static void read_sentence(criteria *c, entry_reader *reader, const char *typed) {
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    g_autofree char *text = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n,.?!:()", 0);
    bool any_left = false;
    for (char **word = words; *word; word++) {
        bool follows_in = word > words && !g_ascii_strcasecmp(word[-1], "in");
        const akin_language *meant = language_meant(*word, follows_in);
        if (meant) {
            c->preferred = meant;
            **word = '\0';
        }
        any_left |= **word != '\0';
    }
    g_autofree char *rest = g_strjoinv(" ", words);
    c->question = question_of_sentence(reader, any_left ? rest : text);
}

static int best_first(const void *left, const void *right) {
    const akin_hit *a = left, *b = right;
    return ORDER(b->score, a->score) ?: strcmp(a->name, b->name);
}

/* Names settle ties, so that the order of adding does not. */
static akin_hits *read_hits(store *s, const candidate_list *best, size_t top) {
    size_t count = MIN(top, best->count);
    while (count < best->count && count - top < MOST_TIES &&
           best->at[count].score == best->at[count - 1].score)
        count++;
    akin_hits *hits = g_new(akin_hits, 1);
    *hits = (akin_hits){g_new(akin_hit, count + 1), count};
    for (size_t i = 0; i < count; i++) hits->at[i] = hit_read(s, best->at[i].id, best->at[i].score);
    if (!s->status) qsort(hits->at, count, sizeof(akin_hit), best_first);
    while (hits->count > top) hit_clear(&hits->at[--hits->count]);
    return hits;
}

akin_status akin_index_search(akin_hits **out, akin_index *index, const akin_query *query,
                              G_GNUC_UNUSED const akin_options *options, akin_error *err) {
    *out = NULL;
    size_t top = query->top ? MIN(query->top, INT32_MAX) : USUAL_TOP;
    criteria c = {.flags = BRIEF_IS_LIVE | (query->described ? BRIEF_IS_DESCRIBED : 0),
                  .shortlist = query->exact ? SIZE_MAX : SHORTLIST + 4 * top};
    if (query->language && !(c.only = language_named(query->language)))
        return fail(err, AKIN_EINVAL, "unknown language \"%s\"; `akin languages` lists them",
                    query->language);
    if (query->text)
        read_sentence(&c, index->reader, query->text);
    else if (query->code && query->code->file_count)
        c.question = question_of_code(index->reader, query->code->files);
    bool asks = c.question.terms.count || c.question.probe.large_count > 0;
    candidate_list best = asks ? rank_entries(&index->store, &c) : (candidate_list){0};
    *out = read_hits(&index->store, &best, top);
    g_free(best.at);
    g_free(c.question.terms.at);
    if (index->store.status) g_clear_pointer(out, akin_hits_free);
    return store_status(&index->store, err);
}

akin_status akin_sentences_read(char ***out, const char *path, akin_error *err) {
    g_autofree char *text = NULL;
    akin_status status = read_text_file(&text, path, MOST_SENTENCE_BYTES, err);
    if (!status && !text[strspn(text, " \t\n")])
        status = fail(err, AKIN_EEMPTY, "%s holds no sentence", path);
    *out = status ? NULL : g_strsplit(text, "\n", 0);
    return status;
}

void akin_sentences_free(char **sentences) { g_strfreev(sentences); }
