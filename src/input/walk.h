/* Finds the files below some folders, archives and files, each once. */
#pragma once
#include "input/draft.h"

typedef struct walk walk;

/* Its files go to `owner`. If that is NULL, they are only found. */
walk *walk_new(draft *d, const source *from, draft_owner *owner);
/* `root` must outlive the walk. One that `is_chosen` is never set aside for its name. */
void walk_add_root(walk *w, entry *root, bool is_chosen);

/* Runs walks side by side until each has ended or has met an archive. */
void walks_start(walk *const *walks, size_t count, const akin_options *options);
/* After walks_start: whether it met none. It may then be freed before its files are loaded. */
bool walk_is_done(const walk *w);
/* The size of the archives that it has met. */
size_t walk_weight(const walk *w);
void walks_finish(walk *const *walks, size_t count, const akin_options *options);
/* The entries that a walk without an owner found. */
const GPtrArray *walk_found(const walk *w);

/* One with an owner also closes its archives, so its files must have been loaded. */
void walk_free(walk *w);
