/* Sorting the claims makes the outcome independent of the order of arguments, and shows which name
 * the same thing: nothing may be paired with itself. Hard links stay apart, since tools that save
 * space make them out of just the copies that are sought. */
#include "input/claims.h"

#include "base/order.h"
#include "input/archives.h"
#include "input/classify.h"
#include "input/jsonl.h"
#include "input/load.h"
#include "input/names.h"
#include "input/walk.h"

#include <stdlib.h>
#include <string.h>

/* The students' archives that are held in memory at once, where it is plentiful and where not. */
#define BATCH_BYTES MEGABYTES(512)
#define STRICT_BATCH_BYTES MEGABYTES(16)

enum { WALKS_AT_ONCE = 1024, BYTES_PER_WALK = 8 << 10 };

static bool is_base(const claim *c) {
    return c->owner ? c->owner->is_base : source_is(c->source, AKIN_INPUT_BASE);
}

static int compare_texts(const akin_input *a, const akin_input *b) {
    int order = strcmp(a->path, b->path);
    if (!order) order = ORDER(a->length, b->length);
    return order ? order : memcmp(a->text, b->text, a->length);
}

/* A folder comes before what it holds, and a file before the links to it. */
static int compare_entries(const entry *a, const entry *b) {
    int order = strcmp(a->real_path, b->real_path);
    if (!order) order = a->is_link - b->is_link;
    return order ? order : strcmp(a->path, b->path);
}

static int compare_claims(const void *left, const void *right, G_GNUC_UNUSED void *unused) {
    const claim *a = left, *b = right;
    const akin_input *x = a->source->input, *y = b->source->input;
    int order = is_base(b) - is_base(a);
    if (!order) order = !a->entry - !b->entry;
    if (!order) order = a->entry ? compare_entries(a->entry, b->entry) : compare_texts(x, y);
    if (!order) order = !a->owner - !b->owner;
    if (!order) order = a->is_listed - b->is_listed;
    if (!order) order = (int)x->role - (int)y->role;
    if (!order) order = g_strcmp0(x->submission, y->submission);
    return order ? order : g_strcmp0(x->language, y->language);
}

/* Where a walk starts. */
typedef struct {
    const claim *claim;
    draft_owner *owner;
    size_t turn;
} root;

typedef struct {
    draft *draft;
    GHashTable *granted; /* From a real path to its claim. */
    bool has_folders;    /* Among those. */
    GHashTable *turns;   /* From an owner to its place among those with a walk, plus one. */
    GHashTable *by_name; /* The owners that inputs name. */
    LIST(root) roots;
    unsigned texts;
} granter;

/* The granted claim on `real_path` or on a folder above it, if any. */
static const claim *earlier_claim(const granter *g, const char *real_path) {
    if (!g->has_folders) return g_hash_table_lookup(g->granted, real_path);
    g_autofree char *path = g_strdup(real_path);
    for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
        *end = '\0';
        const claim *found = g_hash_table_lookup(g->granted, path);
        if (found) return found;
    }
    return NULL;
}

static void refuse(draft *d, const claim *c, const claim *earlier) {
    const entry *e = c->entry, *other = earlier->entry;
    bool same = strcmp(e->real_path, other->real_path) == 0;
    if (is_base(earlier) && !is_base(c)) {
        /* Starter code that is kept among the submissions is read, as what it is. */
        if (!same || e->is_link != other->is_link)
            draft_skip(d, e->path, "part of the starter code %s", other->path);
    } else if (strcmp(e->path, other->path) == 0) {
        draft_skip(d, e->path, "named twice");
    } else {
        draft_skip(d, e->path, same ? "the same as %s" : "already part of %s", other->path);
    }
}

/* The owner that several claims may share, or NULL. */
static draft_owner *shared_owner(granter *g, const claim *c) {
    if (c->owner) {
        c->owner->is_stray = false;
        return c->owner;
    }
    const char *name = c->source->input->submission;
    if (!name || !source_is(c->source, AKIN_INPUT_SUBMISSION)) return NULL;
    if (!g_hash_table_contains(g->by_name, name))
        g_hash_table_insert(g->by_name, (char *)name,
                            draft_add_owner(g->draft, c->source, name, NULL));
    return g_hash_table_lookup(g->by_name, name);
}

/* A stray file is no submission, but starter code always has an owner, to be found wanting.
 * Returns whether the file is source code by its name. */
static bool add_single_file(granter *g, const claim *c, draft_owner *owner) {
    const akin_input *input = c->source->input;
    const char *path = c->entry ? c->entry->path : input->path;
    draft_file file = {.entry = c->entry,
                       .path = owner || c->entry ? path : NULL,
                       .own_length = c->entry || owner ? strlen(path_last_part(path)) : 0,
                       .is_alone = !owner,
                       .is_chosen = !c->is_listed || !source_is(c->source, AKIN_INPUT_FILES)};
    file_class class = classify_file(&file, g->draft, c->source, path, path_last_part(path));
    g_autofree char *origin = c->entry ? NULL : g_strdup_printf("text %u", ++g->texts);
    file.owner = owner ? owner : draft_add_owner(g->draft, c->source, path, origin);
    if (!owner) file.owner->is_stray = class != FILE_IS_SOURCE && !is_base(c);
    if (!c->entry) file.given = input;
    /* A file is measured when it is opened, which saves a system call. */
    draft_add_file(g->draft, file, 0);
    return class == FILE_IS_SOURCE;
}

static void add_to_walk(granter *g, const claim *c, draft_owner *owner) {
    if (!owner) owner = draft_add_owner(g->draft, c->source, c->entry->path, NULL);
    size_t turn = GPOINTER_TO_SIZE(g_hash_table_lookup(g->turns, owner));
    if (!turn) g_hash_table_insert(g->turns, owner, GSIZE_TO_POINTER(turn = g->roots.count + 1));
    *list_push(&g->roots) = (root){c, owner, turn};
}

static int by_turn(const void *left, const void *right) {
    const root *a = left, *b = right;
    return ORDER(a->turn, b->turn) ?: ORDER(a->claim, b->claim);
}

/* Returns false if the entry may still be claimed by another name: a link of unknown language must
 * not stand in for the source file that it leads to. */
static bool grant(granter *g, const claim *c) {
    entry *e = c->entry;
    draft_owner *owner = shared_owner(g, c);
    bool is_rows =
        e && e->kind == ENTRY_FILE && !c->is_listed && !e->archive && jsonl_is_named(e->path);
    if (e && c->refusal) {
        draft_skip(g->draft, e->path, "%s", c->refusal);
    } else if (is_rows) {
        if (!owner && !source_holds_many(c->source))
            owner = draft_add_owner(g->draft, c->source, e->path, NULL);
        if (!owner && !source_is(c->source, AKIN_INPUT_FILES)) c->source->how = "one for each row";
        jsonl_read(g->draft, c->source, owner);
    } else if (e &&
               (c->owner || e->kind != ENTRY_FILE || e->children || e->problem || is_archive(e))) {
        bool is_nobodys = e->kind == ENTRY_UNUSABLE && !owner && !is_base(c);
        if (is_nobodys)
            (c->is_listed && !names_code(e->name) ? draft_skip : draft_lose)(g->draft, e->path,
                                                                             "%s", e->problem);
        else
            add_to_walk(g, c, owner);
        g->has_folders = true;
    } else {
        return add_single_file(g, c, owner) || (e && !e->is_link);
    }
    return true;
}

/* The walks that have met an archive. */
typedef struct {
    LIST(walk *) walks;
    size_t bytes;
} batch;

static void load_batch(draft *d, batch *b) {
    walks_finish(b->walks.at, b->walks.count, d->options);
    load_files(d);
    while (b->walks.count) walk_free(b->walks.at[--b->walks.count]);
    b->bytes = 0;
}

static void add_to_batch(draft *d, batch *b, walk *w) {
    *list_push(&b->walks) = w;
    b->bytes += walk_weight(w) + BYTES_PER_WALK;
    if (b->bytes >= (work_is_strict(d->options) ? STRICT_BATCH_BYTES : BATCH_BYTES))
        load_batch(d, b);
}

static void walk_and_load(draft *d, const root *roots, size_t count) {
    batch b = {0};
    for (size_t next = 0; next < count && draft_reserve(d);) {
        walk *walks[WALKS_AT_ONCE];
        size_t started = 0;
        for (; next < count && started < WALKS_AT_ONCE; started++) {
            const root *first = &roots[next];
            walks[started] = walk_new(d, first->claim->source, first->owner);
            for (; next < count && roots[next].turn == first->turn; next++)
                walk_add_root(walks[started], roots[next].claim->entry,
                              !entry_is_upload(roots[next].claim->entry));
        }
        walks_start(walks, started, d->options);
        for (size_t i = 0; i < started; i++)
            if (walk_is_done(walks[i]))
                walk_free(walks[i]);
            else
                add_to_batch(d, &b, walks[i]);
    }
    load_batch(d, &b);
    g_free(b.walks.at);
}

void claims_grant(draft *d, claim_list *claims) {
    g_qsort_with_data(claims->at, (int)claims->count, sizeof(claim), compare_claims, NULL);
    g_autoptr(GHashTable) granted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) turns = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    granter g = {.draft = d, .granted = granted, .turns = turns, .by_name = by_name};
    for (size_t i = 0; i < claims->count; i++) {
        claim *c = &claims->at[i];
        const claim *earlier = c->entry ? earlier_claim(&g, c->entry->real_path) : NULL;
        if (earlier)
            refuse(d, c, earlier);
        else if (grant(&g, c) && c->entry)
            g_hash_table_insert(granted, c->entry->real_path, c);
    }
    list_sort(&g.roots, by_turn);
    walk_and_load(d, g.roots.at, g.roots.count);
    g_free(g.roots.at);
}
