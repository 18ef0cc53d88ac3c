/* UAEM against worked examples, and against its naive version on random collections. */
#include "compare/methods/uaem/rules.h"
#include "compare/methods/uaem/substrings.h"
#include "naive_uaem.h"
#include "support.h"

/* A letter is a token, and `/` a break. */
static uint32_t sum_of(const char *a, const char *b) {
    uint32_t tokens[2][32];
    token_text texts[] = {{tokens[0], strlen(a)}, {tokens[1], strlen(b)}};
    for (size_t i = 0; a[i]; i++) tokens[0][i] = a[i] - '/';
    for (size_t i = 0; b[i]; i++) tokens[1][i] = b[i] - '/';
    substring_index *index = substring_index_new(texts, 2);
    substring_search *search = substring_search_new(index);
    uint32_t sum = substring_sums(search, 0, 0)[1];
    substring_search_free(search);
    substring_index_free(index);
    return sum;
}

static void each_length_of_a_maximal_substring_counts_once(G_GNUC_UNUSED void **state) {
    assert_int_equal(sum_of("abcde", "abcde"), 5);
    assert_int_equal(sum_of("abcxde", "deyabc"), 3 + 2);
    assert_int_equal(sum_of("abxde", "deyab"), 2);
    assert_int_equal(sum_of("abcxab", "abcyab"), 3); /* "ab" lies in "abc". */
    assert_int_equal(sum_of("abcd", "abcxcd"), 3 + 2);
    assert_int_equal(sum_of("ab/cde", "ab/cde"), 3 + 2);
    assert_int_equal(sum_of("ab/c", "ab/cx"), 2 + 1);
    assert_int_equal(sum_of("abc", "xyz"), 0);
    assert_int_equal(sum_of("", "/"), 0);
}

/* Random tokens and breaks, with pieces of earlier texts among them. */
static token_text random_text(uint32_t *out, const token_text *earlier, int count, int alphabet,
                              GRand *random) {
    size_t length = 0;
    for (size_t wanted = g_rand_int_range(random, 0, 40); length < wanted;) {
        out[length++] = g_rand_int_range(random, 0, alphabet + 1);
        if (!count || g_rand_int_range(random, 0, 5)) continue;
        token_text from = earlier[g_rand_int_range(random, 0, count)];
        for (size_t i = g_rand_int_range(random, 0, 30); i < from.count && length < wanted; i++)
            out[length++] = from.at[i];
    }
    return (token_text){out, length};
}

/* Past 256 texts, the holders of rare substrings are lists. */
static void sums_are_the_naive_ones(G_GNUC_UNUSED void **state) {
    enum { MOST = 520 };
    static uint32_t tokens[MOST][40];
    token_text texts[MOST];
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 60; round++) {
        int count = round < 3 ? MOST : 2 + round % 9;
        for (int t = 0; t < count; t++)
            texts[t] = random_text(tokens[t], texts, t, 2 + round % 3 * 4, random);
        substring_index *index = substring_index_new(texts, count);
        substring_search *search = substring_search_new(index);
        for (int a = 0; a < count; a += 1 + count / 30) {
            int first = a % 4 ? a : 0;
            const uint32_t *sums = substring_sums(search, a, first);
            naive_text own = {texts[a].at, texts[a].count};
            for (int b = first; b < count; b++)
                if (b != a)
                    assert_int_equal(sums[b],
                                     naive_sum(own, (naive_text){texts[b].at, texts[b].count}));
        }
        substring_search_free(search);
        substring_index_free(index);
    }
}

/* In hundredths; the list ends with 0. */
static neighbours with(const int *similarities) {
    neighbours n = {0};
    for (; *similarities; similarities++) neighbours_add(&n, *similarities * 10000, 1);
    return n;
}

static void the_rules_of_both_runs(G_GNUC_UNUSED void **state) {
    const struct {
        int a[6], b[6], own;
        bool first, second;
    } rows[] = {
        {{56, 50}, {56, 50}, 56, true, true}, /* Near. */
        {{55, 50}, {55, 50}, 55, false, false},
        {{40, 25}, {40, 25}, 40, true, true},               /* A wide gap. */
        {{40, 26}, {40, 26}, 40, false, false},             /* Run 2 needs evidence too. */
        {{40, 25}, {50, 45, 40, 39}, 40, false, true},      /* One side stands out. */
        {{60, 40, 25}, {50, 45, 40, 39}, 40, false, false}, /* It is only second. */
        {{99, 60, 58, 50}, {58, 57}, 58, false, false},     /* Third, after the widest gap. */
        {{62, 60, 58, 20}, {58, 57}, 58, true, true},       /* Third, before it. */
        {{40, 40, 40, 20}, {40, 25}, 40, true, true},       /* Ties share their gap. */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        neighbours a = with(rows[i].a), b = with(rows[i].b);
        assert_int_equal(is_reused(&a, &b, rows[i].own * 10000, false), rows[i].first);
        assert_int_equal(is_reused(&b, &a, rows[i].own * 10000, true), rows[i].second);
    }
}

/* Originals, and copies of copies with some lines changed or none. */
static akin_collection *random_class(GRand *random, int count) {
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autofree akin_input *inputs = g_new(akin_input, count);
    for (int i = 0; i < count; i++) {
        g_autofree char *fresh = random_program(g_rand_int(random), 1);
        bool is_copy = i && g_rand_int_range(random, 0, 4);
        g_auto(GStrv) lines =
            g_strsplit(is_copy ? inputs[g_rand_int_range(random, 0, i)].text : fresh, "\n", 0);
        for (int changes = g_rand_int_range(random, 0, 5); changes; changes--) {
            char **line = &lines[g_rand_int_range(random, 0, (int)g_strv_length(lines))];
            g_free(*line);
            *line = g_strdup_printf("    x = \"%u\"", g_rand_int(random));
        }
        char *name = g_strdup_printf("%d.py", i), *code = g_strjoinv("\n", lines);
        g_ptr_array_add(owned, name);
        g_ptr_array_add(owned, code);
        inputs[i] = TEXT_INPUT(name, code);
    }
    return read_inputs(inputs, count);
}

static void scores_and_verdicts_are_the_naive_ones(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    size_t flagged[2] = {0};
    for (int size = 2; size < 100; size += 1 + size / 2) {
        g_autoptr(akin_collection) collection = random_class(random, size);
        size_t count;
        const akin_submission *files = akin_collection_submissions(collection, &count);
        naive_table table = naive_distances(files, count);
        for (int run = 1; run <= 2; run++) {
            naive_tally t = naive_compare(collection, table, run);
            assert_int_equal(t.pairs, size * (size - 1) / 2);
            assert_int_equal(t.wrong_scores + t.wrong_verdicts, 0);
            flagged[run - 1] += t.flagged;
        }
        g_free(table.distances);
    }
    assert_in_range(flagged[0], 50, flagged[1] - 1);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_length_of_a_maximal_substring_counts_once),
    cmocka_unit_test(sums_are_the_naive_ones),
    cmocka_unit_test(the_rules_of_both_runs),
    cmocka_unit_test(scores_and_verdicts_are_the_naive_ones),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
