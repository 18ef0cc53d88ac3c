#include "input/draft.h"

#include "syntax/languages.h"

#include <string.h>

static void clear_file(void *element) {
    draft_file *file = element;
    if (file->text) g_string_free(file->text, TRUE);
}

void draft_init(draft *d) {
    d->strings = g_string_chunk_new(1 << 14);
    d->owners = g_ptr_array_new_with_free_func(g_free);
    d->files = g_array_new(FALSE, FALSE, sizeof(draft_file));
    g_array_set_clear_func(d->files, clear_file);
    d->skipped = g_array_new(FALSE, FALSE, sizeof(akin_notice));
}

void draft_clear(draft *d) {
    g_string_chunk_free(d->strings);
    g_ptr_array_unref(d->owners);
    g_array_unref(d->files);
    g_array_unref(d->skipped);
}

static const char *keep(draft *d, const char *text) {
    return text ? g_string_chunk_insert(d->strings, text) : NULL;
}

draft_owner *draft_add_owner(draft *d, const char *name, const char *origin, bool is_base) {
    draft_owner *owner = g_new(draft_owner, 1);
    *owner = (draft_owner){.name = keep(d, name), .origin = keep(d, origin), .is_base = is_base};
    g_ptr_array_add(d->owners, owner);
    return owner;
}

void draft_add_file(draft *d, draft_owner *owner, const char *path, const akin_language *language,
                    GString *text, size_t size) {
    draft_file file = {.owner = owner, .path = keep(d, path), .language = language, .text = text};
    if (size > FILE_LIMIT)
        file.problem = FILE_LIMIT_REASON;
    else if (owner->bytes + size > SUBMISSION_LIMIT)
        file.problem = SUBMISSION_LIMIT_REASON;
    else
        owner->bytes += size;
    if (file.problem && text) g_string_free(g_steal_pointer(&file.text), TRUE);
    g_array_append_val(d->files, file);
}

void draft_skip(draft *d, const char *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    akin_notice notice = {keep(d, path), g_string_chunk_insert_const(d->strings, reason)};
    g_array_append_val(d->skipped, notice);
}

void draft_skip_unreadable(draft *d, const char *path, int error_number) {
    draft_skip(d, path, "unreadable: %s", g_strerror(error_number));
}

const akin_language *draft_language(draft *d, const char *path, const akin_language *named) {
    const akin_language *language = named ? named : language_of_path(path);
    if (!language) draft_skip(d, path, "unknown language");
    return language;
}

static int compare_owners(const void *left, const void *right) {
    const draft_owner *a = *(draft_owner *const *)left, *b = *(draft_owner *const *)right;
    return a->is_base != b->is_base ? a->is_base - b->is_base : strcmp(a->name, b->name);
}

static void add_origin(draft *d, draft_owner *owner) {
    if (!owner->origin) return;
    g_autofree char *name = g_strdup_printf("%s (%s)", owner->name, owner->origin);
    owner->name = keep(d, name);
}

void draft_settle_names(draft *d) {
    /* A new name may itself be taken, hence the repeats. */
    for (bool renamed = true; renamed;) {
        renamed = false;
        g_ptr_array_sort(d->owners, compare_owners);
        draft_owner **owners = (draft_owner **)d->owners->pdata;
        for (guint first = 0, end; first < d->owners->len && !owners[first]->is_base; first = end) {
            end = first + 1;
            while (end < d->owners->len && compare_owners(&owners[first], &owners[end]) == 0) end++;
            if (end - first == 1) continue;
            for (guint i = first; i < end; i++) add_origin(d, owners[i]);
            renamed = true;
        }
    }
}
