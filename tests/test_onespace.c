/* OneSpace, its variants and its baselines, as a user trains and runs them. */
#include "shell.h"

#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "compare/methods/onespace/words.h"
#include "learn/dice.h"

#include <akin/networks.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OPERATORS = 8 };

/* A problem is a set of three operators. Its programs differ in names and in their order. */
static void put_problems(const char *path, int first, int count, int each) {
    static const char *const SIGNS[OPERATORS] = {"+", "*", "%", "<<", "^", "&", "|", "/"};
    g_autoptr(GString) rows = g_string_new(NULL);
    dice d = dice_for(0, 0);
    for (int bits = 0, problem = 0; bits < 1 << OPERATORS; bits++) {
        if (__builtin_popcount(bits) != 3 || problem++ < first || problem > first + count) continue;
        for (int i = 0; i < each; i++) {
            g_autoptr(GString) sum = g_string_new("a");
            for (unsigned k = 0, start = dice_below(&d, OPERATORS); k < OPERATORS; k++)
                if (bits >> (k + start) % OPERATORS & 1)
                    g_string_append_printf(sum, "%s%c", SIGNS[(k + start) % OPERATORS],
                                           'a' + dice_below(&d, 6));
            g_string_append_printf(rows, "{\"id\":\"p%d-%d\",\"problem\":\"p%d\",", bits, i, bits);
            g_string_append_printf(rows,
                                   i % 2 ? "\"lang\":\"c\",\"code\":\"int f(){puts(%s);}\"}\n"
                                         : "\"lang\":\"python\",\"code\":\"print(%s)\"}\n",
                                   sum->str);
        }
    }
    put_text(path, rows->str);
}

static int enter_problems(void **state) {
    int status = scratch_enter(state);
    put_problems("all.jsonl", 0, 56, 4);
    put_problems("few.jsonl", 0, 5, 4);
    return status;
}

#define problems_test(test) cmocka_unit_test_setup_teardown(test, enter_problems, scratch_leave)

static double figure(const char *command, const char *key) {
    run(0, command);
    g_autofree char *label = g_strdup_printf("\"%s\": ", key);
    assert_contains(out, label);
    return g_ascii_strtod(strstr(out, label) + strlen(label), NULL);
}

static void tokens_lose_case_underscores_and_comments(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) c =
        READ(TEXT_INPUT("a.py", "import re\nmax_score += 1 # why\nprint('Yes, né!')\n"),
             TEXT_INPUT("b.java", "int maxScore = MAX_SCORE; /* why */"));
    size_t count;
    const akin_submission *all = akin_collection_submissions(c, &count);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < count; i++) write_code(text, &all[i]);
    assert_string_equal(text->str,
                        "import re maxscore += 1 print ( \" yes né )\nint maxscore = maxscore ;\n");
}

static void documentation_gives_words_and_entries(G_GNUC_UNUSED void **state) {
    put_text("docs/Text.HTML",
             "<script>var no;</script><nav>Home</nav><p>A text &amp; more.</p>"
             "<section id='charAt(int)'><div class='block'>Gets a <b>letter</b>.</div></section>");
    put_text("docs/puts.3",
             ".\\\" A licence\n.TH puts 3\n.SH DESCRIPTION\n.B puts\nwrites \\fIlines\\fP\n");
    put_text("docs/style.css", "p {}");
    run(0, "gzip docs/puts.3");
    g_auto(manual) m = {0};
    assert_int_equal(manual_read(&m, (const char *[]){"JAVA=docs", NULL}, NULL, NULL), AKIN_OK);
    assert_int_equal(m.count, 2);
    assert_string_equal(m.at[0].language->name, "java");
    assert_string_equal(m.at[0].text, "a text more gets a letter\n");
    assert_string_equal(m.at[0].entries, "text a text more\ncharat gets a letter\n");
    assert_string_equal(m.at[1].text, "puts 3 puts writes lines\n");
    assert_string_equal(m.at[1].entries, "puts puts writes lines\n");
    run(0, "head -c 40 docs/puts.3.gz > cut.3.gz");
    assert_error("akin train vectors few.jsonl --docs cut.3.gz -o v", "cut.3.gz cannot be read");
    assert_error("akin train vectors few.jsonl --docs docs/style.css -o v", "no documentation");
    assert_error("akin train vectors few.jsonl --docs nowhere -o v", "nowhere");
}

/* So little code cannot teach vectors, so each operator gets an axis. */
static void put_vectors(void) {
    put_text("v.txt",
             "8 8\n+ 1 0 0 0 0 0 0 0\n* 0 1 0 0 0 0 0 0\n% 0 0 1 0 0 0 0 0\n<< 0 0 0 1 0 0 0 0\n"
             "^ 0 0 0 0 1 0 0 0\n& 0 0 0 0 0 1 0 0\n| 0 0 0 0 0 0 1 0\n/ 0 0 0 0 0 0 0 1\n");
}

static void a_short_training_learns_and_can_be_tuned(G_GNUC_UNUSED void **state) {
    put_vectors();
    run(0, "akin train onespace all.jsonl --vectors v.txt --steps 60 --rate 0.005 -o m");
    assert_contains(out, "56 problems, of which 4 are held out");
    const char *eval =
        "akin eval all.jsonl --cross-language --method onespace --model m --format json";
    assert_true(figure(eval, "auc") > 0.95);
    run(0,
        "mv m old && akin train onespace few.jsonl --model old --steps 2 -o m && ! cmp -s m old");
    assert_contains(out, "NOT validated");
    assert_true(figure(eval, "auc") > 0.95);
    run(0, "ls");
    assert_lacks(out, "checkpoint");
    assert_error("akin clones few.jsonl --method suplearn --model m", "of the method onespace");
}

static void stop_at_step_two(const akin_validation *v, G_GNUC_UNUSED void *context) {
    if (v->step == 2) _exit(0);
}

static void a_stopped_training_resumes_to_the_same_model(G_GNUC_UNUSED void **state) {
    run(0, "akin train onespace few.jsonl --steps 4 --jobs 1 -o whole && echo precious > m");
    if (!fork()) {
        akin_train_network(NULL, READ((akin_input){AKIN_INPUT_FILES, .path = "few.jsonl"}), NULL,
                           &(akin_training){"m", .steps = 4, .report = stop_at_step_two},
                           &(akin_network_training){0}, &(akin_options){.method = "onespace"},
                           NULL);
        _exit(1);
    }
    int status;
    wait(&status);
    assert_int_equal(status, 0);
    assert_error("akin train onespace few.jsonl --steps 4 -o m", "--resume");
    assert_error("akin train onespace few.jsonl --steps 4 --ratio 3 --resume -o m", "other data");
    run(0, "grep precious m && akin train onespace few.jsonl --steps 4 --jobs 3 --resume -o m && "
           "cmp m whole");
    assert_lacks(out, "Step 1 ");
    assert_error("akin train onespace few.jsonl --resume -o m", "cannot resume");
}

static void a_training_that_diverges_writes_nothing(G_GNUC_UNUSED void **state) {
    put_text("m", "precious");
    static const char *const RUNS[] = {"--rate 1e30 --steps 9", "--rate 100 --steps 9",
                                       "--rate 1e30 --steps 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++) {
        g_autofree char *command =
            g_strconcat("akin train onespace few.jsonl -o m ", RUNS[i], NULL);
        run(2, command);
        assert_contains(errors, "diverged");
        run(0, "grep precious m && ls");
        assert_lacks(out, "checkpoint");
    }
}

static void settings_that_cannot_work_are_refused(G_GNUC_UNUSED void **state) {
    put_problems("two.jsonl", 0, 2, 20);
    put_text("a.py", "print(1)");
    assert_error("akin train onespace two.jsonl -o m", "4 problems");
    assert_error("akin train onespace a.py -o m", "which programs do the same");
    assert_error("akin train vectors a.py -o m", "ten times");
    assert_error("akin train clcdsa few.jsonl -o m", "needs --docs");
    assert_error("akin train suplearn few.jsonl --spaces rotated -o m", "no --spaces");
    assert_error("akin train default few.jsonl --ratio 3 -o m", "takes no");
    assert_error("akin train functions few.jsonl -o m", "no network");
    assert_error("akin train onespace few.jsonl --vectors a.py -o m", "word2vec");
    assert_error("akin train onespace few.jsonl --rate nan -o m", "above 0");
    run(0, "ls");
    assert_string_equal(out, "a.py\nall.jsonl\nfew.jsonl\ntwo.jsonl\n");
}

static void a_damaged_or_newer_model_is_refused(G_GNUC_UNUSED void **state) {
    run(0, "akin train onespace few.jsonl --steps 1 -o m && head -c 9000 m > cut");
    assert_error("akin clones few.jsonl --method onespace --model cut", "is damaged");
    run(0, "printf '\\002' | dd of=m bs=1 seek=8 conv=notrunc");
    assert_error("akin clones few.jsonl --method onespace --model m", "newer akin");
    assert_error("akin clones few.jsonl --method wmd --model m", "newer akin");
    assert_error("akin clones few.jsonl --method onespace --model all.jsonl", "not a model");

    /* It would claim to know a language for which it has no tower. */
    g_auto(network_model) m = {0};
    assert_int_equal(network_model_read(&m, &suplearn_method, NULL, NULL), AKIN_OK);
    m.is_separate = false;
    assert_int_equal(network_model_write(&m, "shared", NULL), AKIN_OK);
    assert_error("akin clones few.jsonl --method suplearn --model shared", "is damaged");
}

static void vectors_go_out_and_come_in(G_GNUC_UNUSED void **state) {
    run(0,
        "akin train vectors all.jsonl -o a.bin && akin train vectors --vectors a.bin -o a.vec && "
        "akin train vectors --vectors a.vec -o b.bin && cmp a.bin b.bin");
    run(0, "akin train onespace all.jsonl --steps 3 -o own && "
           "akin train onespace all.jsonl --steps 3 --vectors a.vec -o given && cmp own given");
    run(0, "akin train vectors --vectors own -o b.txt && grep '^print ' b.txt");
}

static void separate_spaces_know_only_their_languages(G_GNUC_UNUSED void **state) {
    put_text("x.rb", "puts 1");
    static const char *const RUNS[][2] = {
        {"onespace", "--spaces separate"}, {"onespace", "--spaces rotated"}, {"suplearn", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(RUNS); i++) {
        g_autofree char *use =
            g_strdup_printf("akin clones --method %s --model m --all few.jsonl", RUNS[i][0]);
        g_autofree char *both = g_strdup_printf("akin train %s few.jsonl --steps 2 -o m %s && %s",
                                                RUNS[i][0], RUNS[i][1], use);
        run(0, both);
        g_autofree char *stranger = g_strconcat(use, " x.rb", NULL);
        run(0, stranger);
        assert_contains(out, "the model knows none of its words (1)\n  x.rb");
        g_autofree char *tune =
            g_strdup_printf("akin train %s few.jsonl x.rb --model m -o n", RUNS[i][0]);
        assert_error(tune, "x.rb is in ruby");
    }
}

static void clcdsa_rules_out_calls_that_are_described_differently(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) pages = g_string_new(
        "<a id='print'></a><p>w0</p><a id='puts'></a><p>w0</p><a id='sort'></a><p>w1</p>");
    for (int i = 0; i < 20; i++) g_string_append_printf(pages, "<p>w%d</p>", i % 2);
    put_text("api.html", pages->str);
    put_text("in/a.py", "print(1)\n");
    put_text("in/b.c", "int f(){puts(1);}");
    put_text("in/c.c", "int f(){sort(1);}");
    run(0, "akin train clcdsa few.jsonl in/c.c --docs api.html --steps 2 -o m");
    run(0, "akin clones in --method clcdsa --model m --all --format tsv");
    assert_contains(out, "a.py\tin/c.c\t0.000000");
    assert_lacks(out, "a.py\tin/b.c\t0.000000");
}

static void words_move_as_far_as_they_must(G_GNUC_UNUSED void **state) {
    put_vectors();
    put_text("in/a.py", "a + b + c * d * e");
    put_text("in/b.py", "a + b * c * d % e");
    run(0, "akin clones in --method wmd --model v.txt --all --format tsv");
    assert_contains(out, "in/a.py\tin/b.py\t0.823223\t0"); /* A quarter goes √2 of at most 2. */
    assert_error("akin clones in --method wmd --model v.txt", "too few");
    run(0, "akin clones in --method wmd --model v.txt --threshold 0.8 --format tsv");
    assert_contains(out, "in/a.py\tin/b.py\t0.823223\t1");
    run(0, "head -n 31 all.jsonl | grep python > p.jsonl && akin clones p.jsonl --method wmd "
           "--model v.txt");
    run(0, "akin eval few.jsonl --method wmd --model v.txt --map tokens --plot a.svg");
}

static void a_program_with_no_known_word_is_not_compared(G_GNUC_UNUSED void **state) {
    put_text("in/a.py", "print(1)");
    put_text("in/b.py", "print(2)");
    put_text("in/x.py", "zzqq");
    put_text("in/y.py", "wwkkj");
    run(0, "for m in onespace wmd; do akin clones in --method $m --all --format tsv; done | grep "
           "-c not-compared");
    assert_string_equal(out, "10\n");
    put_text("other.txt", "1 2\nword 1 0\n");
    assert_error("akin clones all.jsonl --method wmd --model other.txt", "the model knows no");
    assert_error("akin train onespace few.jsonl --vectors other.txt --steps 1 -o m",
                 "has a vector");
}

static void pruning_keeps_each_program_s_nearest(G_GNUC_UNUSED void **state) {
    enum { KEPT = 10, FLAGGED = 28 * 7 / 100 };
    put_problems("some.jsonl", 0, 14, 4);
    run(0, "akin train vectors all.jsonl -o v");
    g_autoptr(akin_collection) c = READ((akin_input){AKIN_INPUT_FILES, .path = "some.jsonl"});
    size_t count;
    const akin_submission *all = akin_collection_submissions(c, &count);
    akin_options options = {AKIN_DOES_IT_DO_THE_SAME, true, "v", .method = "wmd",
                            .select = AKIN_SELECT_ALL};
    g_autoptr(akin_result) pruned = NULL, exact = NULL;
    assert_int_equal(akin_check(&pruned, c, &options, NULL), AKIN_OK);
    g_autofree akin_labelled_pair *pairs = g_new(akin_labelled_pair, count * count);
    g_autofree akin_pair *found = g_new(akin_pair, count * count);
    akin_pair p;
    for (uint64_t cursor = 0; akin_result_next(&p, pruned, &cursor);) {
        found[p.a * count + p.b] = p;
        if (all[p.a].files->language != all[p.b].files->language)
            pairs[options.pair_count++] = (akin_labelled_pair){p.a, p.b, false};
    }
    options.select = AKIN_SELECT_PAIRS;
    options.pairs = pairs;
    assert_int_equal(akin_check(&exact, c, &options, NULL), AKIN_OK);
    g_autofree int *ranks = g_new0(int, count);
    size_t dropped = 0, flagged = 0;
    for (uint64_t cursor = 0; akin_result_next(&p, exact, &cursor);) {
        akin_pair other = found[p.a * count + p.b];
        int rank = ++ranks[strcmp(all[p.a].files->language->name, "c") == 0 ? p.a : p.b];
        if (rank < KEPT) assert_float_equal(other.score, p.score, 0);
        dropped += other.state == AKIN_PAIR_PRUNED;
        flagged += other.flagged;
    }
    assert_int_equal(dropped, 28 * (28 - KEPT));
    assert_int_equal(flagged, 28 * FLAGGED);
}

static void the_shipped_models_run_at_once(G_GNUC_UNUSED void **state) {
    put_text("in/gcd.py",
             "def gcd(a, b):\n    while b != 0:\n        a, b = b, a % b\n    return a\n");
    put_text("in/gcd.java",
             "class A {\nlong gcd(long a, long b) {\n return b == 0 ? a : gcd(b, a % b);\n}\n}\n");
    put_text("in/same.java",
             "class B {\nString f(String s) {\n for (int i = 0; i < s.length(); i++)\n"
             "  if (s.charAt(i) != s.charAt(s.length() - 1 - i)) return \"No\";\n return "
             "\"Yes\";\n}\n}\n");
    run(0, "akin clones in --method onespace --format tsv");
    assert_true(g_str_has_prefix(out, "in/gcd.java\tin/gcd.py\t"));
    assert_lacks(out, "same.java");
    run(0, "akin clones in --method onespace --unit function --min-tokens 10 --min-lines 1 --top 1 "
           "--format tsv");
    assert_true(g_str_has_prefix(out, "in/gcd.java:2-4\tin/gcd.py:1-4\t"));
    run(0, "for m in wmd suplearn clcdsa; do akin clones in --method $m --all --format tsv || "
           "exit; done | grep -c '^in/'");
    assert_string_equal(out, "9\n");
    run(0, "for m in onespace wmd; do akin clones in --method $m --top 1 --format side-by-side || "
           "exit; done");
    assert_contains(out, "gcd(b, a % b)");
    assert_contains(out, "no probability");
    assert_same_output("akin clones all.jsonl --method onespace --all --format tsv --jobs 1",
                       "akin clones all.jsonl --method onespace --all --format tsv --jobs 3");
}

static void maps_show_programs_and_tokens(G_GNUC_UNUSED void **state) {
    run(0, "akin eval few.jsonl --map programs --map-by problem --plot a.svg && grep -c "
           "'</title></circle>' a.svg");
    assert_true(g_str_has_suffix(out, "\n20\n"));
    run(0, "akin eval few.jsonl --method onespace --map tokens --plot a.svg && cat a.svg");
    assert_contains(out, "<title>&lt;&lt;: ");
    assert_contains(out, "<title>print: Python</title>");
    assert_lacks(out, "nan");
    assert_error("akin eval few.jsonl --method wmd --map programs --plot b.svg",
                 "no vectors of programs");
    assert_error("akin eval few.jsonl --map tokens", "--plot");
    run(1, "test -e b.svg");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(tokens_lose_case_underscores_and_comments),
    problems_test(documentation_gives_words_and_entries),
    problems_test(a_short_training_learns_and_can_be_tuned),
    problems_test(a_stopped_training_resumes_to_the_same_model),
    problems_test(a_training_that_diverges_writes_nothing),
    problems_test(settings_that_cannot_work_are_refused),
    problems_test(a_damaged_or_newer_model_is_refused),
    problems_test(vectors_go_out_and_come_in),
    problems_test(separate_spaces_know_only_their_languages),
    problems_test(clcdsa_rules_out_calls_that_are_described_differently),
    problems_test(words_move_as_far_as_they_must),
    problems_test(a_program_with_no_known_word_is_not_compared),
    problems_test(pruning_keeps_each_program_s_nearest),
    problems_test(the_shipped_models_run_at_once),
    problems_test(maps_show_programs_and_tokens),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
