#include "reasons/background.h"

#include "base/holders.h"
#include "base/order.h"
#include "base/parallel.h"
#include "base/words.h"
#include "evidence/tiles.h"
#include "reasons/typos.h"

#include <stdlib.h>

enum { SHARD_BITS = 3, SHARDS = 1 << SHARD_BITS, SAMPLED_PAIRS = 100 };

struct background {
    holder_count shards[SHARDS]; /* The keys are dealt out, so that threads count them apart. */
    uint32_t people;
    usual_share (*shares)[2]; /* By family; without common code, and with it. */
};

static uint32_t shard_of(uint32_t key) { return key >> (32 - SHARD_BITS); }

static void visit_words(quirk whole, void (*visit)(void *, const quirk *), void *context) {
    uint64_t all = 0;
    for (word_span w = {.end = whole.start}; next_word(&w, whole.end);) {
        uint64_t hash = word_hash(w);
        all = mix(all, hash);
        if (w.end - w.start >= SHORTEST_TYPO)
            visit(context, &(quirk){AKIN_REASON_TYPO, (uint32_t)hash | 1, whole.token, hash,
                                    w.start, w.end});
    }
    /* Texts and comments are equal if their words are; a name or a number must be so in full. So
     * must one that has lost words to --anonymise, whose label is still that of all of it. */
    bool by_words = (whole.kind == AKIN_REASON_COMMENT || whole.kind == AKIN_REASON_TEXT) &&
                    !g_strstr_len(whole.start, whole.end - whole.start, "__");
    whole.words = all;
    whole.key = (uint32_t)mix(by_words ? all : whole.key, whole.kind) | 1;
    if (all) visit(context, &whole);
}

void each_quirk(const program *p, void (*visit)(void *context, const quirk *q), void *context) {
    static const akin_reason_kind kinds[TOKEN_IMPORT + 1] = {
        [TOKEN_NAME] = AKIN_REASON_NAME,
        [TOKEN_NUMBER] = AKIN_REASON_CONSTANT,
        [TOKEN_STRING] = AKIN_REASON_TEXT,
        [TOKEN_COMMENT] = AKIN_REASON_COMMENT,
    };
    for (size_t f = 0; f < p->submission->file_count; f++) {
        const char *text = p->submission->files[f].text;
        for (uint32_t i = p->file_tokens[f]; i < p->file_tokens[f + 1]; i++) {
            const program_token *t = &p->tokens.at[i];
            /* What follows a dot or comes before one is often the library's. */
            bool is_dotted = t->kind == TOKEN_NAME &&
                             (text[t->end] == '.' || (t->start && text[t->start - 1] == '.'));
            if (kinds[t->kind] && !t->in_base && !t->last_use && !is_dotted)
                visit_words((quirk){kinds[t->kind], t->label, i, 0, text + t->start, text + t->end},
                            visit, context);
        }
    }
}

typedef LIST(uint32_t) key_list;

typedef struct {
    background *class;
    const cohort *cohort;
    uint32_t *order;          /* The compared submissions; one person's are adjacent. */
    key_list (*keys)[SHARDS]; /* For each of those. */
    size_t count;
} counting;

static void add_key(key_list *shards, uint32_t key) { *list_push(&shards[shard_of(key)]) = key; }

static void add_quirk(void *shards, const quirk *q) { add_key(shards, q->key); }

static void gather_keys(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const counting *job = context;
    const program *p = &job->cohort->programs[job->order[index]];
    for (reading_kind kind = 0; kind < READING_COUNT; kind++) {
        reading r = reading_of(p, kind);
        for (size_t i = 0; i < r.window_count; i++) add_key(job->keys[index], r.windows[i]);
        reading_clear(&r);
    }
    each_quirk(p, add_quirk, job->keys[index]);
}

static void count_shard(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const counting *job = context;
    for (size_t i = 0; i < job->count; i++) {
        key_list keys = job->keys[i][index];
        holders_add(&job->class->shards[index], job->cohort->person_of[job->order[i]], keys.at,
                    keys.count);
        g_free(keys.at);
    }
}

static int by_person(const void *a, const void *b, void *person_of) {
    uint32_t x = ((uint32_t *)person_of)[*(const uint32_t *)a];
    uint32_t y = ((uint32_t *)person_of)[*(const uint32_t *)b];
    return (x > y) - (x < y);
}

static void count_holders(background *class, const cohort *c, const akin_options *options) {
    counting job = {class, c, g_new(uint32_t, c->count), g_malloc0_n(c->count, sizeof *job.keys),
                    0};
    for (uint32_t i = 0; i < c->count; i++)
        if (c->set_of[i] != NO_SET) job.order[job.count++] = i;
    g_qsort_with_data(job.order, (int)job.count, sizeof *job.order, by_person, c->person_of);
    for (size_t i = 0; i < job.count; i++)
        class->people += !i || by_person(&job.order[i - 1], &job.order[i], c->person_of);
    parallel_run(&(parallel_loop){NULL, job.count, &job, .each = gather_keys}, options);
    parallel_run(&(parallel_loop){NULL, SHARDS, &job, .each = count_shard}, options);
    g_free(job.order);
    g_free(job.keys);
}

typedef struct {
    const cohort *cohort;
    const common_code *common;
    bool (*flagged)(const void *context, uint32_t a, uint32_t b);
    const void *context;
} sampling;

/* The sets are in a random order, so neighbours in it are a fair sample. */
static usual_share sample_shares(const sampling *s, uint8_t family) {
    const cohort *c = s->cohort;
    uint32_t sets[SAMPLED_PAIRS + 1];
    uint32_t shares[SAMPLED_PAIRS], set_count = 0, count = 0;
    for (uint32_t i = 0; i < c->set_count && set_count < G_N_ELEMENTS(sets); i++)
        if (cohort_program(c, i)->families[0] == family && !cohort_is_short(c, i))
            sets[set_count++] = i;
    for (unsigned apart = 1; apart < set_count; apart++) {
        for (unsigned i = 0; i + apart < set_count && count < SAMPLED_PAIRS; i++) {
            uint32_t a = sets[i], b = sets[i + apart];
            if (!cohort_may_pair_sets(c, a, b) || s->flagged(s->context, a, b)) continue;
            akin_evidence *e = evidence_find(cohort_program(c, a), cohort_program(c, b), s->common);
            shares[count++] = matched_percent(e);
            akin_evidence_free(e);
        }
    }
    qsort(shares, count, sizeof *shares, by_value);
    return count ? (usual_share){count, shares[count / 2], shares[count * 9 / 10]}
                 : (usual_share){0};
}

background *background_new(const cohort *c, const common_code *common,
                           bool (*flagged)(const void *context, uint32_t a, uint32_t b),
                           const void *context, const akin_options *options) {
    background *class = g_new0(background, 1);
    count_holders(class, c, options);
    class->shares = g_malloc_n(language_source_count, sizeof *class->shares);
    for (size_t family = 0; family < language_source_count; family++)
        for (int with = 0; with < 2; with++)
            class->shares[family][with] =
                sample_shares(&(sampling){c, with ? NULL : common, flagged, context}, family);
    return class;
}

void background_free(background *class) {
    if (!class) return;
    for (size_t i = 0; i < SHARDS; i++) holders_clear(&class->shards[i]);
    g_free(class->shares);
    g_free(class);
}

uint32_t background_people(const background *class) { return class->people; }

uint32_t background_others(const background *class, uint32_t key) {
    uint32_t holders = holders_with(&class->shards[shard_of(key)], key);
    return holders > 2 ? holders - 2 : 0;
}

usual_share background_share(const background *class, uint8_t family, bool with_common) {
    return class->shares[family][with_common];
}
