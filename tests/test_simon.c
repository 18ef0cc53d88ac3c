/* The method simon, and descriptions in the default method. */
#include "compare/methods/simon/adw.h"
#include "compare/methods/simon/lexicon.h"
#include "shell.h"

#include <stdlib.h>

#define ROW(id, lang, code, rest)                                                                  \
    "{\"id\": \"" id "\", \"lang\": \"" lang "\", \"code\": \"" code "\"" rest "}\n"
#define ABOUT(title, text) ", \"title\": \"" title "\", \"text\": \"" text "\""

static const char rows[] = ROW("order", "python", "items.sort()",
                               ABOUT("How to order a list in Python", "I need my list sorted."))
    ROW("sort", "java", "List<String> names = f();\\nint[] a = {2, 1};\\nArrays.sort(a);",
        ABOUT("Sorting lists in Java\\u001b", "How can the elements be put in ascending order?"))
        ROW("mail", "ruby", "Net::SMTP.start(host)",
            ABOUT("Send an email", "My server should deliver a message over SMTP."))
            ROW("bare", "python", "print(len(line.split(',')) + width * 2)", "")
                ROW("plain", "c", "int twice(int a) { return a + a; }", "");

/* In the last command's TSV. */
static double score_of(const char *pair) {
    const char *row = strstr(out, pair);
    assert_non_null(row);
    return strtod(row + strlen(pair), NULL);
}

static float similarity(const wordnet *net, const char *a, const char *b, adw_measure measure) {
    adw *words = adw_new(net);
    phrase x = {0}, y = {0};
    adw_add(words, &x, a);
    adw_add(words, &y, b);
    adw_walk(words, NULL);
    adw_scratch *scratch = adw_scratch_new(words);
    float score = adw_compare(&(alignment){0}, scratch, &x, &y, measure);
    adw_scratch_free(scratch);
    adw_free(words);
    return score;
}

static void wordnet_gives_base_forms_and_senses(G_GNUC_UNUSED void **state) {
    g_auto(wordnet) net = {0};
    assert_int_equal(wordnet_open(&net, NULL, NULL), AKIN_OK);
    const char *text = "In JavaScript, I want 2 lists of tuples to be sorted by parseChildren";
    g_autoptr(GPtrArray) words = lemmas_of(&net, text, strlen(text), 10);
    g_ptr_array_add(words, NULL);
    g_autofree char *joined = g_strjoinv(" ", (char **)words->pdata);
    assert_string_equal(joined, "list tuple sort parse child");
    for (adw_measure m = BY_COSINE; m <= BY_OVERLAP; m++) {
        assert_true(similarity(&net, "delete", "erase", m) > 0.99);
        assert_true(similarity(&net, "json", "json", m) > 0.99);
        assert_true(similarity(&net, "json", "yaml", m) == 0);
        float near = similarity(&net, "integer", "digit", m);
        assert_true(near < 0.9 && near > 2 * similarity(&net, "integer", "banana", m));
    }
}

static void descriptions_decide_and_are_quoted(G_GNUC_UNUSED void **state) {
    put_text("rows.jsonl", rows);
    run(0, "akin clones rows.jsonl --method simon --all --format tsv");
    assert_true(score_of("order\tsort\t") > 0.52);
    assert_true(score_of("mail\tsort\t") < 0.2);
    assert_contains(out, "bare\tsort\t0.000000\t0\tnot-compared");
    assert_contains(errors, "bare: not compared: no description");
    run(0, "akin clones rows.jsonl --method simon --format side-by-side");
    assert_contains(out, "A: \"How to order a list in Python\"");
    assert_contains(out, "Types 100%; A: list -> list; B: list -> list");
    assert_contains(out, "shared: order ~ sort, list\n");
    assert_contains(out, "most by A's ");
    assert_contains(out, "no probability");
    assert_lacks(out, "\033");
}

static void an_index_describes_the_code_that_it_holds(G_GNUC_UNUSED void **state) {
    put_text("known/order.py",
             "def arrange(items, limit):\n    \"\"\"Sort a list of numbers.\"\"\"\n"
             "    copy = list(items)\n    copy.sort()\n    return copy[:limit + 1]\n");
    put_text("rows.jsonl", rows);
    put_text("asked/a.py",
             ">>> def f(xs, n):\n...   ys = list( xs )\n...   ys.sort()\n...   return ys[:n+3]\n");
    put_text("asked/b.java", "List<String> all = f();\nint[] keys = {7, 9};\nArrays.sort(keys)");
    put_text("asked/c.py", "def f(xs, n):\n  ys = set(xs)\n  ys.pop()\n  return len(ys) * n\n");
    run(0, "akin index add known.akin known rows.jsonl");
    run(0, "akin clones asked --method simon --index known.akin --top 1 --format side-by-side");
    assert_contains(out, "A: \"Sort a list of numbers");
    assert_contains(out, "\", from sort\n");
    run(0, "akin clones asked --method simon --index known.akin --all --format tsv");
    assert_contains(errors, "c.py: not compared: no description");
    assert_lacks(out, "mail");
    assert_error("akin clones asked --method simon --index rows.jsonl", "rows.jsonl");
}

static void the_order_of_rows_and_the_threads_change_nothing(G_GNUC_UNUSED void **state) {
    put_text("rows.jsonl", rows);
    assert_same_output("akin clones rows.jsonl --method simon --all --format tsv --jobs 1",
                       "tac rows.jsonl > back.jsonl && "
                       "akin clones back.jsonl --method simon --all --format tsv --jobs 3");
}

static void what_is_missing_is_named(G_GNUC_UNUSED void **state) {
    put_text("rows.jsonl", rows);
    assert_error("tail -3 rows.jsonl > few.jsonl && akin clones few.jsonl --method simon",
                 "two snippets with descriptions");
    assert_error("sed 's/\"title.*/\"title\": \"Как отсортировать список JSON\"}/' rows.jsonl > "
                 "other.jsonl && "
                 "akin clones other.jsonl --method simon",
                 "in English");
    assert_error("export WNSEARCHDIR=.; akin clones rows.jsonl --method simon", "wordnet-base");
    assert_error("akin clones rows.jsonl --method simon --model rows.jsonl", "is not a model");
    assert_error("akin clones rows.jsonl --method simon --variant titles,content", "only one");
}

/* Two topics, in each of which two made-up words stand in the same places. */
static void put_lessons(const char *path) {
    static const char *const words[][6] = {{"blorp", "blarp", "table", "column", "row", "query"},
                                           {"zonk", "zink", "socket", "port", "host", "packet"}};
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 200; i++) {
        const char *const *own = words[i % 2];
        g_string_append_printf(text, ROW("%d", "c", "f();", ", \"title\": \"%s %s %s %d\""), i,
                               own[g_rand_int_range(chance, 2, 6)], own[i / 2 % 2],
                               own[g_rand_int_range(chance, 2, 6)], i);
    }
    put_text(path, text->str);
}

static void a_model_is_learned_and_checked(G_GNUC_UNUSED void **state) {
    put_lessons("lessons.jsonl");
    run(0, "akin train simon lessons.jsonl -o own.model");
    lexicon l;
    assert_int_equal(lexicon_open(&l, "own.model", NULL), AKIN_OK);
    assert_int_equal(l.documents, 200);
    assert_int_equal(lexicon_find(&l, "blorp")->documents, 50);
    assert_string_equal(l.rows[lexicon_find(&l, "blorp")->related[0]].word, "blarp");
    size_t size;
    const void *mapped = g_bytes_get_data(l.file, &size);
    g_autofree char *bytes = g_memdup2(mapped, size);
    lexicon_close(&l);
    put_bytes("short.model", bytes, size - 1);
    assert_error("akin clones lessons.jsonl --method simon --model short.model", "is damaged");
    bytes[8]++;
    put_bytes("newer.model", bytes, size);
    assert_error("akin clones lessons.jsonl --method simon --model newer.model", "newer akin");
    assert_error("head -9 lessons.jsonl > few.jsonl && akin train simon few.jsonl -o own.model",
                 "there are 9");
}

static void the_default_method_reads_descriptions(G_GNUC_UNUSED void **state) {
    put_text("rows.jsonl", rows);
    run(0, "sed 's/, \"title.*/}/' rows.jsonl > code.jsonl && "
           "akin clones code.jsonl --unit file --all --format tsv");
    double alike = score_of("order\tsort\t"), half = score_of("bare\tsort\t");
    double neither = score_of("bare\tplain\t");
    run(0, "akin clones rows.jsonl --unit file --all --format tsv");
    assert_true(score_of("order\tsort\t") > MAX(alike, 0.9));
    assert_true(score_of("mail\tsort\t") < 0.2);
    assert_true(score_of("bare\tsort\t") == half);
    assert_true(score_of("bare\tplain\t") == neither);
}

static void stock_descriptions_change_nothing(G_GNUC_UNUSED void **state) {
    put_text("rows.jsonl", rows);
    run(0,
        "sed 's/, \"title.*/}/' rows.jsonl > code.jsonl && awk '{ sub(/}$/, \"\"); print $0"
        " \", \\\"title\\\": \\\"Exercise \" NR \"\\\", \\\"text\\\": \\\"Handed in late.\\\"}\" }'"
        " code.jsonl > stock.jsonl && grep -q 'Exercise 5' stock.jsonl");
    assert_same_output("akin clones code.jsonl --unit file --all --format tsv",
                       "akin clones stock.jsonl --unit file --all --format tsv");
    run(0, "sed 's/, \"text.*/}/' rows.jsonl > titles.jsonl && "
           "sed 's/\"text.*/\"text\": \"Handed in late.\"}/' rows.jsonl > stock.jsonl");
    assert_same_output("akin clones titles.jsonl --unit file --all --format tsv",
                       "akin clones stock.jsonl --unit file --all --format tsv");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(wordnet_gives_base_forms_and_senses),
    scratch_test(descriptions_decide_and_are_quoted),
    scratch_test(an_index_describes_the_code_that_it_holds),
    scratch_test(the_order_of_rows_and_the_threads_change_nothing),
    scratch_test(what_is_missing_is_named),
    scratch_test(a_model_is_learned_and_checked),
    scratch_test(the_default_method_reads_descriptions),
    scratch_test(stock_descriptions_change_nothing),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
