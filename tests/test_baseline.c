#include "clones_support.h"
#include "decide/gate/baseline.h"

#define KNOWN "akin clones . --baseline .known "
#define GATE KNOWN "--fail-on new"
#define UPDATE KNOWN "--update-baseline"

/* As a user runs it */

static void known_clones_pass_wherever_they_go(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " UPDATE " --fail-on new");
    assert_contains(out, "1 class of clones, none new.");
    assert_lacks(out, "d.py");
    assert_same_output("cat .known", "sed -i '1i\\\n# Moved.' d.py; " UPDATE " >&2; cat .known");
    run(0, "mkdir lib; mv a.py lib/sums.py; " GATE);
    run(0, "cat d.py >>b.py; rm d.py; " GATE);
    run(0, "sed -i 's/total/sum/g; s/<= 0/< 1/' b.py lib/sums.py; " GATE);
    run(1, KNOWN "--fail-on any");
}

static void one_more_copy_is_new(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " UPDATE);
    run(1, "cp a.py 0.py; " GATE);
    assert_contains(out, "./0.py:1-13  invoice_total  (new)\n   ./a.py:1-13  invoice_total\n");
    run(1, "rm 0.py; cat a.py >>d.py; " GATE);
    run(1, "sed 's/total/sum/g; /continue/d' a.py >e.py; cp a.py d.py; " GATE);
    run(1, "rm e.py; cp b.py e.py; " GATE " --format editor");
    assert_contains(out, "e.py");
    assert_lacks(out, "d.py");
}

static void near_misses_are_known_too(G_GNUC_UNUSED void **state) {
    run(0, "sed 's/<= 0/< 1/' a.py >d.py; " UPDATE " --unit function --threshold 0.97");
    assert_contains(out, "No clones");
    run(0, GATE " --unit function --threshold 0.88");
    assert_contains(out, "1 class of clones, none new");
    run(1, "cp a.py e.py; " GATE " --unit function --threshold 0.97");
}

static void part_of_a_tree_leaves_the_rest_alone(G_GNUC_UNUSED void **state) {
    run(0, "mkdir part; cp a.py d.py; cp a.py part; " UPDATE);
    run(1, "cp a.py part/e.py; akin clones part --baseline .known --fail-on new");
    run(0, "akin clones part --baseline .known --update-baseline && " GATE);
}

static void an_update_of_a_part_keeps_what_it_cannot_judge(G_GNUC_UNUSED void **state) {
    run(0, "mkdir part; cp a.py part; cp b.py e.py; " UPDATE " --accept b.py:1 --reason fine");
    run(0, "cp .known .before; mv b.py moved.py; for part in part part/a.py a.py; do "
           "akin clones $part --baseline .known --update-baseline && cmp .known .before || exit; "
           "done; " GATE);
    run(0, UPDATE " --exclude part && " GATE);
    run(1, "rm a.py; " UPDATE " --exclude e.py; cp part/a.py .; " GATE);
}

static void an_accepted_clone_keeps_its_reason(G_GNUC_UNUSED void **state) {
    run(1, "cp a.py d.py; cp b.py e.py; " GATE " --accept d.py:4 --reason 'Naïve, \"but\" fine'");
    assert_contains(out, "1 class of clones, 1 new, 1 accepted");
    assert_lacks(out, "d.py");
    run(0, "mv d.py f.py; sed -i 's/<= 0/< 1/' a.py; " UPDATE
           " >&2; grep fine .known | cut -d , -f 1");
    assert_string_equal(out, "{\"file\": \"a.py\"\n{\"file\": \"f.py\"\n");
    run(0, "rm e.py; " UPDATE " --min-lines 99 >&2; " KNOWN "--fail-on any");
    run(1, "cp a.py g.py; " GATE);
    run(0, "rm a.py f.py g.py; " UPDATE " >&2; wc -l <.known");
    assert_string_equal(out, "1\n");
    assert_error(KNOWN "--accept b.py:1 --reason x", "no clone at b.py:1");
    assert_error(KNOWN "--accept b.py --reason x", "PATH:LINE");
    assert_error(KNOWN "--accept b.py:1", "--reason");
}

static void other_files_are_refused_untouched(G_GNUC_UNUSED void **state) {
    assert_error(GATE, "--update-baseline writes it");
    assert_error(UPDATE " -o .known", "overwrite the baseline");
    assert_error("akin clones . --update-baseline", "name the baseline");
    static const char *const cases[][2] = {
        {"{\"akin-baseline\": 2}\n", "newer akin"},
        {"{\"version\": 1, \"fingerprints\": {}}\n", "no baseline of akin"},
        {"print(1)\n", "no baseline of akin"},
        {"{\"akin-baseline\": 1, \"model\": \"0\"}\n<<<<<<< HEAD\n", "line 2: a merge conflict"},
        {"{\"akin-baseline\": 1, \"model\": \"0\"}\n{\"file\": \"a.py\", \"ha", "line 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_text(".known", cases[i][0]);
        assert_error(UPDATE, cases[i][1]);
        g_autofree char *after = get_text(".known");
        assert_string_equal(after, cases[i][0]);
    }
}

static void the_baselines_of_two_branches_merge(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " UPDATE "; mv .known .one; mv d.py .d; cp b.py e.py; " UPDATE);
    run(0, "mv .d d.py; cat .one >>.known; sed -i 's/$/\\r/' .known; " GATE);
}

/* Samples are kept in users' files. If they change, the format needs a new version. */
static void samples_are_as_they_were(G_GNUC_UNUSED void **state) {
    run(0, "cp a.py d.py; " UPDATE " >&2; cat .known");
    assert_contains(out, "6tnEjWbBXa0991sbmgZWxG1K//Y3fFngm6aIoMs1LqyfNmZM87KvfTHR");
}

/* On results that are made up, so that classes can be cut and grouped at will. Each file is the
 * same long program. */

enum { FILES = 5, MOST_CLASSES = 64 };

typedef struct {
    akin_file files[FILES];
    akin_file_measures measures[FILES];
    akin_clone clones[MOST_CLASSES][FILES];
    akin_clone_class classes[MOST_CLASSES];
    akin_duplicates found;
} made_up;

static void start(made_up *m, const char *text, const char *const *paths, uint64_t model) {
    const akin_language *python;
    for (size_t i = 0; !g_str_equal((python = akin_language_at(i))->name, "python");) i++;
    for (size_t i = 0; i < FILES; i++) {
        m->files[i] =
            (akin_file){.path = paths[i], .language = python, .text = text, .length = strlen(text)};
        m->measures[i] = (akin_file_measures){.file = &m->files[i]};
    }
    m->found = (akin_duplicates){
        .classes = m->classes, .files = m->measures, .file_count = FILES, .model = model};
}

/* The files are given as digits. */
static void add(made_up *m, const char *files, uint32_t from, uint32_t to, akin_clone_kind kind) {
    size_t n = m->found.class_count++;
    m->classes[n] = (akin_clone_class){m->clones[n], strlen(files), .kind = kind};
    for (size_t i = 0; files[i]; i++)
        m->clones[n][i] =
            (akin_clone){{&m->files[files[i] - '0'], .start = from, .end = to},
                         .kind = kind,
                         .fingerprint = ((uint64_t)from << 32 | to) +
                                        (kind == AKIN_CLONE_SAME_BEHAVIOUR ? files[i] : 0)};
}

/* Bytes 1,000 to 5,000, cut at random, and with edges that are a little off. */
static void add_pieces(made_up *m, const char *files, GRand *random) {
    for (uint32_t from = 1000, to; from < 5000; from = to) {
        to = from + g_rand_int_range(random, 400, 2000);
        if (to > 4600) to = 5000;
        add(m, files, from + g_rand_int_range(random, -30, 30), to, AKIN_CLONE_EXACT);
        if (g_rand_boolean(random)) add(m, files, from + 50, to - 50, AKIN_CLONE_EXACT);
    }
}

static size_t count_new(const made_up *m, const akin_baseline *baseline) {
    akin_review *review =
        akin_review_new(&m->found, &(akin_review_options){"/", .baseline = baseline});
    size_t count = review->new_count;
    akin_review_free(review);
    return count;
}

static const char *const paths[] = {"0", "1", "2", "3", "4"};
static const akin_baseline_edit everything = {"/", .update = true};

static void edges_and_groups_do_not_matter_but_numbers_do(G_GNUC_UNUSED void **state) {
    for (uint32_t seed = 0; seed < 20; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *text = random_program(seed, 60);
        assert_true(strlen(text) > 8000);
        made_up m;
        start(&m, text, paths, 0);
        add_pieces(&m, "01", random);
        add_pieces(&m, "23", random);
        g_autoptr(akin_baseline) baseline = baseline_record(&m.found, &everything);
        assert_int_equal(count_new(&m, baseline), 0);

        start(&m, text, seed % 2 ? paths : (const char *[]){"0", "1", "moved", "3", "4"}, 0);
        add_pieces(&m, "0123", random);
        assert_int_equal(count_new(&m, baseline), 0);
        add(&m, "04", 2000, 2500, AKIN_CLONE_EXACT);
        assert_int_equal(count_new(&m, baseline), 1);
        add(&m, "01", 6000, 6500, AKIN_CLONE_EXACT);
        assert_int_equal(count_new(&m, baseline), 2);
    }
}

static void code_that_is_no_longer_a_copy_vouches_for_none(G_GNUC_UNUSED void **state) {
    g_autofree char *part = random_program(1, 10), *text = g_strconcat(part, part, NULL);
    uint32_t size = strlen(part);
    made_up m;
    start(&m, text, paths, 0);
    add(&m, "01", 0, size, AKIN_CLONE_EXACT);
    g_autoptr(akin_baseline) baseline = baseline_record(&m.found, &everything);
    m.found.class_count = 0;
    add(&m, "01", size, 2 * size - 300, AKIN_CLONE_EXACT);
    assert_int_equal(count_new(&m, baseline), 1);
}

static void a_copy_within_a_known_clone_that_grew_is_new(G_GNUC_UNUSED void **state) {
    g_autofree char *text = random_program(1, 60);
    made_up m;
    start(&m, text, paths, 0);
    add(&m, "01", 0, 3000, AKIN_CLONE_EXACT);
    g_autoptr(akin_baseline) baseline = baseline_record(&m.found, &everything);
    m.found.class_count = 0;
    add(&m, "01", 0, 3600, AKIN_CLONE_EXACT);
    add(&m, "01", 1000, 1500, AKIN_CLONE_EXACT);
    assert_int_equal(count_new(&m, baseline), 0);
    add(&m, "01", 3000, 3600, AKIN_CLONE_EXACT);
    assert_int_equal(count_new(&m, baseline), 1);
}

static void what_only_a_new_model_finds_is_not_new(G_GNUC_UNUSED void **state) {
    g_autofree char *text = random_program(1, 60);
    made_up m;
    start(&m, text, paths, 7);
    add(&m, "01", 0, 500, AKIN_CLONE_SAME_BEHAVIOUR);
    g_autoptr(akin_baseline) baseline = baseline_record(&m.found, &everything);
    add(&m, "23", 1000, 1500, AKIN_CLONE_SAME_BEHAVIOUR);
    assert_int_equal(count_new(&m, baseline), 1);
    m.found.model = 8;
    assert_int_equal(count_new(&m, baseline), 0);
    m.clones[1][1].kind = AKIN_CLONE_RENAMED;
    assert_int_equal(count_new(&m, baseline), 1);
    /* This model has dropped the first class, whose second entry must not pass to a third file. */
    m.found.class_count = 0;
    add(&m, "04", 0, 500, AKIN_CLONE_EXACT);
    assert_int_equal(count_new(&m, baseline), 1);
}

static const struct CMUnitTest tests[] = {
    project_test(known_clones_pass_wherever_they_go),
    project_test(one_more_copy_is_new),
    project_test(near_misses_are_known_too),
    project_test(part_of_a_tree_leaves_the_rest_alone),
    project_test(an_update_of_a_part_keeps_what_it_cannot_judge),
    project_test(an_accepted_clone_keeps_its_reason),
    project_test(other_files_are_refused_untouched),
    project_test(the_baselines_of_two_branches_merge),
    project_test(samples_are_as_they_were),
    scratch_test(edges_and_groups_do_not_matter_but_numbers_do),
    scratch_test(code_that_is_no_longer_a_copy_vouches_for_none),
    scratch_test(a_copy_within_a_known_clone_that_grew_is_new),
    scratch_test(what_only_a_new_model_finds_is_not_new),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
