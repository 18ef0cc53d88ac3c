#include "input/collection.h"

#include "base/error.h"
#include "base/order.h"
#include "input/circles.h"
#include "input/digest.h"
#include "input/gather.h"
#include "input/teams.h"
#include "shards/paging.h"

#include <string.h>

struct akin_collection {
    draft draft;      /* Owns the names, texts and notices. */
    akin_file *files; /* The starter code, then each submission's files in turn. */
    size_t base_count, file_count;
    const provenance **provenances; /* By file. */
    GPtrArray *owned;               /* Those that say something, and texts that were copied. */
    akin_submission *submissions;
    size_t submission_count;
    circles circles;
    uint64_t digest;
    bool owns_texts;
};

static int compare_notices(const void *left, const void *right) {
    const akin_notice *a = left, *b = right;
    return strcmp(a->path, b->path) ?: strcmp(a->reason, b->reason);
}

static void sort_notices(akin_collection *collection) {
    g_array_sort(collection->draft.skipped, compare_notices);
    g_array_sort(collection->draft.readings, compare_notices);
}

static draft_owner **owners_of(const akin_collection *c) {
    return (draft_owner **)c->draft.owners->pdata + c->draft.owners->len - c->submission_count;
}

static void join_heirs(akin_collection *c) {
    g_autoptr(GHashTable) circle_of = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < c->submission_count; i++) {
        void *heir = (void *)owners_of(c)[i]->heir;
        if (!heir) continue;
        if (!g_hash_table_contains(circle_of, heir))
            g_hash_table_insert(circle_of, heir, GUINT_TO_POINTER(circles_add(&c->circles)));
        circles_join(&c->circles, i, GPOINTER_TO_UINT(g_hash_table_lookup(circle_of, heir)));
    }
    void *circle;
    for (size_t i = 0; i < c->submission_count; i++)
        if (g_hash_table_lookup_extended(circle_of, owners_of(c)[i], NULL, &circle))
            circles_join(&c->circles, i, GPOINTER_TO_UINT(circle));
}

/* Most say next to nothing, and share one. */
static const provenance *provenance_of(akin_collection *c, const draft_owner *owner) {
    static const provenance bare[] = {{.snippet.is_snippet = false}, {.snippet.is_snippet = true}};
    const snippet_facts *s = &owner->snippet;
    provenance p = {*s, owner->id, owner->is_known_by_name ? owner->origin : NULL};
    if (!(p.id || p.download || s->title || s->text || s->tags || s->url || is_post(s)))
        return &bare[s->is_snippet];
    provenance *own = g_memdup2(&p, sizeof p);
    g_ptr_array_add(c->owned, own);
    return own;
}

static void arrange_files(akin_collection *c) {
    c->file_count = c->draft.files->len;
    c->files = g_new(akin_file, c->file_count + 1);
    c->provenances = g_new(const provenance *, c->file_count);
    for (size_t i = 0; i < c->file_count; i++) {
        const draft_file *file = draft_files(&c->draft) + i;
        const char *path = draft_file_path(file);
        c->files[i] =
            (akin_file){.path = path,
                        .own_path = path + (file->own_length ? strlen(path) - file->own_length : 0),
                        .language = file->language,
                        .text = file->kept.text,
                        .length = file->kept.length,
                        .cells = file->kept.cells,
                        .cell_count = file->kept.cell_count,
                        .sha256 = file->kept.sha256};
        c->provenances[i] = i && file->owner == file[-1].owner ? c->provenances[i - 1]
                                                               : provenance_of(c, file->owner);
        c->base_count += file->owner->is_base;
        c->digest = digest_file(c->digest, file);
    }
    g_clear_pointer(&c->draft.files, g_array_unref);
}

static void arrange(akin_collection *c) {
    const draft *d = &c->draft;
    sort_notices(c);
    arrange_files(c);
    c->submissions = g_new(akin_submission, d->owners->len + 1);
    for (size_t i = 0, next = c->base_count; i < d->owners->len; i++) {
        draft_owner *owner = d->owners->pdata[i];
        if (owner->is_base) continue;
        owner->about.files = c->files + next;
        if (!owner->about.path) owner->about.path = owner->about.name;
        c->submissions[c->submission_count++] = owner->about;
        next += owner->about.file_count;
    }
    circles_init(&c->circles, c->submissions, c->submission_count);
    join_heirs(c);
}

/* The first notice about `path` or what lies in it, or NULL. */
static const akin_notice *notice_about(const draft *d, const char *path) {
    for (guint i = 0; i < d->skipped->len; i++) {
        const akin_notice *notice = &g_array_index(d->skipped, akin_notice, i);
        if (g_str_has_prefix(notice->path, path) && strchr("/:", notice->path[strlen(path)]))
            return notice;
    }
    return NULL;
}

static akin_status fail_for_base(const draft *d, const char *path, akin_error *err) {
    const akin_notice *why = notice_about(d, path);
    if (!why) return fail(err, AKIN_EINVAL, "the starter code %s holds no usable file", path);
    return fail(err, AKIN_EINVAL, "the starter code %s holds no usable file (%s: %s)", path,
                why->path, why->reason);
}

/* Starter code that is silently missing would flag the whole class. */
static akin_status require_base(const draft *d, akin_error *err) {
    for (guint i = 0; i < d->owners->len; i++) {
        const draft_owner *owner = d->owners->pdata[i];
        if (owner->is_base && !owner->about.file_count)
            return fail_for_base(d, owner->about.name, err);
    }
    return AKIN_OK;
}

static akin_status add_teams(akin_collection *c, const char *path, akin_error *err) {
    if (!c->submission_count) return AKIN_OK; /* What was skipped says more than an unknown name. */
    return teams_read(&c->circles, &c->draft, owners_of(c), path, err);
}

void collection_note(const akin_collection *collection, const akin_options *options) {
    work_note(options, &collection->digest, sizeof collection->digest);
}

static void finish(akin_collection *c, const akin_options *options) {
    c->digest = mix(digest_owners(c->digest, &c->draft), circles_digest(&c->circles));
    collection_note(c, options);
    draft_retire(&c->draft, c->file_count * (sizeof(akin_file) + sizeof(provenance *)) +
                                c->submission_count * (sizeof(akin_submission) + sizeof(uint32_t)) +
                                c->circles.memberships.count * sizeof(membership) +
                                c->owned->len * (sizeof(provenance) + sizeof(provenance *)));
}

akin_status akin_collection_read(akin_collection **out, const akin_input *inputs, size_t count,
                                 const akin_options *options, akin_error *err) {
    akin_collection *c = g_new0(akin_collection, 1);
    draft_init(&c->draft, options);
    c->owned = g_ptr_array_new_with_free_func(g_free);
    akin_status status = gather_inputs(&c->draft, inputs, count, err);
    if (!status) {
        arrange(c);
        status = require_base(&c->draft, err);
    }
    for (size_t i = 0; !status && i < count; i++)
        if (inputs[i].role == AKIN_INPUT_TEAMS) status = add_teams(c, inputs[i].path, err);
    if (!status) finish(c, options);
    if (status) g_clear_pointer(&c, akin_collection_free);
    *out = c;
    return status;
}

void akin_collection_free(akin_collection *collection) {
    if (!collection) return;
    draft_clear(&collection->draft);
    circles_clear(&collection->circles);
    g_free(collection->files);
    g_free(collection->provenances);
    g_ptr_array_unref(collection->owned);
    g_free(collection->submissions);
    g_free(collection);
}

const akin_submission *akin_collection_submissions(const akin_collection *collection,
                                                   size_t *count) {
    *count = collection->submission_count;
    return collection->submissions;
}

const provenance *collection_provenance(const akin_collection *collection, const akin_file *file) {
    size_t index = ((uintptr_t)file - (uintptr_t)collection->files) / sizeof *file;
    return index < collection->file_count ? collection->provenances[index] : NULL;
}

const snippet_facts *collection_post(const akin_collection *collection, const akin_file *file) {
    const provenance *from = collection_provenance(collection, file);
    return from && is_post(&from->snippet) ? &from->snippet : NULL;
}

const akin_file *akin_collection_base(const akin_collection *collection, size_t *count) {
    *count = collection->base_count;
    return collection->files;
}

const akin_notice *akin_collection_skipped(const akin_collection *collection, size_t *count) {
    *count = collection->draft.skipped->len;
    return (const akin_notice *)collection->draft.skipped->data;
}

const akin_notice *akin_collection_readings(const akin_collection *collection, size_t *count) {
    *count = collection->draft.readings->len;
    return (const akin_notice *)collection->draft.readings->data;
}

bool akin_may_pair(const akin_collection *collection, size_t a, size_t b) {
    return a != b && !circles_meet(&collection->circles, a, b);
}

bool collection_has_exempt(const akin_collection *collection) {
    return circles_any_meet(&collection->circles);
}

bool collection_has_ties(const akin_collection *collection, size_t submission) {
    return circles_tie(&collection->circles, submission);
}

size_t akin_collection_losses(const akin_collection *collection) {
    return collection->draft.losses;
}

typedef struct {
    akin_submission submission;
    uint32_t circles;
} member;

static int compare_members(const void *a, const void *b) {
    return strcmp(((const member *)a)->submission.name, ((const member *)b)->submission.name);
}

void collection_resort(akin_collection *collection) {
    size_t count = collection->submission_count;
    g_autofree member *members = g_new(member, count + 1);
    for (size_t i = 0; i < count; i++)
        members[i] = (member){collection->submissions[i], collection->circles.of[i]};
    qsort(members, count, sizeof *members, compare_members);
    for (size_t i = 0; i < count; i++) {
        collection->submissions[i] = members[i].submission;
        collection->circles.of[i] = members[i].circles;
    }
    sort_notices(collection);
    const akin_options *with = &(akin_options){.work = collection->draft.work};
    for (const akin_submission *s = collection->submissions; count--; s++) {
        uint64_t name_and_place[] = {hash_of_text(s->name), s->files - collection->files};
        work_note(with, name_and_place, sizeof name_and_place);
    }
}

akin_cell_line akin_file_cell(const akin_file *file, uint32_t line) {
    if (!file->cell_count) return (akin_cell_line){0, line};
    size_t low = FIRST_WHERE(i, 1, file->cell_count, file->cells[i].line > line) - 1;
    return (akin_cell_line){file->cells[low].cell, line - file->cells[low].line + 1};
}

/* A work's shards may be files, which are not to be written. */
static void copy_texts(akin_collection *c) {
    for (akin_file *file = c->files; file < c->files + c->file_count; file++) {
        paging_touch(file->text, file->length);
        g_ptr_array_add(c->owned, (char *)(file->text = g_memdup2(file->text, file->length + 1)));
    }
    c->owns_texts = true;
}

collection_parts collection_open(akin_collection *collection) {
    const draft *d = &collection->draft;
    if (d->work && !collection->owns_texts) copy_texts(collection);
    return (collection_parts){.submissions = collection->submissions,
                              .files = collection->files,
                              .skipped = (akin_notice *)d->skipped->data,
                              .readings = (akin_notice *)d->readings->data,
                              .submission_count = collection->submission_count,
                              .file_count = collection->file_count,
                              .skipped_count = d->skipped->len,
                              .reading_count = d->readings->len};
}

const char *collection_keep(akin_collection *collection, const char *text) {
    return draft_keep(&collection->draft, text);
}

const char *collection_relative(const akin_collection *collection, const char *name) {
    return draft_relative(&collection->draft, name, false);
}

const char *collection_unwrapped(const akin_collection *collection, const char *name) {
    return draft_relative(&collection->draft, name, true);
}

bool akin_share_a_family(const akin_submission *a, const akin_submission *b) {
    for (const akin_file *x = a->files; x < a->files + a->file_count; x++)
        for (const akin_file *y = b->files; y < b->files + b->file_count; y++)
            if (strcmp(x->language->family, y->language->family) == 0) return true;
    return false;
}
