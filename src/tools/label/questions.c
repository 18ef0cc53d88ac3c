/* Pairs are drawn and ordered by a hash of their names. So neither place nor side betrays a score,
 * a second run asks the same, and raters who stop early have graded the same pairs. */
#include "tools/label/questions.h"

#include "base/error.h"
#include "base/label.h"
#include "base/order.h"
#include "input/collection.h"
#include "input/labels.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_SAMPLE = 100, BANDS = 5, MOST_SCORED = 1000000, TRUST_EVERY = 5 };

typedef struct {
    const akin_submission *submission;
    const char *name; /* As a file of pairs spells it; NULL if none can. */
    uint64_t name_hash, code_hash;
} entrant;

typedef struct {
    akin_labelled_pair pair;
    uint64_t lot;
} ticket;

typedef LIST(ticket) ticket_list;

static entrant *entrants_of(const akin_collection *collection) {
    size_t count;
    const akin_submission *s = akin_collection_submissions(collection, &count);
    g_autoptr(GHashTable) places = index_names(collection);
    entrant *all = g_new0(entrant, count + 1);
    for (size_t i = 0; i < count; i++, s++) {
        const char *name = collection_relative(collection, s->name);
        if (place_in_index(places, name) != (int)i) name = s->name;
        all[i] = (entrant){s, g_utf8_validate(name, -1, NULL) ? name : NULL,
                           XXH3_64bits(name, strlen(name)), 0};
        for (size_t k = 0; k < s->file_count; k++)
            all[i].code_hash += XXH3_64bits(s->files[k].text, s->files[k].length);
    }
    return all;
}

static int by_lot(const void *left, const void *right) {
    const ticket *x = left, *y = right;
    return ORDER(x->lot, y->lot) ?: labelled_pair_order(&x->pair, &y->pair);
}

static void shuffle(ticket_list *list) { list_sort(list, by_lot); }

static void enter(ticket_list *list, const entrant *all, akin_labelled_pair pair,
                  const akin_labels *except) {
    if (except && bsearch(&pair, except->pairs, except->count, sizeof pair, labelled_pair_order))
        return;
    *list_push(list) = (ticket){pair, mix(all[pair.a].name_hash, all[pair.b].name_hash)};
}

/* Nearly all pairs of a collection differ, so each band of scores gets an equal share. */
static akin_status draw_sample(ticket_list *out, const akin_collection *collection,
                               const entrant *all, const akin_site_options *options,
                               const akin_options *scoring, akin_error *err) {
    akin_options best = scoring ? *scoring : (akin_options){0};
    best.question = AKIN_DOES_IT_DO_THE_SAME;
    best.select = AKIN_SELECT_TOP;
    best.top = MOST_SCORED;
    akin_result *result;
    akin_status status = akin_check(&result, collection, &best, err);
    if (status) return status;
    ticket_list bands[BANDS] = {0};
    akin_pair p;
    for (uint64_t cursor = 0; akin_result_next(&p, result, &cursor);)
        if (p.score < 1 && all[p.a].name && all[p.b].name)
            enter(&bands[(size_t)((double)p.score * BANDS)], all,
                  (akin_labelled_pair){p.a, p.b, false}, options->trust);
    akin_result_free(result);

    size_t wanted = options->sample ? options->sample : DEFAULT_SAMPLE;
    for (size_t band = 0; band < BANDS; band++) shuffle(&bands[band]);
    for (size_t i = 0; i < MIN(wanted, MOST_SCORED); i++)
        for (size_t band = BANDS; band--;)
            if (i < bands[band].count && out->count < wanted) *list_push(out) = bands[band].at[i];
    for (size_t band = 0; band < BANDS; band++) g_free(bands[band].at);
    /* The first draw favoured low lots most in the largest band. */
    for (size_t i = 0; i < out->count; i++) out->at[i].lot = mix(out->at[i].lot, 0);
    return AKIN_OK;
}

static akin_status ask(question_list *out, akin_grades *grades, const entrant *all, ticket t,
                       bool is_known, akin_error *err) {
    const entrant *a = &all[t.lot & 1 ? t.pair.a : t.pair.b];
    const entrant *b = &all[t.lot & 1 ? t.pair.b : t.pair.a];
    if (!a->name || !b->name)
        return fail(err, AKIN_EINVAL, "a pair to grade is in a folder whose name is not UTF-8");
    char code[17];
    g_snprintf(code, sizeof code, "%016" PRIx64, a->code_hash + b->code_hash);
    graded_pair *pair = grades_pair(grades, a->name, b->name, code);
    if (!pair)
        return fail(err, AKIN_EINVAL,
                    "%s has grades for other code than %.100s and %.100s now hold; restore that "
                    "code, or start another file of grades",
                    grades->file.path, a->name, b->name);
    known_answer known = !is_known ? NOT_KNOWN : t.pair.label ? KNOWN_SIMILAR : KNOWN_DIFFERENT;
    *list_push(out) = (question){{a->submission, b->submission}, pair, known};
    return AKIN_OK;
}

static ticket_list tickets_of(const akin_labels *pairs, const entrant *all,
                              const akin_labels *except) {
    ticket_list list = {0};
    for (size_t i = 0; pairs && i < pairs->count; i++) enter(&list, all, pairs->pairs[i], except);
    return list;
}

akin_status choose_questions(question_list *out, akin_grades *grades,
                             const akin_collection *collection, const akin_site_options *options,
                             const akin_options *scoring, akin_error *err) {
    *out = (question_list){0};
    g_autofree entrant *all = entrants_of(collection);
    ticket_list open = tickets_of(options->pairs, all, options->trust);
    ticket_list known = tickets_of(options->trust, all, NULL);
    akin_status status =
        options->pairs ? AKIN_OK : draw_sample(&open, collection, all, options, scoring, err);
    if (!status && !open.count)
        status = fail(err, AKIN_EEMPTY,
                      "there is no pair to grade, but for trust questions and equal programs");
    shuffle(&open);
    shuffle(&known);
    for (size_t i = 0, k = 0; !status && i < open.count; i++) {
        status = ask(out, grades, all, open.at[i], false, err);
        if (!status && (out->count + 1) % TRUST_EVERY == 0 && k < known.count)
            status = ask(out, grades, all, known.at[k++], true, err);
    }
    g_free(open.at);
    g_free(known.at);
    return status;
}
