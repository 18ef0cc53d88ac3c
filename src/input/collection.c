#include "input/collection.h"

#include "base/error.h"
#include "input/circles.h"
#include "input/gather.h"
#include "input/teams.h"

#include <string.h>

struct akin_collection {
    draft draft;      /* Owns the names, texts and notices. */
    akin_file *files; /* The starter code, then each submission's files in turn. */
    size_t base_count;
    akin_submission *submissions;
    size_t submission_count;
    circles circles;
};

static int compare_notices(const void *left, const void *right) {
    const akin_notice *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->reason, b->reason);
}

static void sort_notices(akin_collection *collection) {
    g_array_sort(collection->draft.skipped, compare_notices);
    g_array_sort(collection->draft.readings, compare_notices);
}

static void join_heirs(akin_collection *c) {
    g_autoptr(GHashTable) circle_of = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < c->submission_count; i++) {
        void *heir = (void *)collection_owner(c, i)->heir;
        if (!heir) continue;
        if (!g_hash_table_contains(circle_of, heir))
            g_hash_table_insert(circle_of, heir, GUINT_TO_POINTER(circles_add(&c->circles)));
        circles_join(&c->circles, i, GPOINTER_TO_UINT(g_hash_table_lookup(circle_of, heir)));
    }
    void *circle;
    for (size_t i = 0; i < c->submission_count; i++)
        if (g_hash_table_lookup_extended(circle_of, collection_owner(c, i), NULL, &circle))
            circles_join(&c->circles, i, GPOINTER_TO_UINT(circle));
}

static void arrange(akin_collection *c) {
    const draft *d = &c->draft;
    sort_notices(c);
    c->files = g_new(akin_file, d->files->len + 1);
    for (guint i = 0; i < d->files->len; i++) {
        const draft_file *file = draft_files(d) + i;
        const char *path = draft_file_path(file);
        c->files[i] =
            (akin_file){.path = path,
                        .own_path = path + (file->own_length ? strlen(path) - file->own_length : 0),
                        .language = file->language,
                        .text = file->text->str,
                        .length = file->text->len,
                        .cells = file->cells ? (akin_cell_line *)file->cells->data : NULL,
                        .cell_count = file->cells ? file->cells->len : 0,
                        .sha256 = file->sha256};
        c->base_count += file->owner->is_base;
    }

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
    const GPtrArray *owners = c->draft.owners;
    if (!c->submission_count) return AKIN_OK; /* What was skipped says more than an unknown name. */
    return teams_read(&c->circles, &c->draft,
                      (draft_owner **)owners->pdata + owners->len - c->submission_count, path, err);
}

akin_status akin_collection_read(akin_collection **out, const akin_input *inputs, size_t count,
                                 const akin_options *options, akin_error *err) {
    akin_collection *c = g_new0(akin_collection, 1);
    draft_init(&c->draft, options);
    akin_status status = gather_inputs(&c->draft, inputs, count, err);
    if (!status) {
        arrange(c);
        status = require_base(&c->draft, err);
    }
    for (size_t i = 0; !status && i < count; i++)
        if (inputs[i].role == AKIN_INPUT_TEAMS) status = add_teams(c, inputs[i].path, err);
    if (status) g_clear_pointer(&c, akin_collection_free);
    *out = c;
    return status;
}

void akin_collection_free(akin_collection *collection) {
    if (!collection) return;
    draft_clear(&collection->draft);
    circles_clear(&collection->circles);
    g_free(collection->files);
    g_free(collection->submissions);
    g_free(collection);
}

const akin_submission *akin_collection_submissions(const akin_collection *collection,
                                                   size_t *count) {
    *count = collection->submission_count;
    return collection->submissions;
}

const draft_owner *collection_owner(const akin_collection *collection, size_t submission) {
    const GPtrArray *owners = collection->draft.owners;
    return owners->pdata[owners->len - collection->submission_count + submission];
}

const snippet_facts *collection_post(const akin_collection *collection, const akin_file *file) {
    size_t index = ((uintptr_t)file - (uintptr_t)collection->files) / sizeof *file;
    if (index >= collection->draft.files->len) return NULL;
    const snippet_facts *facts = &draft_files(&collection->draft)[index].owner->snippet;
    return is_post(facts) ? facts : NULL;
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

size_t akin_collection_losses(const akin_collection *collection) {
    return collection->draft.losses;
}

typedef struct {
    akin_submission submission;
    circle_list circles;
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
}

akin_cell_line akin_file_cell(const akin_file *file, uint32_t line) {
    size_t low = 0, high = file->cell_count;
    if (!high) return (akin_cell_line){0, line};
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(file->cells[middle].line <= line ? &low : &high) = middle;
    }
    return (akin_cell_line){file->cells[low].cell, line - file->cells[low].line + 1};
}

collection_parts collection_open(akin_collection *collection) {
    const draft *d = &collection->draft;
    return (collection_parts){.submissions = collection->submissions,
                              .files = collection->files,
                              .skipped = (akin_notice *)d->skipped->data,
                              .readings = (akin_notice *)d->readings->data,
                              .submission_count = collection->submission_count,
                              .file_count = d->files->len,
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
