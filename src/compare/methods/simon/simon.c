/* SIMON (Zilberstein and Yahav, 2016); docs/published.md describes it. */
#include "base/error.h"
#include "base/order.h"
#include "base/parallel.h"
#include "compare/meaning/pairing.h"
#include "compare/methods/methods.h"
#include "compare/methods/simon/oracle.h"
#include "compare/methods/simon/repair.h"

#include <string.h>

/* In a larger collection, only each snippet's nearest by content are scored. */
enum { SCORED_WHOLE = 200, NEIGHBOURS = 30 };

typedef struct {
    configuration use;
    bool reads_code; /* In place of descriptions. */
    wordnet net;
    lexicon words;
    oracle *oracle; /* May be NULL. */
    adw *titles;
    const cohort *cohort;
    snippet *snippets; /* For each set. */
    size_t count;
} simon;

/* What is known of one submission. */
typedef struct {
    type_signature types;
    size_t count;
    description descriptions[MOST_DESCRIPTIONS];
} finding;

static void close_simon(void *context) {
    simon *s = context;
    for (snippet *own = s->snippets; own && own < s->snippets + s->count; own++) {
        for (size_t i = 0; i < own->count; i++) wording_clear(&own->wordings[i]);
        g_free(own->wordings);
    }
    g_free(s->snippets);
    oracle_close(s->oracle);
    adw_free(s->titles);
    lexicon_close(&s->words);
    wordnet_close(&s->net);
    g_free(s);
}

static akin_status open_simon(void **context, const akin_options *options, akin_error *err) {
    simon *s = g_new0(simon, 1);
    s->reads_code = has_variant(options, "code");
    s->use = (configuration){
        .no_types = has_variant(options, "no-types"),
        .no_expansion = has_variant(options, "no-expansion"),
        .no_adw = has_variant(options, "no-adw"),
        .no_titles = has_variant(options, "content") || s->reads_code,
        .no_content = has_variant(options, "titles"),
        .of_titles = has_variant(options, "overlap") ? BY_OVERLAP : BY_COSINE,
        .of_content = has_variant(options, "tfidf") ? BY_TFIDF : BY_LSA,
    };
    akin_status status = lexicon_open(&s->words, options->model, err);
    if (!status && options->oracle) status = oracle_open(&s->oracle, options->oracle, options, err);
    if (!status) status = wordnet_open(&s->net, options, err);
    if (status) close_simon(g_steal_pointer(&s));
    *context = s;
    return status;
}

/* A text in another language than English would only look unlike all others. */
static bool is_readable(const simon *s, const char *text) {
    char word[WORD_ROOM];
    const char *end = text ? text + strlen(text) : NULL;
    size_t known = 0, all = 0;
    for (word_span at = {text, text}; text && next_content_word(word, &at, end); all++)
        known += base_form(&s->net, word) || lexicon_find(&s->words, word);
    return 2 * known > all;
}

static void *represent(const void *context, const program *p, G_GNUC_UNUSED const node *form) {
    const simon *s = context;
    if (!p->code_tokens) return NULL;
    const akin_file *file = &p->submission->files[p->file_order[0]];
    const char *own = s->reads_code ? file->text : p->submission->description;
    finding found = {.count = s->reads_code || is_readable(s, own), .descriptions = {{own, NULL}}};
    if (!found.count && !s->oracle) return NULL;

    syntax_reader *reader = syntax_reader_new();
    pool nodes = {0};
    g_autofree char *repaired = NULL;
    syntax parsed = read_snippet(&repaired, reader, &nodes, file->language, file->text);
    found.types = signature_of(file->language, &parsed);
    if (!found.count) {
        g_auto(skeleton) shape = skeleton_of(file->language, &parsed);
        size_t matches = oracle_describe(found.descriptions, s->oracle, file, &shape);
        for (size_t i = 0; i < matches; i++)
            if (is_readable(s, found.descriptions[i].text))
                found.descriptions[found.count++] = found.descriptions[i];
    }
    pool_clear(&nodes);
    syntax_reader_free(reader);
    return found.count ? g_memdup2(&found, sizeof found) : NULL;
}

static int by_text(const void *a, const void *b) {
    const description *x = a, *y = b;
    return strcmp(x->text, y->text) ?: g_strcmp0(x->origin, y->origin);
}

/* The same code may come with several descriptions. */
static snippet snippet_of_set(simon *s, const cohort *c, const program_set *set) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(description));
    snippet made = {0};
    for (size_t m = 0; m < set->member_count; m++) {
        const finding *found = c->representations[set->members[m]];
        g_array_append_vals(all, found->descriptions, found->count);
        made.types = found->types;
    }
    g_array_sort(all, by_text);
    made.wordings = g_new(wording, MIN(all->len, MOST_DESCRIPTIONS));
    for (size_t i = 0; i < all->len && made.count < MOST_DESCRIPTIONS; i++) {
        const description *d = &g_array_index(all, description, i);
        if (i && strcmp(d[-1].text, d->text) == 0) continue;
        made.wordings[made.count++] = wording_of(*d, &s->use, &s->net, &s->words, s->titles);
    }
    return made;
}

static akin_status prepare(void *context, const cohort *c, const akin_options *options,
                           akin_error *err) {
    simon *s = context;
    akin_status status = s->oracle ? oracle_status(s->oracle, err) : AKIN_OK;
    if (status) return status;
    if (!c->set_count || (c->set_count == 1 && c->sets->member_count == 1))
        return fail(
            err, AKIN_EEMPTY,
            "nothing to compare: simon needs two snippets with descriptions in English; give rows "
            "with a \"title\" or \"text\", or an --index that holds their code");
    s->cohort = c;
    s->titles = adw_new(&s->net);
    s->snippets = g_new(snippet, c->set_count);
    for (; s->count < c->set_count; s->count++)
        s->snippets[s->count] = snippet_of_set(s, c, &c->sets[s->count]);
    adw_walk(s->titles, options);
    return AKIN_OK;
}

static set_pair_list pairs_to_score(const simon *s, const set_pair_list *wanted,
                                    const akin_options *options) {
    if (options->select == AKIN_SELECT_PAIRS)
        return (set_pair_list){g_memdup2(wanted->at, wanted->count * sizeof(set_pair)),
                               wanted->count, wanted->count};
    if (s->count <= SCORED_WHOLE) return set_pairs_all(s->count);
    g_autofree point *points = g_new(point, s->count);
    for (size_t i = 0; i < s->count; i++) {
        float vector[VECTOR_WIDTH] = {0};
        for (size_t r = 0; r < s->snippets[i].count; r++)
            for (size_t k = 0; k < LSA_WIDTH; k++)
                vector[k] += s->snippets[i].wordings[r].all_words->place[k];
        points[i] = point_from(vector);
    }
    return pair_with_nearest((point_source){s->count, points, read_from_array, NULL}, NEIGHBOURS,
                             options);
}

typedef struct {
    const simon *simon;
    set_pair_list pairs;
} scoring;

static void *begin_scoring(void *context) {
    return adw_scratch_new(((const scoring *)context)->simon->titles);
}

static void end_scoring(void *scratch) { adw_scratch_free(scratch); }

static void score_one(void *context, void *scratch, size_t index) {
    const scoring *job = context;
    const simon *s = job->simon;
    set_pair *pair = &job->pairs.at[index];
    comparison c;
    compare_snippets(&c, &s->use, scratch, &s->snippets[pair->a], &s->snippets[pair->b]);
    pair->score = MIN(c.score, 0.999F); /* 1 is for the same text. */
}

static set_pair_list score(const void *context, G_GNUC_UNUSED cohort *c,
                           const set_pair_list *wanted, const akin_options *options) {
    scoring job = {context, pairs_to_score(context, wanted, options)};
    parallel_run(
        &(parallel_loop){"scoring", job.pairs.count, &job, score_one, begin_scoring, end_scoring},
        options);
    return job.pairs;
}

static akin_evidence *explain(const void *context, const program *a, const program *b) {
    const simon *s = context;
    const cohort *all = s->cohort;
    uint32_t x = all->set_of[a - all->programs], y = all->set_of[b - all->programs];
    if (x == NO_SET || y == NO_SET) return NULL;
    g_autoptr(GString) grounds = g_string_new(x == y ? "The two have the same code." : NULL);
    if (x != y) {
        const snippet *const sides[] = {&s->snippets[x], &s->snippets[y]};
        adw_scratch *scratch = adw_scratch_new(s->titles);
        comparison c;
        compare_snippets(&c, &s->use, scratch, sides[0], sides[1]);
        adw_scratch_free(scratch);
        write_grounds(grounds, &c, &s->use, s->titles, sides);
    }
    akin_evidence *e = g_malloc(sizeof *e + grounds->len + 1);
    *e = (akin_evidence){.a_tokens = a->own_tokens, .b_tokens = b->own_tokens};
    e->grounds = memcpy(e + 1, grounds->str, grounds->len + 1);
    return e;
}

const method simon_method = {
    .about = {"simon", "Does it do the same? By the snippets' descriptions and types (SIMON).",
              AKIN_DOES_IT_DO_THE_SAME,
              (const char *const[]){"both|titles|content|code", "cosine|overlap|no-adw",
                                    "lsa|tfidf", "no-expansion", "no-types", NULL},
              .is_published = true, .asks_oracle = true, .learning = AKIN_LEARNS_FROM_DESCRIPTIONS},
    .threshold = 0.52,
    .rules = {represent, .least_tokens = 1, .across_families = true, .equals = EQUAL_IN_TEXT,
              .drops_tokens = true, .unrepresented = AKIN_UNDESCRIBED},
    .open = open_simon,
    .close = close_simon,
    .explains_empty_cohort = true,
    .prepare = prepare,
    .score = score,
    .explain = explain,
};
