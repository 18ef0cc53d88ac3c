/* How `akin compare A B --among DOWNLOAD` finds its two students, who are samples. */
#include "reading.h"
#include "shell.h"

static void a_student_is_found_by_name_or_by_what_they_uploaded(G_GNUC_UNUSED void **state) {
    put_random("d/Ann_1_assignsubmission_file/a.py", "", 1);
    put_random("d/Bob_2_assignsubmission_file_a.py", "", 2);
    put_random("d/Bob_3_assignsubmission_file_a.py", "", 3);
    pack("d.zip", "d");
    assert_same_output("akin compare Ann 'Bob (2)' --among d",
                       "akin compare ./d/Ann_1*/ d/Bob_2* --among d");
    assert_same_output("akin compare Ann 'Bob (3)' --among d.zip",
                       "akin compare d.zip/Ann_1_assignsubmission_file "
                       "d.zip/Bob_3_assignsubmission_file_a.py --among d.zip");
    assert_error("akin compare Ann Bob --among d.zip", "did you mean Bob (2)?");
    assert_error("akin compare Ann d --among d", "d is not one of the submissions");
}

static const struct CMUnitTest tests[] = {
    course_test(a_student_is_found_by_name_or_by_what_they_uploaded),
};

int main(void) { return cmocka_run_group_tests(tests, NULL, NULL); }
