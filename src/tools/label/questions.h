/* The pairs that every rater is shown, in their order. */
#pragma once
#include "tools/label/grades.h"

typedef struct {
    const akin_submission *sides[2]; /* Left and right. */
    graded_pair *pair;
    known_answer known;
} question;

typedef LIST(question) question_list;

/* Whatever the outcome, g_free releases `at`. */
akin_status choose_questions(question_list *out, akin_grades *grades,
                             const akin_collection *collection, const akin_site_options *options,
                             const akin_options *scoring, akin_error *err);
