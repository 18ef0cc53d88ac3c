#include "explain/reasons/background.h"

#include "base/order.h"
#include "base/words.h"
#include "explain/evidence/spread.h"
#include "explain/reasons/typos.h"

#include <stdlib.h>

enum { SAMPLED_PAIRS = 100 };

struct background {
    spread *keys; /* Those that more than a pair have. */
    uint32_t people;
    usual_share (*shares)[2]; /* By family; without common code, and with it. */
};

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

static void add_quirk(void *keys, const quirk *q) { *list_push((key_list *)keys) = q->key; }

static void add_quirks(key_list *keys, const program *p) { each_quirk(p, add_quirk, keys); }

static int by_holder(const void *a, const void *b) {
    const held_program *x = a, *y = b;
    return ORDER(x->holder, y->holder) ?: ORDER(x->submission, y->submission);
}

static void count_holders(background *class, const cohort *c, const akin_options *options) {
    holding_list all = {0};
    list_reserve(&all, c->count);
    for (uint32_t i = 0; i < c->count; i++)
        if (c->set_of[i] != NO_SET) *list_push(&all) = (held_program){i, c->person_of[i]};
    list_sort(&all, by_holder);
    for (size_t i = 0; i < all.count; i++)
        class->people += !i || all.at[i - 1].holder != all.at[i].holder;
    class->keys = spread_new(c, &all, add_quirks, 3, options);
    g_free(all.at);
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
        if (c->sets[i].family == family && !cohort_is_short(c, i)) sets[set_count++] = i;
    for (unsigned apart = 1; apart < set_count; apart++) {
        for (unsigned i = 0; i + apart < set_count && count < SAMPLED_PAIRS; i++) {
            uint32_t a = sets[i], b = sets[i + apart];
            if (!cohort_may_pair_sets(c, a, b) || s->flagged(s->context, a, b)) continue;
            g_auto(program) x = {0}, y = {0};
            akin_evidence *e =
                evidence_find(cohort_borrow(&x, c, c->sets[a].members[0]),
                              cohort_borrow(&y, c, c->sets[b].members[0]), s->common);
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
    spread_free(class->keys);
    g_free(class->shares);
    g_free(class);
}

uint32_t background_people(const background *class) { return class->people; }

uint32_t background_others(const background *class, uint32_t key) {
    uint32_t holders = spread_of(class->keys, key);
    return holders ? holders - 2 : 0;
}

usual_share background_share(const background *class, uint8_t family, bool with_common) {
    return class->shares[family][with_common];
}
