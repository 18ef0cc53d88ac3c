#include "input/settle.h"

#include "input/decode.h"

#include "base/order.h"
#include <string.h>

static bool is_gone(const draft_owner *owner) {
    return owner->is_stray && !owner->about.file_count;
}

static int rank_of(const draft_owner *owner) { return is_gone(owner) ? 2 : !owner->is_base; }

static int compare_names(const draft_owner *a, const draft_owner *b) {
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b)
                                    : strcmp(a->about.name, b->about.name);
}

static int compare_owners(const void *left, const void *right) {
    const draft_owner *a = *(draft_owner *const *)left, *b = *(draft_owner *const *)right;
    int order = compare_names(a, b);
    if (!order) order = g_strcmp0(a->origin, b->origin);
    return order ?: ORDER(a->line, b->line) ?: g_strcmp0(a->path, b->path);
}

static int compare_files(const void *left, const void *right) {
    const draft_file *a = left, *b = right;
    int order = b->owner->is_base - a->owner->is_base;
    if (!order && !a->owner->is_base && a->owner != b->owner)
        order = compare_owners(&a->owner, &b->owner);
    if (!order) order = strcmp(draft_file_path(a), draft_file_path(b));
    return order ? order : g_strcmp0(draft_file_text(a), draft_file_text(b));
}

void settle_order(draft *d) { g_array_sort(d->files, compare_files); }

/* Adds its origin to each name that several submissions have, and then a number. */
static void make_names_unique(draft *d) {
    draft_owner **owners = (draft_owner **)d->owners->pdata;
    /* A new name may itself be taken, hence the repeats. */
    for (int round = 0, last = 0; round <= last; round++) {
        g_ptr_array_sort(d->owners, compare_owners);
        for (guint first = 0, end; first < d->owners->len; first = end) {
            end = first + 1;
            while (end < d->owners->len && compare_names(owners[first], owners[end]) == 0) end++;
            if (end - first == 1 || rank_of(owners[first]) != 1) continue;
            for (guint i = first; i < end; i++) {
                const char **name = &owners[i]->about.name;
                if (round)
                    *name = draft_printf(d, "%s (%u)", *name, i - first + 1);
                else if (owners[i]->line)
                    *name =
                        draft_printf(d, "%s (%s:%zu)", *name, owners[i]->origin, owners[i]->line);
                else if (owners[i]->origin)
                    *name = draft_printf(d, "%s (%s)", *name, owners[i]->origin);
            }
            last = round + 1;
        }
    }
}

static void list_aside(draft *d, const draft_aside *aside) {
    if (!aside->is_folder && aside->reclaimed) return;
    const char *but =
        aside->reclaimed ? draft_printf(d, ", but for %zu of its files", aside->reclaimed) : "";
    draft_skip(d, aside->path, "%s%s%s", aside->reason, but,
               aside->is_cut_short ? "; too large to search in full for the student's own work"
                                   : "");
}

static bool is_compared(const draft_file *file) { return !file->problem && !file->aside; }

/* A document or picture that is all that a student handed in may show their code. */
static bool is_loss(const draft_file *file) {
    return file->is_lost || (!file->owner->about.file_count && !file->owner->is_stray &&
                             g_str_equal(file->problem, BINARY_REASON));
}

void settle_names(draft *d) {
    for (guint i = 0; i < d->files->len; i++)
        draft_files(d)[i].owner->about.file_count += is_compared(draft_files(d) + i);
    make_names_unique(d);
    for (guint i = 0; i < d->asides->len; i++) list_aside(d, d->asides->pdata[i]);
    for (guint i = d->files->len; i--;) {
        const draft_file *file = draft_files(d) + i;
        if (is_compared(file)) continue;
        if (!file->aside)
            (is_loss(file) ? draft_lose : draft_skip)(d, draft_file_path(file), "%s",
                                                      file->problem);
        g_array_remove_index_fast(d->files, i);
    }
    while (d->owners->len && is_gone(d->owners->pdata[d->owners->len - 1]))
        g_ptr_array_remove_index(d->owners, d->owners->len - 1);
    settle_order(d);
}
