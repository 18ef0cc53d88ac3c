/* Files and folders as the file system lists them. */
#pragma once
#include "input/draft.h"

typedef struct {
    char *path;      /* As the user would write it. */
    char *real_path; /* Absolute and free of links: two routes to one file agree in it. */
    enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_SPECIAL } kind;
    bool is_link;
} entry;

/* NULL, with errno set, if `path` leads nowhere. */
entry *entry_at(const char *path);
entry *entry_copy(const entry *e);
void entry_free(entry *e);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(entry, entry_free)

/* The files and folders in `folder`, sorted by name; the array owns them. Hidden entries, the
 * folders that tools leave behind, pipes, devices and broken links become notices instead. */
GPtrArray *entry_list(draft *d, const entry *folder);

/* Whether a real path is `folder` or lies below it. */
bool path_is_within(const char *path, const char *folder);

#define SPECIAL_REASON "a named pipe, socket or device"
#define LOOP_REASON "link loop"
