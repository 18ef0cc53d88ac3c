/* For tests of the program as a user runs it. */
#pragma once
#include "support.h"

/* What the last command wrote. */
extern char *out, *errors;

/* Runs a shell command in which `akin` is the program under test. */
void run(int expected_status, const char *command);
void assert_same_output(const char *command, const char *other);
/* The command exits with 2, prints no report and names the cause. */
void assert_error(const char *command, const char *cause);

/* A test that runs in a copy of the example course. */
#define course_test(test) cmocka_unit_test_setup_teardown(test, enter_course, scratch_leave)
int enter_course(void **state);
