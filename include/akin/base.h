/* Errors, options, languages and methods. akin.h has the conventions. */
#ifndef AKIN_BASE_H
#define AKIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

const char *akin_version(void);

/* Errors */

typedef enum {
    AKIN_OK = 0,
    AKIN_EINVAL, /* An argument makes no sense, such as an unknown language. */
    AKIN_EIO,    /* A named path cannot be read, or output cannot be written. */
    AKIN_EEMPTY, /* There is nothing to compare. */
    AKIN_ELIMIT, /* It needs more memory than it may use. */
} akin_status;

typedef struct {
    char message[512];
} akin_error;

/* Options. All zeros are the defaults. */

/* Called from any thread, one call at a time. `stage` is a word such as "parsing". */
typedef void akin_progress(const char *stage, size_t done, size_t total, void *context);

typedef enum {
    AKIN_SELECT_FLAGGED = 0,
    AKIN_SELECT_TOP,   /* The `top` best pairs, flagged or not. */
    AKIN_SELECT_ALL,   /* Every pair. */
    AKIN_SELECT_PAIRS, /* Exactly `pairs`, each once. None of them is pruned. */
} akin_selection;

typedef struct {
    uint32_t a, b; /* Two different submissions. */
    bool label;    /* Whether they are a true pair. A check ignores it, but for `folds`. */
} akin_labelled_pair;

typedef struct akin_pair_file akin_pair_file;
typedef struct akin_work akin_work;

typedef enum {
    AKIN_WAS_IT_COPIED = 0,
    AKIN_DOES_IT_DO_THE_SAME,
} akin_question;

enum { AKIN_FEWEST_FOLDS = 3, AKIN_MOST_FOLDS = 20 };

typedef struct {
    akin_question question;
    bool cross_language; /* Was it copied, perhaps by translating it into another language? */
    const char *model;   /* A model's file; NULL for the one that akin ships. */
    unsigned jobs;       /* Threads; 0 for one a core. Never changes a result. */
    const char *method;  /* A name from akin_method_at; NULL for the default. */
    const char *variant; /* Some of the method's variants, parted by commas; or NULL. */
    const char
        *knowledge;     /* For esa: source code, or a file of knowledge; NULL for Rosetta Code. */
    const char *oracle; /* For simon: an index that describes the snippets; or NULL. */
    /* Not 0: a published method is trained on the labels in `pairs`, and judges each pair by a
     * model that saw neither side's fold. Other pairs count as honest, unless `pairs` are selected.
     */
    unsigned folds;
    akin_selection select;
    size_t top;
    const akin_labelled_pair *pairs;
    size_t pair_count;
    /* For reading a collection: a file or row named here whose language is unknown is read as plain
     * text. */
    const akin_pair_file *named;
    bool has_threshold; /* Flag scores of at least `threshold`, in place of the verdict. */
    double threshold;
    /* Was it copied: code that more programs than this have counts as starter code does. 0 for a
     * little over half of them. */
    uint32_t most_holders;
    bool exhaustive; /* Prune no pair. The time grows with the square of the collection. */
    akin_work *work; /* For large runs: see akin/work.h. NULL keeps everything in memory. */
    akin_progress *progress;
    void *progress_context;
} akin_options;

/* Languages and methods. Each getter returns NULL past the last entry. */

typedef struct {
    const char *name;              /* As JSON Lines and --lang spell it: "cpp". */
    const char *title;             /* "C++". */
    const char *family;            /* Languages of one family are compared with each other. */
    const char *const *extensions; /* Lower case, without the dot; ends with NULL. */
    bool parsed;                   /* It has a grammar; the others are only split into tokens. */
} akin_language;

/* What a method's model is trained on, if it has one. */
typedef enum {
    AKIN_LEARNS_FROM_PAIRS = 0,
    AKIN_LEARNS_FROM_WORDS,        /* See akin_train_vectors. */
    AKIN_LEARNS_FROM_DESCRIPTIONS, /* See akin_train_simon. */
} akin_learning;

typedef struct {
    const char *name;
    const char *summary;
    akin_question question;
    /* NULL, or a list that ends with NULL. "a|b" is a choice, and its first is the default. */
    const char *const *variants;
    bool is_published; /* It is a paper's, and its score is no probability. */
    bool asks_oracle;  /* It takes `options->oracle`. */
    akin_learning learning;
} akin_method;

const akin_language *akin_language_at(size_t index);
const akin_method *akin_method_at(size_t index);
/* In any letter case, and the default if `name` is NULL. NULL if it does not answer the question.
 */
const akin_method *akin_method_find(akin_question question, const char *name);

/* Turns options to another question. If their method does not answer that, the default takes its
 * place, without the variant, knowledge and model. */
void akin_options_ask(akin_options *options, akin_question question);

#ifdef __cplusplus
}
#endif

#endif
