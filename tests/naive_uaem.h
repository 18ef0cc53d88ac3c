/* UAEM as docs/published.md states it, pair by pair and with no code of the real one. */
#pragma once
#include <akin/akin.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint32_t *at;
    size_t count;
} naive_text;

static inline bool naive_holds(naive_text whole, naive_text part) {
    for (size_t i = 0; i + part.count <= whole.count; i++)
        if (whole.at[i] == *part.at &&
            memcmp(whole.at + i, part.at, part.count * sizeof *part.at) == 0)
            return true;
    return false;
}

/* A token of 0 matches nothing. */
static inline uint32_t naive_sum(naive_text a, naive_text b) {
    g_autofree uint32_t *runs = g_new0(uint32_t, b.count + 1);
    g_autofree naive_text *common = g_new(naive_text, a.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < a.count; i++) {
        uint32_t longest = 0;
        for (size_t k = b.count; k; k--) {
            runs[k] = a.at[i] && a.at[i] == b.at[k - 1] ? runs[k - 1] + 1 : 0;
            longest = MAX(longest, runs[k]);
        }
        naive_text found = {a.at + i + 1 - longest, longest};
        if (count && common[count - 1].at == found.at) count--;
        if (longest) common[count++] = found;
    }
    g_autofree bool *counted = g_new0(bool, a.count + 1);
    uint32_t sum = 0;
    for (const naive_text *s = common; s < common + count; s++) {
        bool counts = !counted[s->count];
        for (const naive_text *other = common; counts && other < common + count; other++)
            counts = other->count <= s->count || !naive_holds(*other, *s);
        counted[s->count] |= counts;
        sum += counts ? s->count : 0;
    }
    return sum;
}

static inline naive_text naive_tokens(const char *text) {
    g_autoptr(GRegex) token = g_regex_new(
        "[][{}();,.:?+*/%=<>!&|^~-]|[^][{}();,.:?+*/%=<>!&|^~\\s\\x01\\p{Cf}-]+", 0, 0, NULL);
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(token, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        g_array_append_vals(tokens, &(uint32_t){g_quark_from_string(word)}, 1);
    }
    size_t count = tokens->len;
    return (naive_text){(uint32_t *)g_array_free(tokens, FALSE), count};
}

typedef struct {
    size_t count;
    int *distances; /* Between each two, in millionths. */
} naive_table;

static inline naive_table naive_distances(const akin_submission *files, size_t count) {
    naive_table t = {count, g_new0(int, count *count)};
    g_autofree naive_text *texts = g_new(naive_text, count);
    for (size_t a = 0; a < count; a++) {
        texts[a] = naive_tokens(files[a].files->text);
        for (size_t b = 0; b < a; b++) {
            if (strcmp(files[a].files->text, files[b].files->text) == 0) continue;
            float share =
                (float)naive_sum(texts[a], texts[b]) / (float)MAX(texts[a].count, texts[b].count);
            int distance = MAX(1000000 - (int)(share * 1e6 + 0.5), 1);
            t.distances[a * count + b] = t.distances[b * count + a] = distance;
        }
    }
    for (size_t a = 0; a < count; a++) g_free((void *)texts[a].at);
    return t;
}

static inline int naive_order(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* 0 for no evidence from a to b, 1 for that of run 1, and 2 more if it stands out as run 2 asks. */
static inline int naive_evidence(naive_table t, size_t a, size_t b) {
    g_autofree int *all = g_memdup2(t.distances + a * t.count, t.count * sizeof(int));
    qsort(all, t.count, sizeof *all, naive_order);
    const int *near = all + 1; /* The first is itself. */
    int own = t.distances[a * t.count + b], count = (int)MIN(t.count - 1, 11), rank = 1, widest = 0;
    while (near[rank - 1] < own) rank++;
    if (rank > 10) return 0;
    int next = rank;
    while (next < count && near[next] == own) next++;
    for (int i = 1; i + 1 < count; i++)
        if (near[i + 1] - near[i] > near[widest + 1] - near[widest]) widest = i;
    int gap = next < count ? near[next] - own : 0;
    bool before = rank <= widest + 1;
    return ((own < 450000 || gap > 140000) && (rank <= 2 || before)) +
           2 * (rank == 1 && before && gap > 100000);
}

typedef struct {
    size_t pairs, flagged, wrong_scores, wrong_verdicts;
} naive_tally;

/* Sets the real method beside the table, whose submissions are single files of one family. */
static inline naive_tally naive_compare(const akin_collection *collection, naive_table t, int run) {
    akin_options options = {
        .method = "uaem", .variant = run == 1 ? "run1" : "run2", .select = AKIN_SELECT_ALL};
    naive_tally tally = {0};
    akin_result *result;
    if (akin_check(&result, collection, &options, NULL)) return tally;
    akin_pair p;
    for (uint64_t cursor = 0; akin_result_next(&p, result, &cursor); tally.pairs++) {
        int x = naive_evidence(t, p.a, p.b), y = naive_evidence(t, p.b, p.a);
        bool flagged = x & y & 1 || (run == 2 && (x | y) == 3);
        tally.flagged += flagged;
        tally.wrong_verdicts += flagged != p.flagged;
        tally.wrong_scores +=
            1000000 - (int)(p.score * 1e6 + 0.5) != t.distances[p.a * t.count + p.b];
    }
    akin_result_free(result);
    return tally;
}
