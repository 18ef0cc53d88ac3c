/* A collection in the making. Paths and rows are first listed here, then loaded all at once. Until
 * then, any thread may add to it. */
#pragma once
#include "base/label.h"
#include "input/limits.h"
#include "input/source.h"
#include "input/store/snippet.h"
#include "shards/stage.h"

#include <pthread.h>
#include <string.h>

/* A submission, or one input of starter code. */
typedef struct draft_owner {
    akin_submission about; /* Its `file_count` is set once the files are loaded. */
    snippet_facts snippet;
    const char *origin;   /* Tells it from others of its name. NULL for a path, which is unique. */
    size_t line;          /* Of a row, in its origin; else 0. */
    const char *path;     /* Where a submission that is named after its student lies, or NULL. */
    const char *id;       /* The student's, or NULL. */
    const source *source; /* While the inputs are read. */
    const struct draft_owner *heir; /* What now lies where this one was stored from, or NULL. */
    bool is_base;
    bool is_known_by_name; /* Nothing else tells who its student is in other downloads. */
    bool is_stray;         /* It is no submission unless it proves to hold code. */
    bool is_among_others;  /* The user did not name it, and it has the limits of a student. */
    size_t bytes;
    uint64_t description_hash;
} draft_owner;

/* A file or folder that seems not to be the student's work. */
typedef struct {
    const char *path, *reason;
    bool is_folder;
    bool is_cut_short; /* Not all of it was looked through. */
    size_t reclaimed;  /* Files that are compared after all. */
} draft_aside;

/* What a loaded file holds. It lies in a shard, so see shards/paging.h. */
typedef struct {
    const char *text; /* NULL if the file has a problem. */
    const char *sha256;
    const akin_cell_line *cells;
    uint32_t length, cell_count;
    uint64_t hash; /* Of the text. */
} kept_text;

typedef struct {
    draft_owner *owner;
    const char *path;  /* NULL for its owner's name. */
    size_t own_length; /* Of the end of `path` that its author chose; 0 for all of it. */
    const akin_language *language; /* NULL while it is for its content to tell. */
    const akin_language *hint;     /* Then what its name suggests, or NULL. */
    entry *entry;                  /* Until it is loaded. NULL for a row or a text in memory. */
    GString *text;                 /* Until it is loaded. */
    GArray *cells;                 /* So too. Of akin_cell_line, for a notebook. */
    const akin_input *given;       /* So too, for a text in memory. */
    kept_text kept;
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
    akin_work *work;   /* May be NULL. */
    GPtrArray *stages; /* They hold the texts. */
    size_t string_bytes, entry_bytes, reserved;
} draft;

void draft_init(draft *d, const akin_options *options);
void draft_clear(draft *d);
/* Frees the owners and files, for which others now keep so many bytes. */
void draft_retire(draft *d, size_t bytes);

/* Runs a stage of reading, which lives as long as the draft. NULL if the work has failed. */
const stage *draft_run(draft *d, stage_plan plan);
/* Tells the work what the draft and its collection need by now. False if the work has failed. */
bool draft_reserve(draft *d);

/* A copy that lives as long as the draft. NULL stays NULL. */
const char *draft_keep(draft *d, const char *text);
/* The same, but equal texts share one copy. */
const char *draft_intern(draft *d, const char *text);
const char *draft_printf(draft *d, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These copy the strings that they are given. `origin` may be NULL as above. */
draft_owner *draft_add_owner(draft *d, const source *from, const char *name, const char *origin);
/* Takes its text, and copies its path. Past its owner's limit, the file gains a problem. */
void draft_add_file(draft *d, draft_file file, size_t size);
/* Gives it a problem, and drops its text. */
void draft_reject(draft_file *file, const char *reason, bool is_lost);
/* The kept text, for one who is about to read it. */
const char *draft_file_text(const draft_file *file);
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

static inline uint64_t hash_of_text(const char *text) {
    return text ? XXH3_64bits(text, strlen(text)) : 0;
}

#define UNKNOWN_REASON "unknown language"
