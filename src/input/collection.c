#include "input/collection.h"

#include "base/error.h"
#include "input/gather.h"
#include "input/load.h"

#include <string.h>

struct akin_collection {
    draft draft;      /* Owns the names, texts and notices. */
    akin_file *files; /* The starter code, then each submission's files in turn. */
    size_t base_count;
    akin_submission *submissions;
    size_t submission_count;
};

static int compare_files(const void *left, const void *right) {
    const draft_file *a = left, *b = right;
    int order = b->owner->is_base - a->owner->is_base;
    if (!order && !a->owner->is_base) order = strcmp(a->owner->name, b->owner->name);
    if (!order) order = strcmp(draft_file_path(a), draft_file_path(b));
    return order ? order : strcmp(a->text->str, b->text->str);
}

static int compare_notices(const void *left, const void *right) {
    const akin_notice *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->reason, b->reason);
}

static void arrange(akin_collection *c) {
    const draft *d = &c->draft;
    g_array_sort(d->skipped, compare_notices);
    g_array_sort(d->files, compare_files);
    const draft_file *files = (const draft_file *)d->files->data;
    c->files = g_new(akin_file, d->files->len + 1);
    for (guint i = 0; i < d->files->len; i++) {
        const draft_file *file = &files[i];
        c->files[i] =
            (akin_file){draft_file_path(file), file->language, file->text->str, file->text->len};
        c->base_count += file->owner->is_base;
    }

    c->submissions = g_new(akin_submission, d->owners->len);
    for (size_t i = 0, next = c->base_count; i < d->owners->len; i++) {
        const draft_owner *owner = d->owners->pdata[i];
        if (owner->is_base) continue;
        c->submissions[c->submission_count++] = (akin_submission){.name = owner->name,
                                                                  .files = c->files + next,
                                                                  .file_count = owner->file_count,
                                                                  .description = owner->description,
                                                                  .problem = owner->problem};
        next += owner->file_count;
    }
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
        if (owner->is_base && !owner->file_count) return fail_for_base(d, owner->name, err);
    }
    return AKIN_OK;
}

akin_status akin_collection_read(akin_collection **out, const akin_input *inputs, size_t count,
                                 const akin_options *options, akin_error *err) {
    akin_collection *c = g_new0(akin_collection, 1);
    draft_init(&c->draft);
    c->draft.named = options ? options->named : NULL;
    akin_status status = gather_inputs(&c->draft, inputs, count, err);
    c->draft.named = NULL;
    if (!status) {
        load_files(&c->draft, options);
        arrange(c);
        status = require_base(&c->draft, err);
    }
    if (status) g_clear_pointer(&c, akin_collection_free);
    *out = c;
    return status;
}

void akin_collection_free(akin_collection *collection) {
    if (!collection) return;
    draft_clear(&collection->draft);
    g_free(collection->files);
    g_free(collection->submissions);
    g_free(collection);
}

const akin_submission *akin_collection_submissions(const akin_collection *collection,
                                                   size_t *count) {
    *count = collection->submission_count;
    return collection->submissions;
}

const akin_file *akin_collection_base(const akin_collection *collection, size_t *count) {
    *count = collection->base_count;
    return collection->files;
}

const akin_notice *akin_collection_skipped(const akin_collection *collection, size_t *count) {
    *count = collection->draft.skipped->len;
    return (const akin_notice *)collection->draft.skipped->data;
}

const char *collection_relative(const akin_collection *collection, const char *name) {
    return draft_relative(&collection->draft, name);
}

bool akin_share_a_family(const akin_submission *a, const akin_submission *b) {
    for (const akin_file *x = a->files; x < a->files + a->file_count; x++)
        for (const akin_file *y = b->files; y < b->files + b->file_count; y++)
            if (strcmp(x->language->family, y->language->family) == 0) return true;
    return false;
}
