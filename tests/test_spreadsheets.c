/* Lists as spreadsheets save them give the result of a clean one, or name the cause. */
#include "reading.h"
#include "shell.h"

#define EVAL "akin eval submissions --listed --labels list.csv | grep -vi time"
#define TEAMS "akin check submissions --teams list.csv --format tsv"

static void assert_all_alike(const char *command, const char *const *lists) {
    put_text("list.csv", *lists);
    run(0, command);
    g_autofree char *clean = g_steal_pointer(&out);
    while (*++lists) {
        put_text("list.csv", *lists);
        run(0, command);
        assert_string_equal(out, clean);
    }
}

static void labels_may_be_translated_moved_or_numbered(G_GNUC_UNUSED void **state) {
    const char *german = "\uFEFFsep=;\r\nA;B;Kopie\r\n;;\r\n"
                         "student-01;student-02;FALSCH\r\nstudent-03;student-08;WAHR\r\n";
    assert_all_alike(
        EVAL, WORDS("student-01\tstudent-02\t0\nstudent-03\tstudent-08\t1\n", german,
                    "student-01;student-02;0,00\nstudent-03;student-08;1,00\n",
                    "copied,a,b\n0,student-01,student-02\n1,student-03,student-08\n",
                    ",a,b,copied\n0,student-01,student-02,0\n1,student-03,student-08,1\n",
                    "Our labels,,,\n,,,\n,student-01,student-02,0\n,student-03,student-08,1\n"));
}

static void a_team_is_never_dropped_as_a_comment(G_GNUC_UNUSED void **state) {
    assert_all_alike(TEAMS, WORDS("student-03,student-08\n",
                                  "Team,Member 1,Member 2\n#1,student-03,student-08\n",
                                  "# student-11,student-14\nstudent-03,student-08\n"));
    put_text("list.csv",
             "Team,Member 1,Member 2\n1,student-01,student-02\n#N/A,student-03,student-08\n");
    assert_error(TEAMS, "list.csv:3: \"#N/A\" is not the name");
}

static void a_person_is_spelled_one_way(G_GNUC_UNUSED void **state) {
    put_files("c", WORDS("a.py", "b.py", "c.py"));
    put_text("c/info.csv", "filename;full_name;id;ignored\na.py;Zoe\u0308 Sample;1001,0;EPÄTOSI\n"
                           "b.py;;;ИСТИНА\nc.py;Bob Test;7;perhaps\n");
    g_autoptr(akin_collection) collection = READ(PATH("c"));
    assert_people(
        collection,
        "Bob Test|Bob Test (7)|Bob Test|||1\nZoë Sample|Zoë Sample (1001)|Zoë Sample|||1\n");
    assert_explained(collection, "line 4: \"perhaps\" is neither true nor false");
}

static const struct CMUnitTest tests[] = {
    course_test(labels_may_be_translated_moved_or_numbered),
    course_test(a_team_is_never_dropped_as_a_comment),
    scratch_test(a_person_is_spelled_one_way),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
