#include "compare/search/rank.h"

#include "base/order.h"

#include <math.h>
#include <string.h>

#define WORDS_SHARE 0.4F /* Of a sentence's score. */
#define FORM_SHARE 0.9F  /* Of the way from a snippet's cosine to 1. */
#define OTHER_LANGUAGE 0.85F

enum { BRIEFS_AT_ONCE = 512 };

typedef struct {
    int64_t id;
    size_t count;
    float *words; /* For each entry: its BM25 score, as a share of the most that there can be. */
} block;

typedef LIST(block) block_list;

/* Returns the number of entries. */
static float list_blocks(block_list *out, store *s) {
    float live = 0;
    sqlite3_stmt *row = store_query(s, "SELECT id, live, length(briefs) FROM blocks", NULL);
    while (store_step(s, row)) {
        size_t count = sqlite3_column_int64(row, 2) / sizeof(brief);
        if (count > BLOCK_ENTRIES) store_fail_as_damaged(s);
        *list_push(out) = (block){block_id_in(s, row, 0), count, NULL};
        live += (float)sqlite3_column_int(row, 1);
    }
    return live;
}

static sqlite3_stmt *find_word(store *s, const char *sql, const block *b, term t) {
    sqlite3_stmt *row = store_query(s, sql, WITH(SQL_INT(word_id(b->id, t.stem))));
    return store_step(s, row) ? row : NULL;
}

static float rarity_of(store *s, const block_list *blocks, term t, float live) {
    size_t holders = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        sqlite3_stmt *row =
            find_word(s, "SELECT length(postings) FROM words WHERE id = ?", &blocks->at[i], t);
        if (row) holders += sqlite3_column_int(row, 0) / sizeof(posting);
    }
    return logf((MAX(live, (float)holders) + 1) / ((float)holders + 0.5F));
}

/* Returns what the scores are to be divided by. */
static float match_words(store *s, const block_list *blocks, const term_list *terms, float live) {
    float most = 0;
    for (size_t k = 0; k < terms->count; k++) {
        float rarity = rarity_of(s, blocks, terms->at[k], live);
        most += UINT8_MAX * rarity;
        for (size_t i = 0; i < blocks->count; i++) {
            block *b = &blocks->at[i];
            sqlite3_stmt *row =
                find_word(s, "SELECT postings FROM words WHERE id = ?", b, terms->at[k]);
            if (!row) continue;
            if (!b->words) b->words = g_new0(float, BLOCK_ENTRIES);
            const posting *all = sqlite3_column_blob(row, 0);
            for (size_t p = sqlite3_column_bytes(row, 0) / sizeof *all; p--;)
                b->words[all[p].slot % BLOCK_ENTRIES] += rarity * (float)all[p].weight;
        }
    }
    return most;
}

static int best_first(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return ORDER(b->score, a->score) ?: ORDER(a->id, b->id);
}

static int by_id(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    return ORDER(a->id, b->id);
}

typedef struct {
    const criteria *criteria;
    uint32_t only, preferred;
    float word_scale, share;
    candidate_list best;
    float least; /* The score that a further one needs. */
} scan;

static void keep_best(scan *sc) {
    size_t wanted = sc->criteria->shortlist;
    if (sc->best.count <= wanted) return;
    list_sort(&sc->best, best_first);
    sc->best.count = wanted;
    sc->least = sc->best.at[wanted - 1].score;
}

static void consider(scan *sc, const brief *b, int64_t id, float words) {
    const question *q = &sc->criteria->question;
    uint32_t flags = sc->criteria->flags;
    if ((b->flags & flags) != flags || (sc->only && b->language != sc->only)) return;
    float base = words * sc->word_scale, slope = 1 - sc->share;
    if (!q->terms.count) {
        base = FORM_SHARE * form_likeness(&q->form, q->tokens, &b->form);
        slope = 1 - base;
    } else if (sc->preferred && b->language != sc->preferred) {
        base *= OTHER_LANGUAGE;
        slope *= OTHER_LANGUAGE;
    }
    float score = base + slope * rough_cosine(&q->probe, b->signs);
    if (score <= sc->least) return;
    *list_push(&sc->best) = (candidate){id, score, base, slope};
    if (sc->best.count / 2 > sc->criteria->shortlist) keep_best(sc);
}

static void scan_block(scan *sc, store *s, const block *b, brief *briefs) {
    sqlite3_blob *blob = NULL;
    store_accepts(s, sqlite3_blob_open(s->db, "main", "blocks", "briefs", b->id, 0, &blob));
    for (size_t first = 0; first < b->count && !s->status; first += BRIEFS_AT_ONCE) {
        size_t count = MIN(BRIEFS_AT_ONCE, b->count - first);
        if (!store_accepts(s, sqlite3_blob_read(blob, briefs, (int)(count * sizeof *briefs),
                                                (int)(first * sizeof *briefs))))
            break;
        for (size_t i = 0; i < count; i++)
            consider(sc, &briefs[i], b->id * BLOCK_ENTRIES + (int64_t)(first + i),
                     b->words ? b->words[first + i] : 0);
    }
    sqlite3_blob_close(blob);
}

static void score_finely(store *s, const probe *p, const candidate_list *list) {
    list_sort(list, by_id);
    for (candidate *c = list->at; c < list->at + list->count && !s->status; c++) {
        sqlite3_stmt *row =
            store_query(s, "SELECT vector FROM entries WHERE id = ?", WITH(SQL_INT(c->id)));
        if (store_step(s, row) && sqlite3_column_bytes(row, 0) == NIBBLE_BYTES)
            c->score = c->base + c->slope * fine_cosine(p, sqlite3_column_blob(row, 0));
        else
            store_fail_as_damaged(s);
    }
    list_sort(list, best_first);
}

candidate_list rank_entries(store *s, const criteria *c) {
    block_list blocks = {0};
    float live = list_blocks(&blocks, s), most = match_words(s, &blocks, &c->question.terms, live);
    scan sc = {.criteria = c,
               .only = c->only ? language_label(c->only) : 0,
               .preferred = c->preferred ? language_label(c->preferred) : 0,
               .word_scale = most > 0 ? WORDS_SHARE / most : 0,
               .share = WORDS_SHARE,
               .least = -INFINITY};
    g_autofree brief *briefs = g_new(brief, BRIEFS_AT_ONCE);
    for (size_t i = 0; i < blocks.count; i++) {
        if (!s->status) scan_block(&sc, s, &blocks.at[i], briefs);
        g_free(blocks.at[i].words);
    }
    g_free(blocks.at);
    keep_best(&sc);
    if (sc.best.count) score_finely(s, &c->question.probe, &sc.best);
    return sc.best;
}
