/* The file of grades, and who gave which pair what. */
#pragma once
#include "base/list.h"
#include "tools/label/journal.h"

#include <akin/grades.h>

enum { NO_GRADE = 0, LEAST_SIMILAR_GRADE = 3, TOP_GRADE = 5 };

typedef enum { NOT_KNOWN, KNOWN_DIFFERENT, KNOWN_SIMILAR } known_answer;

typedef struct {
    char *name;            /* As it was first spelled. */
    char *key;             /* Whatever its letter case. */
    size_t graded, passed; /* Pairs with a grade, and with "cannot tell". */
    size_t tested, wrong;  /* Trust questions. */
} rater;

typedef struct {
    rater *by;
    int grade;
    known_answer known; /* Only a trust question's is. */
} vote;

typedef struct {
    char *names[2];   /* In byte order. */
    char *code;       /* A hash of both sides' text. */
    LIST(vote) votes; /* Each rater's last, in the order of their keys. */
} graded_pair;

struct akin_grades {
    journal file;
    bool has_heading;
    GTree *raters; /* By key. */
    GTree *pairs;  /* By names. */
};

/* Adds the pair if it is new. NULL if it is there with other code. */
graded_pair *grades_pair(akin_grades *g, const char *a, const char *b, const char *code);

/* NULL if it cannot be a rater's name. The caller frees it. */
char *rater_key(const char *name);
#define RATER_RULE "a rater's name has 1 to 60 characters"

/* NULL if there is none. */
const vote *vote_of(const graded_pair *pair, const char *key);

/* Writes a vote to disk, and only then counts it. `name` has a key. */
akin_status grades_add(akin_grades *g, graded_pair *pair, const char *name, int grade,
                       known_answer known, akin_error *err);

#define EACH_NODE(node, tree)                                                                      \
    for (GTreeNode * (node) = g_tree_node_first(tree); node; (node) = g_tree_node_next(node))
