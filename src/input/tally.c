#include "input/tally.h"

void tally_end(tally *t, draft *d) {
    void (*list)(draft *, const char *, const char *, ...) = t->is_loss ? draft_lose : draft_skip;
    if (t->count > MOST_NAMED) list(d, t->folder, "%zu files in it: %s", t->count, t->reason);
    for (size_t i = 0; t->count <= MOST_NAMED && i < t->count; i++)
        list(d, t->paths[i], "%s", t->reason);
    t->count = 0;
}

void tally_add(tally *t, draft *d, const char *folder, const char *path, const char *reason) {
    if (folder != t->folder || reason != t->reason) tally_end(t, d);
    t->folder = folder;
    t->reason = reason;
    if (t->count < MOST_NAMED) t->paths[t->count] = path;
    t->count++;
}
