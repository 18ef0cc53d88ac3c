/* One tree holds what lies on disk and what lies in archives, so each rule is written once. */
#pragma once
#include <glib.h>
#include <stdbool.h>

/* The path that stands for JSON Lines on standard input. */
#define STANDARD_INPUT "-"

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_UNUSABLE } entry_kind;

typedef struct entry {
    char *path;       /* As the user would write it, with an archive as a folder. */
    char *real_path;  /* Absolute and free of links: two routes to one file agree in it. */
    const char *name; /* The end of `path` that its author chose. */
    entry_kind kind;
    bool is_link;
    bool is_typed;         /* An upload that is, or holds, the page of a platform's text box. */
    char *problem;         /* Why it is unusable, or could not be opened in full; or NULL. */
    struct entry *parent;  /* NULL for a root. */
    GPtrArray *children;   /* Sorted by name. NULL until a folder or archive is opened. */
    struct entry *archive; /* The nearest one that holds it, or NULL. */
    size_t place, size;    /* Of a file in an archive. On disk, see entry_size. */
    GString *bytes;        /* Of a file in an archive, if they are at hand. */
    bool is_sliced;        /* An open archive that several threads may read at once. */
} entry;

/* A root on disk. NULL, with errno set, if `path` leads nowhere. */
entry *entry_at(const char *path);
/* Appends a child, which `folder` owns. */
entry *entry_add(entry *folder, const char *name, entry_kind kind);
void entry_free(entry *e);
/* Releases its children and bytes. */
void entry_close(entry *e);

/* Sets `problem`, unless it has one. */
void entry_fail(entry *e, const char *format, ...) G_GNUC_PRINTF(2, 3);
void entry_sort_children(entry *folder);
/* Finds the children of a folder on disk. */
void entry_list(entry *folder);
/* NULL if an open folder or archive has no child whose path ends in that name. */
entry *entry_child(const entry *folder, const char *name);
/* Of a file; 0 if that cannot be told. */
size_t entry_size(const entry *file);

static inline size_t entry_child_count(const entry *e) {
    return e->children ? e->children->len : 0;
}

/* Whether a real path is `folder` or lies below it. */
bool path_is_within(const char *path, const char *folder);
/* For a table of paths. A student could choose names that all collide under g_str_hash. */
guint path_hash(const void *path);
const char *path_last_part(const char *path);

/* Whether a platform has put its own words before the name. */
static inline bool entry_is_upload(const entry *e) { return e->name != path_last_part(e->path); }

#define LOOP_REASON "link loop"
#define UNREADABLE_FORMAT "unreadable: %s"
