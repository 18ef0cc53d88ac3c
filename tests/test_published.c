/* The published methods as users run and train them, and their scores on worked examples. */
#include "compare/methods/uam/signatures.h"
#include "shell.h"

#include <math.h>

static const char *const METHODS[] = {"uaem", "c3g", "lsa", "esa", "cog", "wcr", "uam", "ensemble"};

static float score_with(akin_options options, const char *a, const char *b) {
    g_autoptr(akin_collection) collection = READ(TEXT_INPUT("a.c", a), TEXT_INPUT("b.c", b));
    g_autoptr(akin_result) result = NULL;
    options.select = AKIN_SELECT_ALL;
    assert_int_equal(akin_check(&result, collection, &options, NULL), AKIN_OK);
    akin_pair pair;
    assert_true(akin_result_next(&pair, result, &(uint64_t){0}));
    return pair.score;
}

#define assert_score(a, b, expected, ...)                                                          \
    assert_float_equal(score_with((akin_options){__VA_ARGS__}, a, b), (expected), 2e-6)

static void each_measure_on_a_worked_example(G_GNUC_UNUSED void **state) {
    /* abc bca cab abc, and abc bcd. */
    assert_score("AB c\nabc", "a\tbcd", 2 / sqrt(6 * 2), .method = "c3g");
    assert_score("ÄÖü;", "äö Üx", 0.5, .method = "c3g");
    assert_score("f(a_1, b);", "x = y + z * 2;", 3.0 / 4, .method = "wcr");
    /* coun coun coun x1, and coun coun x12 tota. */
    assert_score("int counter, Count, county, x1;", "countr = count + x12 + total;", 2 / 4.0,
                 .method = "cog");
    /* With more dimensions than programs, it is the cosine of the words' counts. */
    assert_score("a = a + b;", "A = c;", 2 / sqrt(5 * 2), .method = "lsa");
    assert_score("{;}", "();", 0, .method = "lsa");
    assert_score("{;}", "();", 0, .method = "wcr");
    /* They share "= a +" and "; / / one note". */
    const char *a = "x = a + 1; // one note", *b = "y=a+2;// one note";
    assert_score(a, b, (3 + 5) / 10.0, .method = "uaem");
    assert_score(a, b, (3 + 1) / 6.0, .method = "uaem", .variant = "no-comments");
    assert_score(a, b, (2 + 1) / 4.0, .method = "uaem", .variant = "No-Comments, no-identifiers");
}

static void esa_compares_likenesses_to_what_it_knows(G_GNUC_UNUSED void **state) {
    put_text("known/one.c", "abc");
    put_text("known/two.cpp", "xyz;");
    put_text("known/other.py", "abc;xyz");
    /* (1, 0) and (1, 1 / sqrt 2), each over its program's length. */
    assert_score("abc+", "xyz-abc", 1 / sqrt(1.5), .method = "esa", .knowledge = "known");
    run(0, "akin train knowledge known -o packed");
    assert_contains(out, "of 3 programs");
    assert_score("abc+", "xyz-abc", 1 / sqrt(1.5), .method = "esa", .knowledge = "packed");
    /* A family that it lacks borrows from the others. */
    assert_score("abc+", "xyz-abc", 1, .method = "esa", .knowledge = "known/other.py");
}

static void read_parts(key_list parts[SIGNATURE_PARTS], const char *name, const char *code) {
    g_autoptr(akin_collection) collection = READ(TEXT_INPUT(name, code));
    program_reader *reader = program_reader_new(NULL);
    program p;
    program_read(&p, reader, akin_collection_submissions(collection, &(size_t){0}));
    assert_int_equal(read_signatures(parts, &p), 1);
    program_clear(&p);
    program_reader_free(reader);
}

/* `equal` has an = for each part that the two functions have in common. */
static void compare_signatures(const char *name, const char *a, const char *b, const char *equal) {
    key_list x[SIGNATURE_PARTS] = {0}, y[SIGNATURE_PARTS] = {0};
    read_parts(x, name, a);
    read_parts(y, name, b);
    char found[SIGNATURE_PARTS + 1] = "";
    for (size_t i = 0; i < SIGNATURE_PARTS; i++) {
        assert_true(x[i].count);
        bool same = x[i].count == y[i].count &&
                    memcmp(x[i].at, y[i].at, x[i].count * sizeof(uint32_t)) == 0;
        found[i] = same ? '=' : '.';
        g_free(x[i].at);
        g_free(y[i].at);
    }
    assert_string_equal(found, equal);
}

static void uam_tells_types_from_names(G_GNUC_UNUSED void **state) {
    const char *c = "static int sum(char *a[], int n) { return 0; }";
    compare_signatures("a.c", c, "int total(char *b[], int m) { return 1; }", "===...");
    compare_signatures("a.c", c, "long sum(char *a[], int n) { return 0; }", ".=.===");
    compare_signatures("a.c", c, "int sum(char a[], int n) { return 0; }", "=..===");
    compare_signatures("A.java", "class A { public void f(Map<K, List<V>> m, int n) throws E {} }",
                       "class B { void f(Map<K, List<V>> x, int y) {} }", "====..");
    compare_signatures("a.py", "def f(a: Tree, b=(1, 2)) -> int:\n    return 1\n",
                       "def f(a: Graph, b=3) -> int:\n    return 2\n", "=..===");
}

/* Programs 0 to 11 have a near copy each, and labels.tsv says so. */
static void put_class(void) {
    g_autoptr(GString) labels = g_string_new(NULL);
    for (int i = 0; i < 36; i++) {
        g_autofree char *code = random_program(i % 24, 2 + i % 24 % 5);
        g_autofree char *whole = g_strdup_printf("%sprint(%d)\n", code, i);
        g_autofree char *name = g_strdup_printf("class/%d.py", i);
        put_text(name, whole);
        if (i >= 24) g_string_append_printf(labels, "%d.py\t%d.py\t1\n", i - 24, i);
    }
    put_text("labels.tsv", labels->str);
}

static void run_with(const char *method, const char *command) {
    g_autofree char *whole = g_strdup_printf("set -e; m='--method %s'; %s", method, command);
    run(0, whole);
}

static void selections_and_threads_never_change_a_pair(G_GNUC_UNUSED void **state) {
    for (int i = 0; i < 330; i++) {
        g_autofree char *code = random_program(i % 320, 1),
                        *name = g_strdup_printf("class/%d.py", i);
        put_text(name, code);
    }
    put_text("pairs.tsv", "1.py\t2.py\n300.py\t17.py\n");
    for (const char *const *m = (const char *[]){"uaem", "ensemble", NULL}; *m; m++)
        run_with(
            *m,
            "c() { akin check class $m --format tsv \"$@\"; }; c --all -j1 >all; "
            "c -j3 >some; test -s some; awk '$4 == 1' all | cmp - some; "
            "c --top 4000 >some; head -n 4000 all | cmp - some; "
            "c --pairs pairs.tsv >some; test $(grep -cFxf some all) = 2; "
            "c --threshold 0.5 | cut -f1-3 >some; awk '$3 >= 0.5' all | cut -f1-3 | cmp - some");
}

static void every_method_takes_what_a_check_takes(G_GNUC_UNUSED void **state) {
    g_autofree char *own = random_program(101, 3);
    g_autofree char *other = random_program(102, 1);
    put_text("starter.py",
             "import os\n# Given.\nwith open(os.sep) as given:\n    assert given is not None\n");
    put_text("mixed/a/own.py", own);
    put_text("mixed/a/x.c", "int main(void) { return 1; }");
    put_text("mixed/b/own.py", other);
    put_text("mixed/c.c", "int main(void) { return 0; }");
    put_text("mixed/d.zig", "pub fn main() void { var x = 1; }");
    put_text("mixed/e.zig", "pub fn main() void { var y = 2; }");
    put_text("old/f.py", own);
    put_text("old/g.py", own);
    run(0, "mkdir with; cp -R mixed with; for s in a b; do cp starter.py with/mixed/$s; done");
    for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++) {
        run_with(METHODS[i], "akin check mixed $m --all --format tsv --against old | cut -f1,2,5");
        assert_contains(out, "mixed/a\tmixed/b\tscored");
        assert_contains(out, "mixed/a\tmixed/c.c\tscored");
        assert_contains(out, "mixed/d.zig\tmixed/e.zig\tscored");
        assert_contains(out, "mixed/b\tmixed/c.c\tnot-compared");
        assert_contains(out, "mixed/a\told/g.py\tscored");
        assert_lacks(out, "old/f.py\told/g.py");
        run_with(METHODS[i],
                 "akin check mixed $m --all --format tsv >plain; cd with; "
                 "akin check mixed $m --all --format tsv --base ../starter.py | cmp - ../plain");
    }
    run_with("uaem", "akin check mixed --against old $m --report r.html --format json");
    assert_contains(out, "\"method\": \"uaem\"");
    run_with("ensemble --variant bayes", "akin compare mixed/a old/f.py $m");
    assert_contains(out, "Flagged: score");
}

static void reports_claim_for_a_method_only_what_it_does(G_GNUC_UNUSED void **state) {
    put_class();
    static const char *const views[] = {"check class --top 700", "check class --format json",
                                        "check class --format side-by-side --top 2",
                                        "compare class/0.py class/24.py"};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        g_autofree char *command = g_strdup_printf("akin %s $m", views[i]);
        run_with("wcr", command);
        assert_contains(out, "The method wcr is for comparison and research");
        assert_lacks(out, "unusually alike");
        assert_lacks(out, "Rarity is weighed");
        assert_lacks(out, "count for little");
        run_with("default", command);
        assert_lacks(out, "comparison and research");
    }
}

static void a_trained_model_finds_the_copies(G_GNUC_UNUSED void **state) {
    put_class();
    run(0, "akin train ensemble class --labels labels.tsv -o one -j1 && "
           "akin train ensemble class --labels labels.tsv -o two -j3 && cmp one two && "
           "akin train ensemble class --labels labels.tsv -o two --seed 1 && ! cmp one two");
    assert_contains(out, "12 copied and 12 honest pairs");
    run(0, "akin train uam class --labels labels.tsv -o uam");
    assert_contains(out, "12 copied and 618 honest pairs");
    for (const char *const *m = (const char *[]){"ensemble --model one", "uam --model uam",
                                                 "ensemble --model one --variant adaboost",
                                                 "ensemble --model one --variant hoeffding",
                                                 "ensemble --folds 5", "uaem", NULL};
         *m; m++) {
        run_with(*m, "akin eval class --labels labels.tsv --format json $m >e; "
                     "grep -E '\"(recall|accuracy)\": (1|0.9)' e | wc -l");
        assert_string_equal(out, "2\n");
    }
}

/* A forest fits any labels that it has seen, so only unseen programs tell that these are noise. */
static void folds_keep_a_pairs_programs_from_its_model(G_GNUC_UNUSED void **state) {
    put_class();
    run(0,
        "for i in $(seq 0 11); do printf '%d.py\\t%d.py\\t1\\n' $i $((i + 12)); done >noise.tsv; "
        "akin train uam class --labels noise.tsv -o uam && "
        "akin eval class --labels noise.tsv --method uam --model uam --format json");
    assert_true(g_regex_match_simple("\"auc\": (1|0[.]99)", out, 0, 0));
    run(0, "akin eval class --labels noise.tsv --method uam --folds 6 --format json");
    assert_true(g_regex_match_simple("\"auc\": 0[.][0-7]", out, 0, 0));
}

static void both_classes_are_weighed_by_size(G_GNUC_UNUSED void **state) {
    put_text("class/a.c", "a;");
    put_text("class/b.c", "b;");
    put_text("class/c.c", "c+c+c;");
    put_text("class/d.c", "d+d+d;");
    put_text("labels.tsv", "a.c\tb.c\t1\n");
    /* Two of six are flagged. F1 is 2/3 for the one true pair, and 8/9 for the five false ones. */
    run(0, "akin eval class --labels labels.tsv --method wcr --threshold 0.9 --format json");
    assert_contains(out, "\"accuracy\": 0.833333");
    assert_contains(out, "\"weighted_precision\": 0.916667");
    assert_contains(out, "\"weighted_f1\": 0.851852");
}

static void errors_name_their_cause(G_GNUC_UNUSED void **state) {
    put_class();
    put_text("missing.tsv", "0.py\tlost.py\t1\n");
    put_text("honest.tsv", "0.py\t1.py\t0\n");
    put_text("single.tsv", "0.py\t24.py\t1\n");
    run(0, "akin train esa class --labels labels.tsv --knowledge class -o esa && "
           "akin check class --method esa --model esa --knowledge class && "
           "sed 's/\"version\":1/\"version\":2/' esa >newer && head -c 90 esa >short && "
           "sed 's/\"nodes\":../\"nodes\":[[7,0,0,0]]/' esa >wrong && "
           "akin train knowledge class -o known && head -c 500 known >cut && cp esa kept");
    static const char *const rows[][2] = {
        {"check class --method c3g --model esa", "model of the method esa, not of the method c3g"},
        {"check class --model esa", "model of the method esa, not of the method default"},
        {"clones class --unit file --model esa", "model of the method esa"},
        {"check class --method ensemble --model '" AKIN_TESTS_DIR "/../models/default.model'",
         "model of the method default, not of the method ensemble"},
        {"check class --method uaem --model labels.tsv", "takes no model"},
        {"check class --method esa --model esa", "trained with other knowledge"},
        {"check class --method esa --model newer", "newer akin"},
        {"check class --method esa --model short", "is damaged"},
        {"check class --method esa --model wrong", "is damaged"},
        {"check class --method esa --model lost", "cannot read the model lost"},
        {"check class --method esa --knowledge cut", "cut is damaged"},
        {"check class --method esa --knowledge lost", "lost"},
        {"check class --method esa --knowledge labels.tsv", "labels.tsv is no packed knowledge"},
        {"check class --method cog --knowledge class", "uses no knowledge"},
        {"check class --method cog --cross-language", "does not compare across languages"},
        {"check class --variant run2", "has no variants"},
        {"check class --method uaem --variant run3", "no variant \"run3\""},
        {"check class --method uaem --variant run1 --variant run2", "only one of"},
        {"eval class --labels labels.tsv --method uaem --folds 5", "does not apply"},
        {"eval class --labels labels.tsv --method esa --folds 5 --model esa", "not both"},
        {"eval class --labels single.tsv --method cog --folds 5", "give more --folds"},
        {"eval class --labels labels.tsv --listed --method cog --folds 5", "takes both copied and"},
        {"train ensemble class --labels missing.tsv -o kept", "lost.py"},
        {"train ensemble class --labels honest.tsv -o kept", "one class only"},
        {"train ensemble class --labels labels.tsv --listed -o kept", "one class only"},
        {"train ensemble class -o kept", "learns from --labels"},
        {"train cog class --labels labels.tsv --steps 3 -o kept", "takes no --model, --steps"},
        {"train uaem class --labels labels.tsv -o kept", "learns nothing"},
        {"train forest class --labels labels.tsv -o kept", "not \"forest\""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *command = g_strconcat("akin ", rows[i][0], NULL);
        assert_error(command, rows[i][1]);
    }
    run(0, "cmp esa kept");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(each_measure_on_a_worked_example),
    scratch_test(esa_compares_likenesses_to_what_it_knows),
    cmocka_unit_test(uam_tells_types_from_names),
    scratch_test(selections_and_threads_never_change_a_pair),
    scratch_test(every_method_takes_what_a_check_takes),
    scratch_test(reports_claim_for_a_method_only_what_it_does),
    scratch_test(a_trained_model_finds_the_copies),
    scratch_test(folds_keep_a_pairs_programs_from_its_model),
    scratch_test(both_classes_are_weighed_by_size),
    scratch_test(errors_name_their_cause),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
