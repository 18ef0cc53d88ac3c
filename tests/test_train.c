/* Training, on a task that only learning can solve: each problem is a few ideas, and the two
 * programs for it call them by unrelated names. */
#include "compare/meaning/model.h"
#include "support.h"

#include <akin/train.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_trainer, akin_trainer_free)

enum { PROBLEMS = 130, IDEAS = 20, STEPS = 30 };

static void put_problems(void) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) rows = g_string_new(NULL), labels = g_string_new(NULL);
    for (int p = 0; p < PROBLEMS; p++) {
        int ideas[4];
        for (size_t i = 0; i < G_N_ELEMENTS(ideas); i++)
            ideas[i] = g_rand_int_range(random, 0, IDEAS);
        for (int side = 0; side < 2; side++) {
            g_string_append_printf(rows, "{\"id\": \"%d.%s\", \"problem\": %d, \"code\": \"", p,
                                   side ? "js" : "py", p);
            for (size_t i = 0; i < G_N_ELEMENTS(ideas); i++)
                g_string_append_printf(rows, "%s%c(x)\\n", side ? "zq" : "vk", 'a' + ideas[i]);
            g_string_append(rows, "\"}\n");
        }
        g_string_append_printf(labels, "%d.py\t%d.js\t1\n", p, p);
    }
    put_text("rows.jsonl", rows->str);
    put_text("labels.tsv", labels->str);
}

static akin_trainer *trainer_for(bool by_labels) {
    put_problems();
    g_autoptr(akin_collection) collection = READ({.path = "rows.jsonl"});
    akin_pair_file *file = NULL;
    akin_labels *labels = NULL;
    if (by_labels) {
        assert_int_equal(akin_pair_file_read(&file, "labels.tsv", NULL), AKIN_OK);
        assert_int_equal(akin_labels_find(&labels, file, collection, true, NULL), AKIN_OK);
    }
    akin_trainer *trainer = akin_trainer_new();
    assert_int_equal(akin_trainer_add(NULL, trainer, collection, labels, NULL, NULL), AKIN_OK);
    akin_labels_free(labels);
    akin_pair_file_free(file);
    return trainer;
}

typedef struct {
    akin_validation first, best;
    size_t count;
} history;

static GBytes *bytes_of(const char *path) {
    char *bytes;
    size_t size;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

/* Also keeps an early checkpoint, as a kill would. */
static void note(const akin_validation *v, void *context) {
    history *h = context;
    if (!h->count++) h->first = *v;
    if (v->is_best) h->best = *v;
    if (h->count != 4 || !g_file_test("a.checkpoint", G_FILE_TEST_EXISTS)) return;
    g_autoptr(GBytes) early = bytes_of("a.checkpoint");
    put_bytes("b.checkpoint", g_bytes_get_data(early, NULL), g_bytes_get_size(early));
}

static history train(const akin_trainer *trainer, akin_training training, akin_options options) {
    history h = {0};
    akin_error err;
    training.report = note;
    training.report_context = &h;
    if (akin_train(trainer, &training, &options, &err)) fail_msg("%s", err.message);
    return h;
}

static void it_learns_what_holds_for_unseen_problems(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_trainer) trainer = trainer_for(false);
    history h = train(trainer, (akin_training){"a", .steps = STEPS}, (akin_options){0});
    assert_true(h.first.is_validated && h.first.accuracy < 0.3);
    assert_true(h.best.accuracy > 0.7);
    assert_false(g_file_test("a.checkpoint", G_FILE_TEST_EXISTS));

    /* The file holds what was learned, so fine-tuning starts about there. */
    history again = train(trainer, (akin_training){"c", .steps = 1}, (akin_options){.model = "a"});
    assert_float_equal(again.first.loss, h.best.loss, 0.1);
}

static void a_few_pairs_leave_the_calibration_as_it_was(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_trainer) trainer = trainer_for(false);
    model shipped, tuned;
    assert_int_equal(model_open(&shipped, AKIN_TESTS_DIR "/../models/default.model", NULL),
                     AKIN_OK);
    train(trainer, (akin_training){"c", .steps = 1},
          (akin_options){.model = AKIN_TESTS_DIR "/../models/default.model"});
    assert_int_equal(model_open(&tuned, "c", NULL), AKIN_OK);
    assert_memory_equal(tuned.header->clue_weights, shipped.header->clue_weights,
                        sizeof tuned.header->clue_weights);
    model_close(&shipped);
    model_close(&tuned);
}

static void labels_that_contradict_each_other_are_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_collection) three =
        READ(TEXT_INPUT("a.py", "f()"), TEXT_INPUT("b.py", "g()"), TEXT_INPUT("c.py", "h()"));
    akin_labels labels = {(akin_labelled_pair[]){{0, 1, true}, {0, 2, true}, {1, 2, false}}, 3};
    g_autoptr(akin_trainer) trainer = akin_trainer_new();
    akin_error err;
    assert_int_equal(akin_trainer_add(NULL, trainer, three, &labels, NULL, &err), AKIN_EINVAL);
    assert_contains(err.message, "b.py and c.py");
}

static void resuming_and_threads_change_no_byte(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_trainer) trainer = trainer_for(true);
    train(trainer, (akin_training){"a", .steps = STEPS}, (akin_options){.jobs = 1});
    akin_error err;
    akin_training resumed = {"b", .steps = STEPS, .resume = true}, reseeded = resumed;
    reseeded.seed = 2;
    assert_int_equal(akin_train(trainer, &reseeded, NULL, &err), AKIN_EINVAL);
    assert_contains(err.message, "another seed");
    assert_int_equal(akin_train(trainer, &(akin_training){.output = "b"}, NULL, &err), AKIN_EINVAL);
    assert_contains(err.message, "--resume");

    assert_true(train(trainer, resumed, (akin_options){.jobs = 3}).first.step > STEPS / 5);
    g_autoptr(GBytes) a = bytes_of("a"), b = bytes_of("b");
    assert_true(g_bytes_equal(a, b));

    put_text("b.checkpoint", "cut");
    assert_int_equal(akin_train(trainer, &resumed, NULL, &err), AKIN_EINVAL);
    assert_contains(err.message, "damaged");
    g_autoptr(GBytes) kept = bytes_of("b");
    assert_true(g_bytes_equal(a, kept));
}

static void it_stops_when_it_gets_no_better(G_GNUC_UNUSED void **state) {
    /* All problems have the same program, so there is nothing to learn. */
    g_autoptr(GString) rows = g_string_new(NULL);
    for (int i = 0; i < 400; i++)
        g_string_append_printf(rows, "{\"id\": \"%d.py\", \"problem\": %d, \"code\": \"f(x)\"}\n",
                               i, i / 2);
    put_text("rows.jsonl", rows->str);
    g_autoptr(akin_collection) collection = READ({.path = "rows.jsonl"});
    g_autoptr(akin_trainer) trainer = akin_trainer_new();
    assert_int_equal(akin_trainer_add(NULL, trainer, collection, NULL, NULL, NULL), AKIN_OK);
    assert_true(train(trainer, (akin_training){"c", .steps = STEPS}, (akin_options){0}).count < 11);
}

static void plain_source_teaches_by_its_functions(G_GNUC_UNUSED void **state) {
    g_autoptr(akin_trainer) trainer = akin_trainer_new();
    for (int functions = 2; functions <= 20; functions *= 10) {
        g_autofree char *code = random_program(1, functions);
        g_autoptr(akin_collection) collection = READ(TEXT_INPUT("a.py", code));
        assert_int_equal(akin_trainer_add(NULL, trainer, collection, NULL, NULL, NULL),
                         functions == 2 ? AKIN_EEMPTY : AKIN_OK);
    }
    assert_int_equal(akin_train(trainer, &(akin_training){.output = "."}, NULL, NULL), AKIN_EINVAL);
    assert_int_equal(akin_train(trainer, &(akin_training){.output = "c"}, NULL, NULL), AKIN_EEMPTY);
}

static const struct CMUnitTest tests[] = {
    scratch_test(it_learns_what_holds_for_unseen_problems),
    scratch_test(resuming_and_threads_change_no_byte),
    scratch_test(a_few_pairs_leave_the_calibration_as_it_was),
    scratch_test(labels_that_contradict_each_other_are_refused),
    scratch_test(it_stops_when_it_gets_no_better),
    scratch_test(plain_source_teaches_by_its_functions),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
