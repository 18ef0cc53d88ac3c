/* Duplicates as a project lives with them: which are new, which touch a change, and their reports.
 *
 *     akin_duplicates_find -> akin_review_new -> akin_review_write
 *
 * docs/reference.md gives the rules, and akin.h has the conventions. */
#ifndef AKIN_GATE_H
#define AKIN_GATE_H

#include <akin/duplicates.h>
#include <akin/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The project */

/* The real path of the deepest folder that holds all of `paths`. free releases it. */
char *akin_common_folder(const char *const *paths, size_t count);
/* The real path of the folder that reports and baselines count paths from, given that folder: the
 * top of its git checkout, or else the working folder if it lies within that, or else itself. free
 * releases it. */
char *akin_project_root(const char *folder);

/* Is given a setting's value, or each item of its list. Returns false, and fills `err`, to stop. */
typedef bool akin_setting_handler(const char *key, const char *value, bool is_item, void *context,
                                  akin_error *err);
/* Reads a project's file of settings: YAML in which each key has a word or a list of words. */
akin_status akin_settings_read(const char *path, akin_setting_handler *handle, void *context,
                               akin_error *err);

/* What git ignores, in a checkout or not. It runs git, once for each checkout. One thread at a time
 * may use it. */
typedef struct akin_ignores akin_ignores;

/* Outside a checkout, the .gitignore files from `root` down count. In one, `only_tracked` makes
 * all that git does not track ignored. */
akin_ignores *akin_ignores_new(const char *root, bool only_tracked);
void akin_ignores_free(akin_ignores *ignores);
/* Whether a file or folder is ignored. The rule that ignores a folder says nothing of what is in
 * it: whoever enters that wants to read it. */
bool akin_ignores_match(akin_ignores *ignores, const char *path);
/* AKIN_EIO if git failed, so that some answers may have been wrong. */
akin_status akin_ignores_status(const akin_ignores *ignores, akin_error *err);

/* Baselines: the clones that a project knows of. */

typedef struct akin_baseline akin_baseline;

/* AKIN_EINVAL if the file is damaged, of another kind, or from a newer akin. */
akin_status akin_baseline_read(akin_baseline **out, const char *path, akin_error *err);
void akin_baseline_free(akin_baseline *baseline);

typedef struct {
    const char *root;
    const akin_baseline *earlier;     /* Its reasons are kept. May be NULL. */
    const akin_clone_class *accepted; /* One of the classes, to be accepted; or NULL. */
    const char *reason;               /* For that, in UTF-8. */
    bool update; /* Record every clone and forget those that are gone. Else add only `accepted`. */
    /* From akin_near_misses_find, for an update. May be NULL. */
    const akin_duplicates *near_misses;
    unsigned jobs;
} akin_baseline_edit;

/* Searches the functions again, at a slightly lower threshold. Scores vary a little with the rest
 * of the code, so a baseline that lacked these would call some new after an unrelated change. */
akin_status akin_near_misses_find(akin_duplicates **out, const akin_collection *collection,
                                  const akin_duplicates_options *wanted,
                                  const akin_options *options, akin_error *err);

/* Flushes `stream`. */
akin_status akin_baseline_write(const akin_duplicates *duplicates, FILE *stream,
                                const akin_baseline_edit *edit, akin_error *err);

/* Changes: how the files of a collection differ from a commit. */

typedef struct akin_changes akin_changes;

typedef struct {
    const char *root;      /* The top of a git checkout. */
    const char *reference; /* The changes are those since HEAD parted from it. */
    const char *encoding;  /* As in akin_input. */
    akin_duplicates_options wanted;
} akin_changes_options;

/* Also finds the duplicates that there were then. The result borrows `collection`. */
akin_status akin_changes_find(akin_changes **out, const akin_collection *collection,
                              const akin_changes_options *since, const akin_options *options,
                              akin_error *err);
void akin_changes_free(akin_changes *changes);

/* Reviews */

typedef enum {
    AKIN_DRIFT_NONE = 0,
    AKIN_DRIFT_UNEVEN, /* Of copies that were there before, some were changed and some were not. */
    AKIN_DRIFT_APART, /* And so they are no longer a class: its kind and scores are as they were. */
} akin_drift;

typedef struct {
    bool is_new;
    uint32_t changed_line; /* The first in it that a change touches, or 0. */
} akin_clone_note;

typedef struct {
    const akin_clone_note *clones;
    bool is_new; /* One of its copies is. */
    akin_drift drift;
} akin_class_note;

typedef struct {
    /* Without the classes that are accepted or that no change touches, and with those that drifted
     * apart. New and drifting ones come first, outside tests and in them. */
    akin_duplicates duplicates;
    const akin_class_note *notes; /* For each of those classes. */
    const char *root;
    const char *since; /* The reference of the changes, or NULL. */
    bool has_baseline;
    size_t new_count, drift_count, apart_count, accepted_count; /* Of classes. */
    size_t unjudged_count;            /* Not new only because another model made the baseline. */
    uint64_t lines, duplicated_lines; /* Of all files, whatever is accepted or changed. */
} akin_review;

typedef struct {
    const char *root;
    const akin_baseline *baseline; /* May be NULL. */
    const akin_changes *changes;   /* Of the same collection. May be NULL. */
    unsigned jobs;
} akin_review_options;

/* The result borrows `found` and what `options` points to. */
akin_review *akin_review_new(const akin_duplicates *found, const akin_review_options *options);
void akin_review_free(akin_review *review);

/* The first six are those of akin_format. */
typedef enum {
    AKIN_REVIEW_TABLE = AKIN_FORMAT_TABLE,
    AKIN_REVIEW_TSV = AKIN_FORMAT_TSV,
    AKIN_REVIEW_CSV = AKIN_FORMAT_CSV,
    AKIN_REVIEW_JSON = AKIN_FORMAT_JSON,
    AKIN_REVIEW_SIDE_BY_SIDE = AKIN_FORMAT_SIDE_BY_SIDE,
    AKIN_REVIEW_GROUPS = AKIN_FORMAT_GROUPS,
    AKIN_REVIEW_SARIF,
    AKIN_REVIEW_GITLAB,
    AKIN_REVIEW_CPD,
    AKIN_REVIEW_JSCPD,
    AKIN_REVIEW_MARKDOWN,
    AKIN_REVIEW_EDITOR,
} akin_review_format;

/* As --format spells it; NULL past the last. */
const char *akin_review_format_name(akin_review_format format);

/* All zeros are the defaults. */
typedef struct {
    akin_review_format format;
    size_t top; /* Only so many classes, or rows of TSV and CSV; 0 for the format's own limit. */
    bool all;   /* No limit on classes, copies or pairs. */
    unsigned width; /* These two are as in akin_report_options. */
    bool colour;
    FILE *notices; /* Is told if a format's own limit left out findings unseen. May be NULL. */
} akin_review_style;

/* Flushes `stream`. */
akin_status akin_review_write(const akin_review *review, FILE *stream,
                              const akin_review_style *style, akin_error *err);

/* Writes what was skipped or read in a lesser way: a line for each file if `in_full`, else for each
 * reason. `duplicates` may be NULL, as after a search that failed. */
void akin_duplicates_notices_write(const akin_collection *collection,
                                   const akin_duplicates *duplicates, bool in_full, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
