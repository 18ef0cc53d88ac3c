/* akin-mpi, under mpirun on this machine. */
#include "course.h"
#include "shell.h"

#include <jansson.h>

/* Open MPI keeps memory to the end, which is no leak of akin's. */
#define MPIRUN                                                                                     \
    "ASAN_OPTIONS=detect_leaks=0 mpirun --allow-run-as-root --oversubscribe --bind-to none "       \
    "--mca oob_tcp_if_include lo --mca btl_tcp_if_include lo --mca pml ob1 "
#define BY_MEMORY MPIRUN "--mca btl self,vader "
#define BY_TCP MPIRUN "--mca btl self,tcp "
#define AKIN_MPI " \"$0-mpi\" "

/* Enough programs to need the search for candidates, with copies among them. */
static int enter_class(void **state) {
    if (scratch_enter(state) != 0) return -1;
    g_auto(course) c = honest_course(3, 170, 2);
    for (uint32_t i = 0; i < 8; i++) hand_in(&c, (i % 2 ? renamed : disguised)(code_of(&c, i)));
    g_autoptr(GString) rows = g_string_new(NULL);
    for (uint32_t i = 0; i < c.programs->len; i++) {
        g_autofree char *path = g_strdup_printf("class/%03u.py", i);
        put_text(path, code_of(&c, i));
        json_t *row = json_pack("{ss ss ss}", "id", path, "lang", "python", "code", code_of(&c, i));
        g_autofree char *line = json_dumps(row, 0);
        json_decref(row);
        g_string_append_printf(rows, "%s\n", line);
    }
    put_text("class.jsonl", rows->str);
    return 0;
}

#define class_test(test) cmocka_unit_test_setup_teardown(test, enter_class, scratch_leave)

static void assert_as_one_process(const char *launch, const char *arguments) {
    g_autofree char *alone = g_strconcat("akin ", arguments, " 2>&1", NULL);
    g_autofree char *shared =
        g_strconcat(launch, AKIN_MPI, arguments, " 2>errors >out; cat errors out", NULL);
    assert_same_output(alone, shared);
    assert_contains(out, "171.py");
    run(0, "test -z \"$(find .cache -name '*.shard*')\"");
}

static void any_number_of_ranks_prints_what_one_process_does(G_GNUC_UNUSED void **state) {
    const char *const launches[] = {BY_MEMORY "-n 1", BY_MEMORY "-n 2", BY_TCP "-n 2",
                                    BY_TCP "-n 3"};
    for (size_t i = 0; i < G_N_ELEMENTS(launches); i++) {
        assert_as_one_process(launches[i],
                              i % 2 ? "check class" : "check class.jsonl --format json");
        assert_as_one_process(launches[i],
                              i % 2 ? "clones class.jsonl --format tsv" : "clones class");
        assert_as_one_process(launches[i], "clones class.jsonl --unit file --format tsv");
    }
}

static void a_rank_that_dies_leaves_no_report_and_the_next_run_resumes(G_GNUC_UNUSED void **state) {
    run(0, "akin check class --format tsv -o expected");
    for (int meeting = 12; meeting <= 20; meeting += 8) {
        g_autofree char *command = g_strdup_printf("echo old >report; ! LAST_MEETING=%d " BY_TCP
                                                   "-x LAST_MEETING -n 3 \"$0-mpi-mortal\" check "
                                                   "class --format tsv -o report && cat report",
                                                   meeting);
        run(0, command);
        assert_string_equal(out, "old\n");
        run(0, BY_TCP "-n 2" AKIN_MPI "check class --format tsv -o report && cmp report expected");
        assert_contains(errors, "went on from the shards of an earlier run");
    }
}

static size_t times_in(const char *text, const char *part) {
    size_t times = 0;
    for (; (text = strstr(text, part)); text++) times++;
    return times;
}

static void an_error_is_told_once_whichever_rank_has_it(G_GNUC_UNUSED void **state) {
    assert_error(BY_MEMORY "-n 3" AKIN_MPI "check nowhere", "nowhere");
    assert_int_equal(times_in(errors, "akin: "), 1);
    assert_error(BY_MEMORY "-n 2" AKIN_MPI "check class --method uaem", "one process");
    assert_error("mkdir elsewhere; " BY_MEMORY "-n 1" AKIN_MPI
                 "check class : -n 1 -wdir elsewhere" AKIN_MPI "check class",
                 "rank 1: akin: ");
    run(1, BY_MEMORY "-n 2" AKIN_MPI "check class --fail-on flagged");
}

static const struct CMUnitTest tests[] = {
    class_test(any_number_of_ranks_prints_what_one_process_does),
    class_test(a_rank_that_dies_leaves_no_report_and_the_next_run_resumes),
    class_test(an_error_is_told_once_whichever_rank_has_it),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
