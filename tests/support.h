/* What the test programs share. Every helper fails the running test if it cannot do its job. */
#pragma once
#include <akin/akin.h>
#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* The library has a function of this name, in base/error.h. Tests use fail_msg. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool expected, const char *file, int line);

/* A test that runs in an empty working folder, which is removed afterwards. */
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

/* Each writes a file, and makes the folders above it. */
void put_bytes(const char *path, const void *bytes, size_t length);
void put_text(const char *path, const char *text);
/* The caller frees the result. */
char *get_text(const char *path);

/* A Python program of `functions` functions, about eight lines each. Different seeds give
 * unrelated programs. The caller frees the result. */
char *random_program(uint32_t seed, int functions);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_collection, akin_collection_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_result, akin_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_evidence, akin_evidence_free)

/* An akin_input for a file in memory. */
#define TEXT_INPUT(name, code)                                                                     \
    ((akin_input){.path = (name), .text = (code), .length = strlen(code)})
/* Reads the akin_input values that it is given. */
#define READ(...)                                                                                  \
    read_inputs((akin_input[]){__VA_ARGS__},                                                       \
                sizeof((akin_input[]){__VA_ARGS__}) / sizeof(akin_input))
akin_collection *read_inputs(const akin_input *inputs, size_t count);
akin_result *check_collection(const akin_collection *collection, akin_selection select);

/* A line "NAME: FILE FILE" for each submission, "+ PATH" for each file of starter code and
 * "- PATH: REASON" for each that was skipped. The caller frees the result. */
char *describe_collection(const akin_collection *collection);
/* The file of a collection that has one submission of one file. */
const akin_file *only_file(const akin_collection *collection);
