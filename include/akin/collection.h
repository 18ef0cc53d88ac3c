/* Collections: what akin reads. akin.h has the conventions. */
#ifndef AKIN_COLLECTION_H
#define AKIN_COLLECTION_H

#include <akin/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    AKIN_INPUT_SUBMISSIONS = 0, /* A folder's entries, a JSON Lines file's rows, or one file. */
    AKIN_INPUT_SUBMISSION,      /* One submission, whatever it holds. */
    AKIN_INPUT_BASE,            /* Starter code. */
    AKIN_INPUT_FILES,           /* Each source file at any depth, or each row, is a submission. */
    AKIN_INPUT_REFERENCE,       /* Submissions that are never paired among themselves. */
} akin_input_role;

typedef struct {
    akin_input_role role;
    const char *path;
    const char *language; /* Read its files as this language; NULL to go by their extensions. */
    const char *text;     /* If not NULL, the bytes of a file called `path`; they are copied. */
    size_t length;
} akin_input;

typedef struct {
    const char *path;
    const akin_language *language;
    const char *text; /* Valid UTF-8 with LF line ends; ends with its only NUL. */
    size_t length;
} akin_file;

typedef struct {
    const char *name;       /* Unique in its collection. */
    const akin_file *files; /* Sorted by path. None if nothing in it could be read. */
    size_t file_count;
    const char *description; /* A row's title and text, or NULL. */
    const char *problem;     /* A row's: those with equal ones do the same thing. May be NULL. */
    /* Who handed it in, spelled the same in each assignment. Those with equal ones are attempts,
     * and never paired. NULL if the input does not say. */
    const char *student;
    const char *full_name; /* Of the student or team, or NULL. */
    const char *label;     /* As info.csv gives it, or NULL. */
    const char *time;      /* When it was handed in, as ISO 8601, or NULL. */
    bool is_reference;     /* It came from an AKIN_INPUT_REFERENCE. */
} akin_submission;

/* A file or row that was left out, or read in a lesser way, and why. */
typedef struct {
    const char *path;
    const char *reason;
} akin_notice;

typedef struct akin_collection akin_collection;

/* A file that cannot be used becomes a notice. An input whose path does not exist is an error. */
akin_status akin_collection_read(akin_collection **out, const akin_input *inputs, size_t count,
                                 const akin_options *options, akin_error *err);
void akin_collection_free(akin_collection *collection);

/* Sorted by name. Everything else refers to a submission by its place here. */
const akin_submission *akin_collection_submissions(const akin_collection *collection,
                                                   size_t *count);
/* The starter code, sorted by path. */
const akin_file *akin_collection_base(const akin_collection *collection, size_t *count);
/* What was left out, sorted by path. */
const akin_notice *akin_collection_skipped(const akin_collection *collection, size_t *count);

/* Whether the two have files in one family of languages. */
bool akin_share_a_family(const akin_submission *a, const akin_submission *b);

#ifdef __cplusplus
}
#endif

#endif
