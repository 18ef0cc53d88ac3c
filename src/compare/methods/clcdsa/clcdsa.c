/* CLCDSA: a filter compares the documentation of two programs' calls, and a dense Siamese network
 * compares nine counts. A call's vector is the mean of the words that describe it. */
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "compare/methods/onespace/spaces.h"
#include "compare/methods/onespace/words.h"

#include "learn/cbow.h"

enum { VARIABLES, ARGUMENTS, EXPRESSIONS, OPERATORS, OPERANDS, LOOPS, THROWN, REFERENCED, PATHS };

static const float LEAST_LIKENESS = 0.5F;

static void count_node(float *counts, GHashTable *variables, const node *n) {
    node_kind kind = n->kind;
    bool is_operator = kind == NODE_BINARY || kind == NODE_UNARY || kind == NODE_ASSIGN;
    bool is_loop = kind == NODE_LOOP || kind == NODE_EACH;
    if (kind == NODE_NAME && node_is_own(n)) g_hash_table_add(variables, n->symbol);
    counts[OPERATORS] += is_operator;
    counts[EXPRESSIONS] +=
        is_operator || kind == NODE_CALL || kind == NODE_INDEX || kind == NODE_MEMBER;
    counts[OPERANDS] += kind >= NODE_NAME && kind <= NODE_WORD;
    counts[LOOPS] += is_loop;
    counts[PATHS] += is_loop || kind == NODE_IF || node_is(n, NODE_BINARY, OP_AND) ||
                     node_is(n, NODE_BINARY, OP_OR);
    for (const node *c = n->child; c; c = c->next) {
        counts[ARGUMENTS] += kind == NODE_CALL && !(c == n->child && n->flags & NODE_HAS_RECEIVER);
        count_node(counts, variables, c);
    }
}

/* The counts span orders of magnitude, so the network gets their logarithms. */
static void measure(float metrics[METRIC_COUNT], const akin_submission *s, const node *form) {
    float counts[METRIC_COUNT] = {[PATHS] = 1};
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    count_node(counts, variables, form);
    counts[VARIABLES] = (float)g_hash_table_size(variables);
    g_autoptr(GString) code = g_string_new(NULL), word = g_string_new(NULL);
    write_code(code, s);
    for (const char *at = code->str; copy_word(word, 0, &at);) {
        counts[THROWN] += strcmp(word->str, "throw") == 0 || strcmp(word->str, "raise") == 0;
        counts[REFERENCED] +=
            g_str_has_suffix(word->str, "exception") || g_str_has_suffix(word->str, "error");
    }
    for (size_t i = 0; i < METRIC_COUNT; i++) metrics[i] = log1pf(counts[i]) - 1;
}

static void write_calls(GString *out, const akin_submission *s, G_GNUC_UNUSED const node *form) {
    token_list tokens = {0};
    for (size_t i = 0; i < s->file_count; i++) lex_file(&tokens, &s->files[i]);
    for (size_t i = 1; i < tokens.count; i++)
        if (tokens.at[i].label == '(' && tokens.at[i - 1].kind == TOKEN_NAME)
            write_word(out, tokens.at[i - 1].text, tokens.at[i - 1].length);
    g_free(tokens.at);
}

static void add_entries(word_vectors *calls, const word_vectors *english, GHashTable *called,
                        const akin_language *of, const char *entries) {
    g_autoptr(GString) name = g_string_new(of->name), word = g_string_new(NULL);
    size_t prefix = g_string_append_c(name, ':')->len;
    for (const char *at = entries; copy_word(name, prefix, &at);) {
        float *sum = g_hash_table_contains(called, name->str + prefix)
                         ? word_vectors_add(calls, name->str)
                         : NULL;
        while (at[-1] != '\n' && copy_word(word, 0, &at)) {
            const float *row = matrix_row(english->rows, word_vectors_find(english, word->str));
            for (int k = 0; sum && k < CBOW_WIDTH; k++) sum[k] += row[k];
        }
    }
}

/* Of the names that the manual describes, and that some program of the language calls. */
static word_vectors learn_calls(const word_sources *from, const akin_options *options) {
    g_auto(word_vectors) english =
        learn_space(&(word_sources){.manual = from->manual, .seed = from->seed}, NULL, options);
    make_rows_unit(english.rows);
    word_vectors calls = word_vectors_new(CBOW_WIDTH);
    g_autoptr(GPtrArray) languages = languages_by_count(from->languages, from->count);
    g_autoptr(GString) word = g_string_new(NULL);
    for (size_t l = 0; l < languages->len; l++) {
        g_autoptr(GHashTable) called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (size_t i = 0; i < from->count; i++)
            for (const char *at = from->texts[i];
                 from->languages[i] == languages->pdata[l] && copy_word(word, 0, &at);)
                g_hash_table_add(called, g_strdup(word->str));
        for (size_t i = 0; i < from->manual.count; i++)
            if (page_is_for(&from->manual.at[i], languages->pdata[l]))
                add_entries(&calls, &english, called, languages->pdata[l],
                            from->manual.at[i].entries);
    }
    return calls;
}

/* Matches the most alike calls first. A side with no documented call rules nothing out. */
static bool rules_out(matrix a, matrix b) {
    int matches = MIN(a.rows, b.rows);
    if (!matches) return false;
    g_auto(matrix) likeness = matrix_new(a.rows, b.rows);
    multiply(likeness, 1, a, b, true);
    float sum = 0;
    for (int m = 0; m < matches; m++) {
        int best = 0;
        for (int i = 1; i < a.rows * b.rows; i++)
            if (likeness.at[i] > likeness.at[best]) best = i;
        sum += likeness.at[best];
        for (int k = 0; k < b.rows; k++) matrix_row(likeness, best / b.rows)[k] = -INFINITY;
        for (int i = 0; i < a.rows; i++) matrix_row(likeness, i)[best % b.rows] = -INFINITY;
    }
    return sum < LEAST_LIKENESS * (float)matches;
}

static const network_design design = {.parses = true,
                                      .is_separate = true,
                                      .write = write_calls,
                                      .contexts = write_calls,
                                      .learn_words = learn_calls,
                                      .measure = measure,
                                      .rules_out = rules_out};

const method clcdsa_method = NETWORK_METHOD(
    "clcdsa", "CLCDSA: a filter on the documentation of calls, and a network on nine counts.",
    &design);
