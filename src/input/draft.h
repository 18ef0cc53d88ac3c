/* A collection in the making. Paths and rows are first listed here, then loaded all at once. */
#pragma once
#include <akin/akin.h>
#include <glib.h>

#define FILE_LIMIT ((size_t)8 << 20)
#define FILE_LIMIT_REASON "larger than the limit of 8 MB for a file"
#define SUBMISSION_LIMIT ((size_t)256 << 20)
#define SUBMISSION_LIMIT_REASON "past the limit of 256 MB for a submission"

/* A submission, or one input of starter code. */
typedef struct {
    const char *name;
    const char *origin; /* Tells it from others of its name. NULL for a path, which is unique. */
    const char *description, *problem;
    bool is_base, is_reference;
    size_t bytes;
    size_t file_count; /* Of usable files; set once they are loaded. */
} draft_owner;

typedef struct {
    draft_owner *owner;
    const char *path; /* NULL for its owner's name. */
    const akin_language *language;
    GString *text;       /* NULL while the file is still on disk. */
    const char *problem; /* Why it cannot be used, or NULL. */
    int error_number;    /* Why it cannot be read, or 0. */
} draft_file;

typedef struct {
    GStringChunk *strings;
    GPtrArray *owners;
    GArray *files;   /* Of draft_file. */
    GArray *skipped; /* Of akin_notice. */
    GArray *readings;
    size_t losses;
    GHashTable *roots; /* The folders whose contents are submissions, each ending in a slash. */
    const akin_pair_file *named; /* While the inputs are gathered. May be NULL. */
} draft;

void draft_init(draft *d);
void draft_clear(draft *d);

/* These copy the strings that they are given. `origin` and `path` may be NULL as above. */
draft_owner *draft_add_owner(draft *d, const char *name, const char *origin, bool is_base);
/* Takes `text`, which is NULL for a file on disk. Skips the file if `size` passes a limit. */
void draft_add_file(draft *d, draft_owner *owner, const char *path, const akin_language *language,
                    GString *text, size_t size);
void draft_skip(draft *d, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
void draft_skip_unreadable(draft *d, const char *path, int error_number);

void draft_add_root(draft *d, const char *folder);
/* The part of `path` below a root, or all of it. */
const char *draft_relative(const draft *d, const char *path);

/* Plain text if the user named this file or row in a file of pairs, else NULL. */
const akin_language *draft_fallback(const draft *d, const char *name);
/* Returns `named` unless NULL, else the language of the extension. Skips a file that has none. */
const akin_language *draft_language(draft *d, const char *path, const akin_language *named);

/* Sorts the owners by name, adding its origin to each name that several submissions have. */
void draft_settle_names(draft *d);

static inline const char *draft_file_path(const draft_file *file) {
    return file->path ? file->path : file->owner->name;
}
