/* A collection in the making. Paths and rows are first listed here, then loaded all at once. Until
 * then, any thread may add to it. */
#pragma once
#include "input/limits.h"
#include "input/snippet.h"
#include "input/source.h"

#include <pthread.h>

/* A submission, or one input of starter code. */
typedef struct draft_owner {
    akin_submission about; /* Its `file_count` is set once the files are loaded. */
    snippet_facts snippet;
    const char *origin;   /* Tells it from others of its name. NULL for a path, which is unique. */
    const char *path;     /* Where a submission that is named after its student lies, or NULL. */
    const char *id;       /* The student's, or NULL. */
    const source *source; /* While the inputs are read. */
    const struct draft_owner *heir; /* What now lies where this one was stored from, or NULL. */
    bool is_base;
    bool is_known_by_name; /* Nothing else tells who its student is in other downloads. */
    bool is_stray;         /* It is no submission unless it proves to hold code. */
    size_t bytes;
} draft_owner;

/* For a collection that is as it was read. */
const draft_owner *collection_owner(const akin_collection *collection, size_t submission);

/* A file or folder that seems not to be the student's work. */
typedef struct {
    const char *path, *reason;
    bool is_folder;
    bool is_cut_short; /* Not all of it was looked through. */
    size_t reclaimed;  /* Files that are compared after all. */
} draft_aside;

typedef struct {
    draft_owner *owner;
    const char *path;  /* NULL for its owner's name. */
    size_t own_length; /* Of the end of `path` that its author chose; 0 for all of it. */
    const akin_language *language; /* NULL while it is for its content to tell. */
    const akin_language *hint;     /* Then what its name suggests, or NULL. */
    entry *entry;                  /* Until it is loaded. NULL for a row or a text in memory. */
    GString *text;
    GArray *cells; /* Of akin_cell_line, for a notebook. */
    char *sha256;
    draft_aside *aside;     /* NULL if it is to be compared. */
    const char *problem;    /* Why it cannot be used, or NULL. */
    const char *if_no_code; /* What to say, not "unknown language", if its content tells none. */
    bool is_lost;           /* The problem is not that a rule leaves it out. */
    bool is_row, is_notebook, is_typed;
    bool is_guessed; /* Its content told its language. */
    bool is_alone;   /* It is all of its owner. */
    bool is_chosen;  /* It was named, or is a submission by itself: never set aside. */
} draft_file;

typedef struct {
    pthread_mutex_t lock;
    GStringChunk *strings;
    GPtrArray *owners, *asides;
    GArray *files;              /* Of draft_file. */
    GArray *skipped, *readings; /* Of akin_notice. */
    size_t losses;
    GHashTable *roots; /* The folders whose contents are submissions, each ending in a slash. */
    const akin_options *options; /* While the inputs are read. May be NULL. */
    guint loaded;                /* The files before this one are. */
    size_t unpacked_code;
} draft;

void draft_init(draft *d, const akin_options *options);
void draft_clear(draft *d);

/* A copy that lives as long as the draft. NULL stays NULL. */
const char *draft_keep(draft *d, const char *text);
const char *draft_printf(draft *d, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These copy the strings that they are given. `origin` may be NULL as above. */
draft_owner *draft_add_owner(draft *d, const source *from, const char *name, const char *origin);
/* Takes its text, and copies its path. Past its owner's limit, the file gains a problem. */
void draft_add_file(draft *d, draft_file file, size_t size);
draft_aside *draft_set_aside(draft *d, const char *path, const char *reason, bool is_folder);
/* Lists what a rule leaves out. */
void draft_skip(draft *d, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Lists what should have been read, and could not be. */
void draft_lose(draft *d, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Adds a sentence on how something was understood. */
void draft_explain(draft *d, const char *path, const char *format, ...) G_GNUC_PRINTF(3, 4);

void draft_add_root(draft *d, const char *folder);
/* The part of `path` below the outermost or the innermost root, or all of it. */
const char *draft_relative(const draft *d, const char *path, bool innermost);
/* Whether the user named this file or row in a file of pairs. */
bool draft_is_named(const draft *d, const char *name);

static inline const char *draft_file_path(const draft_file *file) {
    return file->path ? file->path : file->owner->about.name;
}

static inline draft_file *draft_files(const draft *d) { return (draft_file *)d->files->data; }

#define UNKNOWN_REASON "unknown language"
