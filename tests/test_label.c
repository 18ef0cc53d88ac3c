/* The file of grades, what follows from it, and the server. web/test has the page's tests. */
#include "shell.h"

#include "input/text_file.h"
#include "tools/label/agreement.h"
#include "tools/label/questions.h"

#include <arpa/inet.h>
#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_grades, akin_grades_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_site, akin_site_free)

#define HEADING "{\"format\":\"akin-grades\",\"version\":1}\n"
#define LINE "{\"rater\":\"Ann\",\"a\":\"a\",\"b\":\"b\",\"code\":\"0\",\"grade\":4}"

static akin_grades *open_grades(void) {
    akin_grades *g;
    akin_error err;
    if (akin_grades_open(&g, "g", true, &err)) fail_msg("%s", err.message);
    return g;
}

static void add(akin_grades *g, const char *name, const char *a, const char *b, int grade,
                known_answer known) {
    assert_int_equal(grades_add(g, grades_pair(g, a, b, "0"), name, grade, known, NULL), AKIN_OK);
}

static void assert_file(const char *path, const char *expected) {
    g_autofree char *text = get_text(path);
    assert_string_equal(text, expected);
}

static void alpha_matches_worked_examples(G_GNUC_UNUSED void **state) {
    /* Shrout and Fleiss's six targets and four judges. Their ICC(3,k), 0.91, is alpha. */
    const uint8_t judged[] = {9, 2, 5, 8, 6,  1, 3, 2, 8, 4, 6, 8,
                              7, 1, 2, 6, 10, 5, 6, 9, 6, 2, 4, 7};
    assert_float_equal(cronbach_alpha(judged, 6, 4), 0.9093, 1e-4);
    /* Both raters' variances are 1, and that of the sums 2, 5 and 5 is 3. */
    assert_float_equal(cronbach_alpha((uint8_t[]){1, 1, 2, 3, 3, 2}, 3, 2), 2 * (1 - 2.0 / 3),
                       1e-6);
    assert_true(isnan(cronbach_alpha((uint8_t[]){1, 5, 5, 1}, 2, 2)));
}

static void labels_are_the_trusted_raters_consensus(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_grades) g = open_grades();
    const char *raters[] = {"Ann", "Bob", "Eve\033[2J"}, *others[] = {"b", "c", "d", "e"};
    const int grades[][4] = {{1, 2, 3, 0}, {1, 3, 2, 3}, {5, 5, 5, 1}};
    add(g, " ANN", "b", "a", 5, NOT_KNOWN); /* She changes her mind below. */
    for (size_t r = 0; r < 3; r++) {
        for (size_t i = 0; i < 4; i++) add(g, raters[r], "a", others[i], grades[r][i], NOT_KNOWN);
        add(g, raters[r], "x", "y", r == 0 ? 3 : 2, KNOWN_SIMILAR);
        add(g, raters[r], "x", "z", r == 2 ? 3 : 2, KNOWN_DIFFERENT);
    }
    run(0, "akin label --grades g -o labels.tsv");
    assert_contains(out, "     3            1                2      0  yes     ANN\n"
                         "     4            0                2      1  yes     Bob\n"
                         "     4            0                2      2  NO      Eve\\x1B[2J\n");
    assert_contains(out, "     2      3  0.667\n");
    assert_contains(out, "1 similar, 1 different, 2 without a consensus");
    assert_file("labels.tsv",
                "first\tsecond\tlabel\tgrade\traters\na\tb\t0\t1.00\t2\na\te\t1\t3.00\t1\n");
    assert_error("akin label --grades g -o ./g", "would overwrite");
    assert_error("akin label --grades missing", "cannot open missing");
}

static void labels_feed_eval_and_train_whatever_the_names(G_GNUC_UNUSED void **state) {
    const char *names[] = {"=a.py", " b.py", "c,\"c\".py", "d\t.py", "e.py", "f.py", "g.py"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat("code/", names[i], NULL), *code = random_program(i, 1);
        put_text(path, code);
    }
    g_autoptr(akin_grades) g = open_grades();
    add(g, "Ann", names[0], names[1], 3, NOT_KNOWN);
    add(g, "Ann", names[1], names[2], 5, NOT_KNOWN);
    add(g, "Ann", names[0], names[2], 1, NOT_KNOWN);
    add(g, "Ann", names[3], names[4], 2, NOT_KNOWN);
    run(0, "akin label --grades g -o all.tsv >/dev/null && "
           "akin eval code --labels all.tsv --listed --question same --format json");
    assert_contains(out, "\"true_pairs\": 2");
    run(0, "akin label --grades g -o some.tsv --for-training && cat some.tsv");
    assert_contains(out, "1 similar, 2 different; left out 1");
    assert_contains(out, "./=a.py\t");
    assert_contains(out, "\t1\t5.00\t1\n");
    run(0, "akin train default code --labels some.tsv --steps 1 -o new.model "
           "--model " AKIN_TESTS_DIR "/../models/default.model");
}

static void a_cut_at_any_byte_keeps_the_whole_lines(G_GNUC_UNUSED void **state) {
    const char whole[] = HEADING LINE "\n";
    for (size_t length = 0; length < sizeof whole; length++) {
        put_bytes("g", whole, length);
        akin_grades *g = open_grades();
        add(g, "Bob", "a", "b", 1, NOT_KNOWN);
        akin_grades_free(g);
        g = open_grades();
        assert_int_equal(g_tree_nnodes(g->raters), length >= strlen(HEADING LINE) ? 2 : 1);
        akin_grades_free(g);
    }
    const char zeroed[] = HEADING LINE "\n\0\0\0\0:4}\n";
    put_bytes("g", zeroed, sizeof zeroed - 1);
    run(0, "akin label --grades g");
    assert_contains(out, "1 similar");
    assert_contains(out, "cut short");
}

static void other_files_are_refused_untouched(G_GNUC_UNUSED void **state) {
    const char *cases[][2] = {{"print(1)", "g:1: this is not a file of grades"},
                              {LINE "\n", "g:1: this is not a file of grades"},
                              {"{\"format\":\"akin-grades\",\"version\":2}\n{\"cut", "newer"},
                              {HEADING "{\"rater\n" LINE, "g:2: this line is not a grade"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_text("g", cases[i][0]);
        akin_grades *g;
        akin_error err;
        assert_int_equal(akin_grades_open(&g, "g", true, &err), AKIN_EINVAL);
        assert_contains(err.message, cases[i][1]);
        assert_file("g", cases[i][0]);
    }
    put_text("g", "\xEF\xBB\xBF" HEADING "\r\n" LINE "\r\n" HEADING LINE);
    g_autoptr(akin_grades) joined = open_grades();
    assert_int_equal(g_tree_nnodes(joined->pairs), 1);
    akin_grades *second;
    akin_error err;
    assert_int_equal(akin_grades_open(&second, "g", true, &err), AKIN_EIO);
    assert_contains(err.message, "another akin");
}

static void a_grade_that_is_not_on_disk_does_not_count(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_grades) g = open_grades();
    graded_pair *pair = grades_pair(g, "a", "b", "0");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){sizeof HEADING + 9, usual.rlim_max});
    akin_status status = grades_add(g, pair, "Ann", 5, NOT_KNOWN, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, AKIN_EIO);
    assert_null(vote_of(pair, "ann"));
    assert_file("g", HEADING);
    add(g, "Ann", "a", "b", 5, NOT_KNOWN);
    run(0, "cp g copy && mv copy g");
    assert_int_equal(grades_add(g, pair, "Ann", 1, NOT_KNOWN, NULL), AKIN_EIO);
    assert_int_equal(vote_of(pair, "ann")->grade, 5);
}

/* Twenty programs, of which each even one has a near copy. */
static akin_collection *read_programs(uint32_t seed) {
    for (uint32_t i = 0; i < 20; i++) {
        g_autofree char *path = g_strdup_printf("code/%02u.py", i);
        g_autofree char *code = random_program(seed + i / 2, 2);
        g_autofree char *text = g_strconcat(code, i % 2 ? "print(1)\n" : "", NULL);
        put_text(path, text);
    }
    return READ({.role = AKIN_INPUT_FILES, .path = "code"});
}

static void a_sample_spans_the_scores_and_every_fifth_tests(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) c = read_programs(1);
    g_autoptr(akin_grades) g = open_grades();
    akin_labels trust = {(akin_labelled_pair[]){{0, 1, true}, {0, 2, false}}, 2};
    akin_site_options options = {.sample = 20, .trust = &trust};
    question_list all;
    assert_int_equal(choose_questions(&all, g, c, &options, NULL, NULL), AKIN_OK);
    assert_int_equal(all.count, 22);
    assert_int_equal(g_tree_nnodes(g->pairs), 22);
    const akin_submission *first = akin_collection_submissions(c, &(size_t){0});
    size_t copies = 0;
    for (size_t i = 0; i < all.count; i++) {
        const question *q = &all.at[i];
        assert_int_equal(q->known != NOT_KNOWN, i == 4 || i == 9);
        copies += !q->known && (q->sides[0] - first) / 2 == (q->sides[1] - first) / 2;
    }
    assert_in_range(copies, 3, 9); /* By chance it would be one. */
    g_free(all.at);

    g_autoptr(akin_collection) changed = read_programs(50);
    akin_error err;
    options = (akin_site_options){.pairs = &trust};
    assert_int_equal(choose_questions(&all, g, changed, &options, NULL, &err), AKIN_EINVAL);
    assert_contains(err.message, "grades for other code");
    g_free(all.at);
}

/* In `request`, ROOT stands for the secret path and PORT for the port. */
static void assert_reply(const akin_site *site, const char *request, const char *expected) {
    g_autoptr(GUri) uri = g_uri_parse(akin_site_address(site), G_URI_FLAGS_NONE, NULL);
    g_autofree char *port = g_strdup_printf("%d", g_uri_get_port(uri));
    g_autoptr(GString) text = g_string_new(request);
    g_string_replace(text, "ROOT", g_uri_get_path(uri), 0);
    g_string_replace(text, "PORT", port, 0);
    g_string_append(text, "\r\nConnection: close\r\n\r\n");
    struct sockaddr_in to = {.sin_family = AF_INET,
                             .sin_port = htons(g_uri_get_port(uri)),
                             .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int connection = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(connection, (struct sockaddr *)&to, sizeof to), 0);
    assert_int_equal(write(connection, text->str, text->len), text->len);
    g_string_truncate(text, 0);
    assert_int_equal(read_to_end(text, connection, SIZE_MAX), 0);
    close(connection);
    assert_contains(text->str, expected);
    assert_lacks(text->str, "00.py");
}

#define HOST " HTTP/1.1\r\nHost: 127.0.0.1:PORT"
#define OWN HOST "\r\nOrigin: http://127.0.0.1:PORT"
#define GRADE "POST ROOTgrade?rater=Ann&at=0&grade=5"

static void the_server_answers_its_own_page_alone(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) c = read_programs(1);
    g_autoptr(akin_grades) g = open_grades();
    akin_site_options options = {.pairs = &(akin_labels){&(akin_labelled_pair){0, 1, false}, 1}};
    g_autoptr(akin_site) site = NULL;
    assert_int_equal(akin_site_start(&site, g, c, &options, NULL, NULL), AKIN_OK);
    const char *cases[][2] = {
        {"GET ROOT" HOST, "<!doctype html>"},
        {"GET ROOT HTTP/1.1\r\nHost: localhost:PORT", "frame-ancestors 'none'"},
        {"POST ROOTnext?rater=Ann" OWN, "\"language\":\"Python\""},
        {"GET /" HOST, "403 Forbidden"},
        {"GET /00000000000000000000000000000000/" HOST, "403 Forbidden"},
        {"GET ROOT HTTP/1.1\r\nHost: other.test:PORT", "403 Forbidden"},
        {"GET ROOT" HOST "\r\nSec-Fetch-Site: same-site", "403 Forbidden"},
        {GRADE HOST, "403 Forbidden"},
        {GRADE HOST "\r\nOrigin: null", "403 Forbidden"},
        {GRADE HOST "\r\nOrigin: http://127.0.0.1:1", "403 Forbidden"},
        {"GET ROOTgrade?rater=Ann&at=0&grade=5" OWN, "404 Not Found"},
        {"GET ROOT../g" HOST, "404 Not Found"},
        {"POST ROOTgrade?rater=Ann&at=1&grade=5" OWN, "no such"},
        {"POST ROOTgrade?rater=Ann&at=0&grade=6" OWN, "no such"},
        {"POST ROOTgrade?rater=%FF&at=0&grade=5" OWN, RATER_RULE},
        {"POST ROOTgrade?rater=+&at=0&grade=5" OWN, RATER_RULE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) assert_reply(site, cases[i][0], cases[i][1]);
    assert_file("g", HEADING);
    assert_reply(site, GRADE OWN, "{\"at\":1,\"done\":1,\"total\":1}");
    g_autofree char *text = get_text("g");
    assert_contains(text, "{\"rater\":\"Ann\",\"a\":\"00.py\",\"b\":\"01.py\"");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(alpha_matches_worked_examples),
    scratch_test(labels_are_the_trusted_raters_consensus),
    scratch_test(labels_feed_eval_and_train_whatever_the_names),
    scratch_test(a_cut_at_any_byte_keeps_the_whole_lines),
    scratch_test(other_files_are_refused_untouched),
    scratch_test(a_grade_that_is_not_on_disk_does_not_count),
    scratch_test(a_sample_spans_the_scores_and_every_fifth_tests),
    scratch_test(the_server_answers_its_own_page_alone),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
