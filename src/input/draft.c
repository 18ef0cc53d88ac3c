#include "input/draft.h"

#include "input/jsonl.h"
#include "input/pair_file.h"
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
    d->readings = g_array_new(FALSE, FALSE, sizeof(akin_notice));
    d->roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void draft_clear(draft *d) {
    g_string_chunk_free(d->strings);
    g_ptr_array_unref(d->owners);
    g_array_unref(d->files);
    g_array_unref(d->skipped);
    g_array_unref(d->readings);
    g_hash_table_unref(d->roots);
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
    d->losses++;
    draft_skip(d, path, "unreadable: %s", g_strerror(error_number));
}

void draft_add_root(draft *d, const char *folder) {
    g_hash_table_add(d->roots, g_strconcat(folder, strcmp(folder, "/") == 0 ? "" : "/", NULL));
}

const char *draft_relative(const draft *d, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, slash + 1 - path);
        if (g_hash_table_contains(d->roots, folder)) return slash + 1;
    }
    return path;
}

const akin_language *draft_fallback(const draft *d, const char *name) {
    bool is_named = d->named && (pair_file_names(d->named, name) ||
                                 pair_file_names(d->named, draft_relative(d, name)));
    return is_named ? language_named("text") : NULL;
}

static const char *why_not_source(const char *path) {
    static const char *const archives[] = {".zip", ".tar", ".tgz", ".gz",  ".bz2", ".xz",
                                           ".zst", ".7z",  ".rar", ".jar", NULL};
    g_autofree char *name = g_ascii_strdown(path, -1);
    const char *extension = strrchr(name, '.');
    if (jsonl_is_named(name)) return "JSON Lines: name the file itself to have its rows read";
    if (extension && g_strv_contains(archives, extension)) return "an archive: unpack it first";
    if (g_strcmp0(extension, ".ipynb") == 0)
        return "a notebook: export it first, as with `jupyter nbconvert --to script`";
    return "unknown language";
}

const akin_language *draft_language(draft *d, const char *path, const akin_language *named) {
    const akin_language *language = named ? named : language_of_path(path);
    if (!language) language = draft_fallback(d, path);
    if (!language) draft_skip(d, path, "%s", why_not_source(path));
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
