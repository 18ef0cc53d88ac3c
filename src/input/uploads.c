/* Platforms call every upload an attempt, but students also upload one file at a time. So a later
 * upload joins the submission before it, unless it brings a file that the submission already has:
 * then it starts the next attempt. Any two archives count as such a file. */
#include "input/uploads.h"

#include "base/counts.h"
#include "base/order.h"
#include "input/archives.h"
#include "input/tree.h"

#include <string.h>

static int compare_people(const upload *a, const upload *b) {
    int order = g_strcmp0(a->id, b->id);
    if (!order) order = g_strcmp0(a->name, b->name);
    return order || a->id ? order : strcmp(a->path, b->path);
}

static int compare_uploads(const void *left, const void *right, G_GNUC_UNUSED void *unused) {
    const upload *a = left, *b = right;
    return compare_people(a, b) ?: g_strcmp0(a->time, b->time) ?: strcmp(a->path, b->path);
}

static const char *shown_name(const upload *u) { return u->name ? u->name : u->id; }

typedef struct {
    layout *layout;
    GHashTable *names, *students; /* From each to the number of people who bear it. */
    GHashTable *files;            /* The names in the attempt at hand. */
} grouper;

static void count_bearer(GHashTable *counts, const char *key) {
    if (key) count_one(counts, key);
}

static const char *unless_shared(const grouper *g, GHashTable *counts, const char *key,
                                 const upload *u) {
    if (!key || count_of(counts, key) == 1) return key;
    draft *d = g->layout->draft;
    const char *id = u->id ? u->id : draft_relative(d, u->path, false);
    return draft_printf(d, "%s (%s)", u->name ? u->name : "", id);
}

static draft_owner *add_attempt(const grouper *g, const upload *u, unsigned number) {
    draft *d = g->layout->draft;
    const char *name = u->name || u->is_attempt ? unless_shared(g, g->names, u->name, u) : u->id;
    if (!name)
        name = u->path;
    else if (number > 1) /* The first keeps its name when a later download brings a second. */
        name = draft_printf(d, "%s (attempt %u)", name, number);
    draft_owner *owner = draft_add_owner(d, g->layout->source, name, g->layout->download->path);
    owner->is_known_by_name = u->name && u->student == u->name;
    owner->about.student = unless_shared(g, g->students, u->student, u);
    owner->about.full_name = u->name;
    owner->id = u->id;
    owner->path = draft_keep(d, u->path);
    owner->is_stray = true;
    return owner;
}

/* Adds the names of an upload's files to `files`, or only says whether one is there. */
static bool note_files(const grouper *g, const upload *u, bool adds) {
    if (u->refusal || !u->entry) return false;
    bool is_folder = u->entry->kind == ENTRY_FOLDER, repeats = false;
    for (size_t i = 0; i < (is_folder ? entry_child_count(u->entry) : 1); i++) {
        const entry *e = is_folder ? u->entry->children->pdata[i] : u->entry;
        char *name = is_archive(e) ? "/" : (char *)e->name;
        repeats |= *name != '.' && g_hash_table_contains(g->files, name);
        if (adds) g_hash_table_add(g->files, name);
    }
    return repeats;
}

/* Cuts the owner's path to what the upload's shares with it, before the student's own words. */
static void narrow_path(draft *d, draft_owner *owner, const upload *u) {
    const char *so_far = owner->about.path ? owner->about.path : u->path;
    size_t most = strlen(u->path) -
                  (u->entry && entry_is_upload(u->entry) ? strlen(u->entry->name) : 0),
           same = 0;
    while (same < most && so_far[same] == u->path[same]) same++;
    owner->about.path = draft_printf(d, "%.*s", (int)same, so_far);
}

static void claim_upload(const grouper *g, const upload *u, draft_owner *owner) {
    layout *l = g->layout;
    narrow_path(l->draft, owner, u);
    if (u->time) owner->about.time = u->time;
    if (u->label) owner->about.label = u->label;
    if (!u->entry) {
        owner->is_stray = false;
        draft_lose(l->draft, u->path, "%s", u->refusal);
        return;
    }
    const char *refusal = u->refusal ? u->refusal : source_excludes(l->source, u->entry);
    *list_push(l->claims) = (claim){l->source, u->entry, owner, refusal, true};
}

static void claim_person(const grouper *g, const upload *first, const upload *end) {
    draft_owner *owner = NULL;
    unsigned attempts = 0;
    for (const upload *next; first < end; first = next) {
        bool is_new = !owner || first->is_attempt;
        next = first + 1;
        while (next < end && !first->is_attempt && g_strcmp0(next->time, first->time) == 0) next++;
        for (const upload *u = first; u < next; u++) is_new |= note_files(g, u, false);
        if (is_new) {
            g_hash_table_remove_all(g->files);
            owner = add_attempt(g, first, ++attempts);
        }
        for (const upload *u = first; u < next; u++) {
            note_files(g, u, true);
            claim_upload(g, u, owner);
        }
    }
}

void uploads_claim(layout *l, upload_list *uploads) {
    g_qsort_with_data(uploads->at, (int)uploads->count, sizeof(upload), compare_uploads, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) students = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    grouper g = {l, names, students, files};
    for (size_t i = 0; i < uploads->count; i++) {
        const upload *u = &uploads->at[i];
        if (u->time && u->entry && u->entry->kind == ENTRY_FOLDER) tree_list(u->entry, &l->left);
        if (i && compare_people(u - 1, u) == 0) continue;
        count_bearer(names, shown_name(u));
        count_bearer(students, u->student);
    }
    for (size_t first = 0, end; first < uploads->count; first = end) {
        end = first + 1;
        while (end < uploads->count && compare_people(&uploads->at[first], &uploads->at[end]) == 0)
            end++;
        claim_person(&g, uploads->at + first, uploads->at + end);
    }
    g_free(uploads->at);
}
