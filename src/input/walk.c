/* Links wait until all plain entries are done, so a file is known by its own name and not by that
 * of a link beside it. Archives wait for those of the other walks, as one pass over a download can
 * then fetch them all. What is set aside comes last, shallowest first, and is looked through only
 * so far. */
#include "input/walk.h"

#include "base/list.h"
#include "base/parallel.h"
#include "input/archives.h"
#include "input/classify.h"
#include "input/foreign.h"
#include "input/names.h"
#include "input/tally.h"
#include "input/tree.h"

#include <string.h>

enum { MOST_ASIDE_ENTRIES = 5000, MOST_ASIDE_FILES = 300, MOST_ASIDE_BYTES = 2 << 20 };

typedef struct {
    entry *entry;
    const entry *root;
    draft_aside *aside; /* What it is or lies in, or NULL. */
    bool is_chosen;
} step;

typedef struct {
    LIST(step) steps;
    size_t done;
} queue;

enum { PLAIN, LINKS, ASIDE, QUEUE_COUNT };

struct walk {
    draft *draft;
    const source *source;
    draft_owner *owner;
    queue queues[QUEUE_COUNT];
    LIST(step) waiting; /* Archives. */
    GPtrArray *found;
    GPtrArray *outermost; /* The archives that it opened, less those inside them. */
    GHashTable *seen;     /* From a real path to the entry that reached it. */
    allowance left;
    tally refused, unsearched;
    size_t packed, inflated, code, guessed, entries, aside_entries, aside_files, aside_bytes;
};

walk *walk_new(draft *d, const source *from, draft_owner *owner) {
    walk *w = g_new(walk, 1);
    *w = (walk){.draft = d,
                .source = from,
                .owner = owner,
                .found = g_ptr_array_new(),
                .outermost = g_ptr_array_new(),
                .seen = g_hash_table_new(path_hash, g_str_equal),
                .left = owner ? SUBMISSION_ALLOWANCE : DOWNLOAD_ALLOWANCE,
                .refused.is_loss = true};
    return w;
}

void walk_free(walk *w) {
    for (guint i = 0; w->owner && i < w->outermost->len; i++) entry_close(w->outermost->pdata[i]);
    for (size_t i = 0; i < QUEUE_COUNT; i++) g_free(w->queues[i].steps.at);
    g_free(w->waiting.at);
    g_ptr_array_unref(w->found);
    g_ptr_array_unref(w->outermost);
    g_hash_table_unref(w->seen);
    g_free(w);
}

const GPtrArray *walk_found(const walk *w) { return w->found; }

static void enqueue(walk *w, step s) {
    *list_push(&w->queues[s.aside ? ASIDE : s.entry->is_link ? LINKS : PLAIN].steps) = s;
}

void walk_add_root(walk *w, entry *root, bool is_chosen) {
    if (w->owner && !w->owner->is_base && !w->source->input->is_large)
        w->owner->is_among_others |= root != w->source->root;
    enqueue(w, (step){.entry = root, .root = root, .is_chosen = is_chosen});
}

/* The notice of what is set aside speaks for all that it holds. */
static void skip(const walk *w, step s, bool is_loss, const char *reason) {
    if (!s.aside) (is_loss ? draft_lose : draft_skip)(w->draft, s.entry->path, "%s", reason);
}

/* A student may have hidden their work in it, so a submission's is still looked through. */
static void set_aside(walk *w, step s, const char *reason) {
    bool is_folder = s.entry->kind == ENTRY_FOLDER || is_archive(s.entry);
    s.aside = draft_set_aside(w->draft, s.entry->path, reason, is_folder);
    g_hash_table_remove(w->seen, s.entry->real_path);
    if (w->owner && !w->owner->is_base) enqueue(w, s);
}

static void enter(walk *w, step folder) {
    tally excluded = {0};
    for (size_t i = 0; i < entry_child_count(folder.entry); i++) {
        step s = {folder.entry->children->pdata[i], folder.root, folder.aside, false};
        const char *reason = source_excludes(w->source, s.entry);
        if (!reason)
            enqueue(w, s);
        else if (s.entry->kind == ENTRY_FOLDER)
            skip(w, s, false, reason);
        else if (!s.aside)
            tally_add(&excluded, w->draft, folder.entry->path, s.entry->path, reason);
    }
    tally_end(&excluded, w->draft);
}

static bool has_room_aside(walk *w, step s, file_class class, size_t size) {
    const char *name = s.entry->name;
    bool is_bare = !strchr(name + 1, '.') && !g_str_has_suffix(s.aside->path, "/.git");
    if (class == FILE_MAY_BE_SOURCE && s.aside->is_folder && !is_bare &&
        !has_extension(name, "txt"))
        return false;
    if (w->aside_files == MOST_ASIDE_FILES || w->aside_bytes + size > MOST_ASIDE_BYTES) {
        s.aside->is_cut_short = true;
        return false;
    }
    w->aside_files++;
    w->aside_bytes += size;
    return true;
}

static bool is_in_own_archive(step s) {
    return s.entry->archive && s.entry->archive != s.root->archive;
}

static size_t own_length(step s) {
    if (s.entry == s.root) return strlen(s.entry->name);
    size_t below = strlen(s.entry->path) - strlen(s.root->path);
    return entry_is_upload(s.root) ? strlen(s.root->name) + below : below - 1;
}

static bool is_a_students(const walk *w) { return w->owner && w->owner->is_among_others; }

/* Returns whether there is a `reason`. */
static bool refuse(walk *w, step s, const char *reason) {
    if (reason && !s.aside) tally_add(&w->refused, w->draft, s.root->path, s.entry->path, reason);
    return reason != NULL;
}

/* Counts bytes that come out of the walk's own archives. Returns why they may not, or NULL. */
static const char *inflate(walk *w, step s, size_t size) {
    if (!w->owner || !is_in_own_archive(s)) return NULL;
    if (w->inflated + size > INFLATION_LIMIT(w->packed)) return INFLATION_LIMIT_REASON;
    w->inflated += size;
    return NULL;
}

static void add_source(walk *w, step s, draft_file file, size_t size) {
    size_t code = file.is_notebook ? size / NOTEBOOK_BYTES_PER_CODE : size;
    bool is_too_much = is_a_students(w) && w->code + code > STUDENT_LIMIT;
    if (refuse(w, s, is_too_much ? STUDENT_LIMIT_REASON : inflate(w, s, code))) return;
    w->code += code;
    draft_add_file(w->draft, file, size);
}

/* Data must not use up the room for code, so it has as much of its own. */
static void add_doubtful(walk *w, step s, draft_file file, size_t size) {
    size_t room = is_a_students(w) ? STUDENT_LIMIT : SUBMISSION_LIMIT;
    if (is_in_own_archive(s)) room = MIN(room, INFLATION_LIMIT(w->packed));
    if (w->guessed + size <= room) {
        w->guessed += size;
        draft_add_file(w->draft, file, 0);
    } else if (!s.aside) {
        tally_add(&w->unsearched, w->draft, s.root->path, s.entry->path,
                  UNKNOWN_REASON ", and past the limit on the search for renamed code");
    }
}

/* `if_no_code` is for a file that was taken for an archive. */
static void add_file(walk *w, step s, const char *if_no_code) {
    entry *e = s.entry;
    draft_file file = {.owner = w->owner,
                       .path = e->path,
                       .own_length = own_length(s),
                       .entry = e,
                       .aside = s.aside,
                       .if_no_code = if_no_code,
                       .is_typed =
                           e->is_typed || (s.root->is_typed && has_extension(e->name, "html")),
                       .is_chosen = s.is_chosen};
    file_class class = classify_file(&file, w->draft, w->source, e->path, e->name);
    if (class == FILE_IS_OTHER) {
        skip(w, s, if_no_code != NULL, if_no_code ? if_no_code : file.problem);
        /* A link of unknown language must not stand in for the source file it leads to. */
        g_hash_table_remove(w->seen, e->real_path);
        return;
    }
    if (!w->owner) {
        g_ptr_array_add(w->found, e);
        return;
    }
    size_t size = entry_size(e);
    if (s.aside && !has_room_aside(w, s, class, size)) return;
    if (size > file_limit(&file)) size = 0; /* Only its start will be read. */
    (class == FILE_MAY_BE_SOURCE ? add_doubtful : add_source)(w, s, file, size);
}

static void visit_folder(walk *w, step s) {
    if (!tree_list(s.entry, &w->left)) {
        add_file(w, s, NO_ARCHIVE_REASON);
        return;
    }
    bool may_be_foreign = !s.aside && s.entry != s.root;
    const char *reason = may_be_foreign ? foreign_by_marker(s.entry, w->source->keep) : NULL;
    if (reason) {
        set_aside(w, s, reason);
        return;
    }
    if (s.entry->problem) skip(w, s, true, s.entry->problem);
    if (s.entry->problem && s.aside) s.aside->is_cut_short = true;
    enter(w, s);
}

static void meet_archive(walk *w, step s) {
    if (source_is(w->source, AKIN_INPUT_FILES)) {
        skip(w, s, false, "an archive: name it as a PATH to have it read");
        return;
    }
    if (refuse(w, s, inflate(w, s, s.entry->size)) || refuse(w, s, tree_admit(s.entry, &w->left)))
        return;
    *list_push(&w->waiting) = s;
    if (is_in_own_archive(s)) return;
    w->packed += entry_size(s.entry);
    g_ptr_array_add(w->outermost, s.entry);
}

static bool is_new(walk *w, step s) {
    entry *e = s.entry;
    const entry *first = g_hash_table_lookup(w->seen, e->real_path);
    if (first) {
        if (!s.aside) draft_skip(w->draft, e->path, "the same as %s", first->path);
        return false;
    }
    if (e != s.root && path_is_within(s.root->real_path, e->real_path)) {
        skip(w, s, false, LOOP_REASON);
        return false;
    }
    return g_hash_table_insert(w->seen, e->real_path, e);
}

static void visit(walk *w, step s) {
    entry *e = s.entry;
    if (s.aside && ++w->aside_entries > MOST_ASIDE_ENTRIES) {
        s.aside->is_cut_short = true;
        return;
    }
    if (!s.aside && is_a_students(w) && ++w->entries > STUDENT_ENTRY_LIMIT) {
        refuse(w, s, STUDENT_ENTRY_LIMIT_REASON);
        return;
    }
    const char *reason = s.aside || s.is_chosen ? NULL : foreign_by_name(e, w->source->keep);
    if (reason && !draft_is_named(w->draft, e->path)) {
        /* Were a link that is set aside to stand for its target, that would not be compared. */
        if (g_hash_table_contains(w->seen, e->real_path))
            skip(w, s, false, reason);
        else
            set_aside(w, s, reason);
    } else if (e->kind == ENTRY_UNUSABLE) {
        skip(w, s, names_code(e->name), e->problem);
    } else if (!is_new(w, s)) {
        return;
    } else if (e->kind == ENTRY_FOLDER || e->children || e->problem) {
        visit_folder(w, s);
    } else if (is_archive(e)) {
        meet_archive(w, s);
    } else {
        add_file(w, s, NULL);
    }
}

static void advance(void *walks, G_GNUC_UNUSED void *scratch, size_t index) {
    walk *w = ((walk **)walks)[index];
    for (size_t i = 0; i < w->waiting.count; i++) visit_folder(w, w->waiting.at[i]);
    w->waiting.count = 0;
    for (queue *q = w->queues; q < w->queues + QUEUE_COUNT;) {
        if (q->done == q->steps.count) {
            q++;
        } else {
            visit(w, q->steps.at[q->done++]);
            q = w->queues;
        }
    }
    if (w->waiting.count) return;
    tally_end(&w->refused, w->draft);
    tally_end(&w->unsearched, w->draft);
}

void walks_start(walk *const *walks, size_t count, const akin_options *options) {
    if (count)
        parallel_run(&(parallel_loop){.count = count, .context = (void *)walks, .each = advance},
                     options);
}

bool walk_is_done(const walk *w) { return !w->waiting.count; }

size_t walk_weight(const walk *w) { return w->packed; }

void walks_finish(walk *const *walks, size_t count, const akin_options *options) {
    while (true) {
        g_autoptr(GPtrArray) archives = g_ptr_array_new();
        for (size_t i = 0; i < count; i++)
            for (size_t j = 0; j < walks[i]->waiting.count; j++)
                g_ptr_array_add(archives, walks[i]->waiting.at[j].entry);
        if (!archives->len) return;
        tree_fetch(archives, options);
        walks_start(walks, count, options);
    }
}
