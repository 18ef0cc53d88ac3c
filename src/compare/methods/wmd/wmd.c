/* Word Mover's Distance on OneSpace's vectors: the least mean distance over which one program's
 * words can be moved onto the other's. A program is paired with its nearest few in each language.
 * Candidates are tried in the order of a lower bound, until that passes the worst that is kept. */
#include "base/error.h"
#include "base/order.h"
#include "base/parallel.h"
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "learn/transport.h"
#include "represent/cohort/mapping.h"

enum {
    FLAGGED_PERCENT = 7,
    LEAST_KEPT = 10,
    MOST_PROGRAMS = 10000,
    MOST_TOKENS = 1000000,
    MOST_WORDS = 2000, /* Distinct ones, of a program. */
};

typedef struct {
    uint32_t *words; /* Places in the lexicon, ascending. */
    uint32_t *counts;
    size_t distinct, total;
    uint8_t language;
} word_bag;

typedef struct {
    network_model model;
    word_bag *bags; /* For each set. */
    size_t count;
    size_t in_language[UINT8_MAX + 1];
    matrix lexicon;        /* The vectors of the words that occur. */
    set_pair_list flagged; /* Filled in while it scores. */
} mover;

static void close_mover(void *context) {
    mover *m = context;
    for (size_t i = 0; i < m->count; i++) {
        g_free(m->bags[i].words);
        g_free(m->bags[i].counts);
    }
    g_free(m->bags);
    g_free(m->flagged.at);
    matrix_clear(&m->lexicon);
    network_close(m);
}

static akin_status open_mover(void **context, const akin_options *options, akin_error *err) {
    mover *m = *context = g_new0(mover, 1);
    m->model.method = &onespace_method;
    akin_status status =
        read_vectors(&m->model.vectors, &m->model.is_separate, options->model, err);
    if (!status && m->model.is_separate)
        status =
            fail(err, AKIN_EINVAL, "%s has a space for each language, and wmd needs one for all",
                 options->model);
    return network_finish_opening(context, status, err);
}

/* Numbers the rows that are new in `places`, from 1, and appends them to `used`. */
static word_bag bag_of(const reading *r, uint32_t *places, row_list *used) {
    word_bag bag = {g_new(uint32_t, r->length), g_new0(uint32_t, r->length),
                    .language = language_number(r->language)};
    for (const uint32_t *row = r->rows; row < r->rows + r->length; row++) {
        if (*row == NO_WORD) continue;
        if (!places[*row]) {
            *list_push(used) = *row;
            places[*row] = used->count;
        }
        bag.words[bag.total++] = places[*row] - 1;
    }
    qsort(bag.words, bag.total, sizeof *bag.words, by_value);
    for (size_t i = 0; i < bag.total; i++) {
        if (!i || bag.words[i] != bag.words[bag.distinct - 1])
            bag.words[bag.distinct++] = bag.words[i];
        bag.counts[bag.distinct - 1]++;
    }
    return bag;
}

/* Of two languages, that with fewer programs asks. */
static bool asks(const mover *m, const akin_options *options, size_t own, size_t other) {
    const size_t *counts = m->in_language;
    if (!counts[other]) return false;
    if (own == other) return !options->cross_language;
    return counts[own] != counts[other] ? counts[own] < counts[other] : own < other;
}

static bool can_flag(const mover *m, const akin_options *options) {
    for (const word_bag *bag = m->bags; bag < m->bags + m->count; bag++)
        for (size_t l = 0; l <= UINT8_MAX; l++)
            if (asks(m, options, bag->language, l) &&
                (m->in_language[l] - (l == bag->language)) * FLAGGED_PERCENT >= 100)
                return true;
    return false;
}

static akin_status prepare(void *context, const cohort *c, const akin_options *options,
                           akin_error *err) {
    mover *m = context;
    akin_status status = limit_programs(c, MOST_PROGRAMS, err);
    g_autofree uint32_t *places = g_new0(uint32_t, m->model.vectors.rows.rows);
    row_list used = {0};
    m->bags = g_new0(word_bag, c->set_count);
    for (; m->count < c->set_count && !status; m->count++) {
        word_bag bag = m->bags[m->count] = bag_of(reading_of_set(c, m->count), places, &used);
        m->in_language[bag.language]++;
        if (bag.distinct > MOST_WORDS || bag.total > MOST_TOKENS)
            status = fail(err, AKIN_EINVAL,
                          "%s is too large for wmd, which takes %d different words and %d in all",
                          cohort_program(c, m->count)->submission->name, MOST_WORDS, MOST_TOKENS);
    }
    m->lexicon = matrix_gather(m->model.vectors.rows, used.at, used.count);
    make_rows_unit(m->lexicon);
    g_free(used.at);
    if (status || options->select != AKIN_SELECT_FLAGGED || options->has_threshold ||
        can_flag(m, options))
        return status;
    return fail(err, AKIN_EINVAL,
                "wmd flags the nearest %d%% of a language's programs, and these are too few for "
                "that: add --top or --threshold",
                FLAGGED_PERCENT);
}

/* One thread's. */
typedef struct {
    const word_bag *query;
    LIST(int32_t) distances; /* From each of the lexicon's words to each of the query's. */
    LIST(int32_t) costs;
    int64_t supplies[MOST_WORDS], demands[MOST_WORDS];
    uint32_t sources[MOST_WORDS], sinks[MOST_WORDS];
} desk;

static void *new_desk(G_GNUC_UNUSED void *context) { return g_new0(desk, 1); }

static void free_desk(void *scratch) {
    desk *d = scratch;
    g_free(d->distances.at);
    g_free(d->costs.at);
    g_free(d);
}

static void take_query(desk *d, const mover *m, const word_bag *query) {
    d->query = query;
    g_auto(matrix) own = matrix_gather(m->lexicon, query->words, query->distinct);
    g_auto(matrix) cosines = matrix_new(m->lexicon.rows, query->distinct);
    multiply(cosines, 1, m->lexicon, own, true);
    size_t size = cosines.rows * query->distinct;
    list_reserve(&d->distances, size);
    for (size_t i = 0; i < size; i++)
        d->distances.at[i] = (int32_t)(sqrtf(CLAMP((1 - cosines.at[i]) / 2, 0, 1)) * DEAREST);
}

/* Mass that both have of a word stays where it is: distances obey the triangle inequality. */
static transport pose(desk *d, const word_bag *from) {
    const word_bag *to = d->query;
    transport t = {.supplies = d->supplies, .demands = d->demands};
    for (size_t i = 0, k = 0; i < from->distinct || k < to->distinct;) {
        uint32_t a = i < from->distinct ? from->words[i] : UINT32_MAX;
        uint32_t b = k < to->distinct ? to->words[k] : UINT32_MAX;
        int64_t surplus = a <= b ? (int64_t)(from->counts[i++] * to->total) : 0;
        surplus -= b <= a ? (int64_t)(to->counts[k++] * from->total) : 0;
        if (surplus > 0) {
            d->sources[t.sources] = a;
            d->supplies[t.sources++] = surplus;
        } else if (surplus < 0) {
            d->sinks[t.sinks] = k - 1;
            d->demands[t.sinks++] = -surplus;
        }
    }
    size_t width = whole_lanes(t.sinks);
    list_reserve(&d->costs, t.sources * width);
    for (size_t i = 0; i < t.sources; i++) {
        const int32_t *row = d->distances.at + d->sources[i] * to->distinct;
        int32_t *costs = d->costs.at + i * width;
        EACH_LANE(k) costs[width - LANES + k] = DEAREST;
        for (size_t k = 0; k < t.sinks; k++) costs[k] = row[d->sinks[k]];
    }
    t.costs = d->costs.at;
    return t;
}

/* What the cost would be if all mass went as far as it can. */
static double dearest(const desk *d, const word_bag *other) {
    return (double)DEAREST * (double)d->query->total * (double)other->total;
}

/* At least the score. */
static float best_case(desk *d, const word_bag *other) {
    transport t = pose(d, other);
    return (float)(1 - (double)transport_bound(&t) / dearest(d, other));
}

static float score_of(desk *d, const word_bag *other) {
    transport t = pose(d, other);
    return (float)(1 - (double)transport_cost(&t) / dearest(d, other));
}

/* Leaves the `kept` best of the query's partners, which are the pairs' `b`, in that order. */
static void keep_nearest(set_pair_list *pairs, size_t kept, desk *d, const mover *m) {
    for (set_pair *p = pairs->at; p < pairs->at + pairs->count; p++)
        p->score = best_case(d, &m->bags[p->b]);
    list_sort(pairs, set_pair_best_first);
    size_t found = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        set_pair p = pairs->at[i];
        float least = found == kept ? pairs->at[kept - 1].score : 0;
        if (p.score < least) break;
        p.score = score_of(d, &m->bags[p.b]);
        if (found == kept && set_pair_best_first(&p, &pairs->at[kept - 1]) > 0) continue;
        size_t place = found < kept ? found++ : kept - 1;
        for (; place && set_pair_best_first(&p, &pairs->at[place - 1]) < 0; place--)
            pairs->at[place] = pairs->at[place - 1];
        pairs->at[place] = p;
    }
    pairs->count = found;
}

typedef struct {
    const mover *mover;
    const akin_options *options;
    set_pair_list *scored, *flagged; /* For each set. Those that are wanted are there already. */
} scoring;

static void score_query(void *context, void *scratch, size_t a) {
    const scoring *job = context;
    const mover *m = job->mover;
    set_pair_list *scored = &job->scored[a], batch = {0};
    bool is_needed = scored->count;
    for (size_t l = 0; l <= UINT8_MAX; l++)
        is_needed |= asks(m, job->options, m->bags[a].language, l);
    if (is_needed) take_query(scratch, m, &m->bags[a]);
    for (size_t i = 0; i < scored->count; i++)
        scored->at[i].score = score_of(scratch, &m->bags[scored->at[i].b]);
    for (size_t l = 0; l <= UINT8_MAX; l++) {
        if (!asks(m, job->options, m->bags[a].language, l)) continue;
        batch.count = 0;
        for (uint32_t b = 0; b < m->count; b++)
            if (b != a && m->bags[b].language == l) *list_push(&batch) = (set_pair){a, b, 0};
        size_t flagged = batch.count * FLAGGED_PERCENT / 100;
        if (batch.count) keep_nearest(&batch, MAX(flagged, LEAST_KEPT), scratch, m);
        for (size_t i = 0; i < batch.count; i++) *list_push(scored) = batch.at[i];
        for (size_t i = 0; i < flagged && batch.at[i].score > 0; i++)
            *list_push(&job->flagged[a]) = batch.at[i];
    }
    g_free(batch.at);
}

static set_pair_list score(const void *context, cohort *c, const set_pair_list *wanted,
                           const akin_options *options) {
    mover *m = (mover *)context;
    scoring job = {m, options, set_pairs_split(wanted, c->set_count),
                   g_new0(set_pair_list, c->set_count)};
    parallel_run(&(parallel_loop){"scoring", m->count, &job, score_query, new_desk, free_desk},
                 options);
    set_pair_list pairs = set_pairs_join(job.scored, m->count);
    m->flagged = set_pairs_join(job.flagged, m->count);
    set_pairs_tidy(&pairs);
    set_pairs_tidy(&m->flagged);
    return pairs;
}

static bool flags(const void *context, G_GNUC_UNUSED const cohort *c, set_pair pair) {
    const set_pair_list *flagged = &((const mover *)context)->flagged;
    set_pair key = {MIN(pair.a, pair.b), MAX(pair.a, pair.b), 0};
    return flagged->count && bsearch(&key, flagged->at, flagged->count, sizeof key, set_pair_order);
}

static const mapping words_only = {NULL, network_place_word};

const method wmd_method = {
    .about = {"wmd", "Word Mover's Distance on OneSpace's vectors: each program's nearest 7%.",
              .question = AKIN_DOES_IT_DO_THE_SAME, .is_published = true,
              .learning = AKIN_LEARNS_FROM_WORDS},
    .rules = NETWORK_RULES,
    .open = open_mover,
    .close = close_mover,
    .prepare = prepare,
    .score = score,
    .flags = flags,
    .explain = network_explain,
    .mapping = &words_only,
};
