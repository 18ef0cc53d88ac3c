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
    AKIN_INPUT_TEAMS,           /* A list of those who may work together: a team a line. */
} akin_input_role;

/* Kinds of code that are left out unless they are asked for. */
enum {
    AKIN_KEEP_VENDORED = 1,
    AKIN_KEEP_GENERATED = 2, /* Minified code too. */
    AKIN_KEEP_INSTALLED = 4, /* What tools leave behind, such as node_modules. */
    AKIN_KEEP_HIDDEN = 8,
};

/* Returns why a file or folder that was found below an input is left out, or NULL to read it.
 * `path` starts with the input's, and `real_path` is absolute and free of links. Nothing below a
 * folder that is left out is asked about. Called from any thread, one call at a time. The reason is
 * copied. */
typedef const char *akin_path_filter(const char *path, const char *real_path, bool is_folder,
                                     void *context);

typedef struct {
    akin_input_role role;
    const char *path;
    const char *language; /* Read its files as this language; NULL to go by their extensions. */
    const char *text;     /* If not NULL, the bytes of a file called `path`; they are copied. */
    size_t length;
    /* What one submission is: "whole", "entries", "files", a depth, or a platform such as "moodle".
     * NULL or "auto" to find out. */
    const char *submissions;
    const char *encoding; /* Of files that are not UTF-8, as iconv names it; NULL to guess. */
    const char *const *include, *const *exclude; /* Globs. Each list ends with NULL, or is NULL. */
    unsigned keep;                               /* AKIN_KEEP_ bits. */
    bool hashes;                                 /* Fill in each file's `sha256`. */
    bool is_large; /* Each submission in it may hold as much code as one that is named. */
    akin_path_filter *filter; /* May be NULL. */
    void *filter_context;
    const char
        *submission; /* For AKIN_INPUT_SUBMISSION: inputs with equal ones form one, so named. */
} akin_input;

/* A line of a notebook. */
typedef struct {
    uint32_t cell; /* From 1, counting cells of every kind. */
    uint32_t line; /* From 1. */
} akin_cell_line;

typedef struct {
    const char *path;
    const akin_language *language;
    const char *text; /* Valid UTF-8 with LF line ends; ends with its only NUL. */
    size_t length;
    const char *own_path; /* Within its submission, as its author named it: the end of `path`. */
    /* A notebook's text is its code cells. For each, its number and the line of `text` where it
     * starts. Other files have none. */
    const akin_cell_line *cells;
    size_t cell_count;
    const char
        *sha256; /* Of the bytes as they were handed in, in hexadecimal; NULL unless asked for. */
} akin_file;

/* The cell that holds a line of the text, and the line within it. Cell 0 if it is no notebook. */
akin_cell_line akin_file_cell(const akin_file *file, uint32_t line);

typedef struct {
    const char *name;       /* Unique in its collection. */
    const akin_file *files; /* Sorted by path. None if nothing in it could be read. */
    size_t file_count;
    const char *description; /* A row's title and text, or NULL. */
    const char *problem;     /* A row's: those with equal ones do the same thing. May be NULL. */
    /* Who handed it in, spelled the same in each assignment. Those with equal ones are attempts,
     * and never paired. NULL if the input does not say. */
    const char *student;
    /* What the paths of its files and notices start with: its name, unless that is a student's. */
    const char *path;
    const char *full_name; /* Of the student or team, or NULL. */
    const char *label;     /* As info.csv gives it, or NULL. */
    const char *time;      /* When it was handed in, as ISO 8601, or NULL. */
    bool is_reference;     /* It came from an AKIN_INPUT_REFERENCE. */
} akin_submission;

/* A file or row that was left out, or read in a lesser way, and why. */
typedef struct {
    const char *path;
    const char *reason;
    bool is_loss; /* Code or an archive that could not be read, unlike what a rule left out. */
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
/* How many of those are losses. */
size_t akin_collection_losses(const akin_collection *collection);
/* How the inputs were understood, sorted by path: a sentence for each folder or archive of
 * submissions, and one for each file that is compared though it seemed not to be the student's. */
const akin_notice *akin_collection_readings(const akin_collection *collection, size_t *count);

/* False for a submission and itself, two references, one student's attempts, and partners. */
bool akin_may_pair(const akin_collection *collection, size_t a, size_t b);

/* Globs as akin_input takes them. They match a relative path, or a folder above that. */
typedef struct akin_globs akin_globs;
/* `patterns` ends with NULL, or is NULL. *out is NULL if there are none, which matches nothing. */
akin_status akin_globs_new(akin_globs **out, const char *const *patterns, akin_error *err);
void akin_globs_free(akin_globs *globs);
bool akin_globs_match(const akin_globs *globs, const char *path, bool is_folder);

/* Whether the two have files in one family of languages. */
bool akin_share_a_family(const akin_submission *a, const akin_submission *b);

#ifdef __cplusplus
}
#endif

#endif
