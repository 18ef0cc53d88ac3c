#include "input/draft.h"

#include "input/pair_file.h"
#include "shards/paging.h"

#include <string.h>

static void clear_file(void *element) {
    draft_file *file = element;
    if (file->text) g_string_free(file->text, TRUE);
    if (file->cells) g_array_unref(file->cells);
}

void draft_init(draft *d, const akin_options *options) {
    *d = (draft){.lock = PTHREAD_MUTEX_INITIALIZER,
                 .strings = g_string_chunk_new(1 << 14),
                 .owners = g_ptr_array_new_with_free_func(g_free),
                 .asides = g_ptr_array_new_with_free_func(g_free),
                 .files = g_array_new(FALSE, FALSE, sizeof(draft_file)),
                 .skipped = g_array_new(FALSE, FALSE, sizeof(akin_notice)),
                 .readings = g_array_new(FALSE, FALSE, sizeof(akin_notice)),
                 .roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                 .options = options,
                 .work = work_of(options),
                 .stages = g_ptr_array_new_with_free_func((GDestroyNotify)stage_free)};
    g_array_set_clear_func(d->files, clear_file);
}

static bool reserve_in_all(draft *d, size_t bytes) {
    const akin_options *with = &(akin_options){.work = d->work};
    size_t before = d->reserved;
    d->reserved = bytes;
    work_release(with, before - MIN(before, bytes));
    return work_reserve(with, bytes - MIN(before, bytes));
}

static size_t lasting_bytes(const draft *d) {
    return d->string_bytes + (d->skipped->len + d->readings->len) * sizeof(akin_notice);
}

bool draft_reserve(draft *d) {
    enum { OVERHEAD = 32 }; /* Pointers to each, for lists and for sorting. */
    return reserve_in_all(d, lasting_bytes(d) + d->entry_bytes +
                                 d->owners->len *
                                     (sizeof(draft_owner) + sizeof(akin_submission) + OVERHEAD) +
                                 d->files->len * (sizeof(draft_file) + OVERHEAD));
}

void draft_retire(draft *d, size_t bytes) {
    g_clear_pointer(&d->owners, g_ptr_array_unref);
    g_clear_pointer(&d->asides, g_ptr_array_unref);
    g_clear_pointer(&d->files, g_array_unref);
    reserve_in_all(d, lasting_bytes(d) + bytes);
}

const stage *draft_run(draft *d, stage_plan plan) {
    plan.reads_input = true;
    stage *s = stage_run(&plan, d->options);
    g_ptr_array_add(d->stages, s);
    return s;
}

void draft_clear(draft *d) {
    draft_retire(d, 0);
    reserve_in_all(d, 0);
    g_ptr_array_unref(d->stages);
    g_string_chunk_free(d->strings);
    g_array_unref(d->skipped);
    g_array_unref(d->readings);
    g_hash_table_unref(d->roots);
}

#define LOCKED(d, statement)                                                                       \
    do {                                                                                           \
        pthread_mutex_lock(&(d)->lock);                                                            \
        statement;                                                                                 \
        pthread_mutex_unlock(&(d)->lock);                                                          \
    } while (0)

const char *draft_keep(draft *d, const char *text) {
    if (text)
        LOCKED(d, d->string_bytes += strlen(text = g_string_chunk_insert(d->strings, text)) + 1);
    return text;
}

const char *draft_intern(draft *d, const char *text) {
    if (text) LOCKED(d, text = g_string_chunk_insert_const(d->strings, text));
    return text;
}

/* Declares `text`: the kept result of the variadic function's `format`. */
#define FORMATTED(d)                                                                               \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    const char *text = keep_formatted(d, format, arguments);                                       \
    va_end(arguments)

G_GNUC_PRINTF(2, 0)
static const char *keep_formatted(draft *d, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return draft_intern(d, text);
}

const char *draft_printf(draft *d, const char *format, ...) {
    FORMATTED(d);
    return text;
}

draft_owner *draft_add_owner(draft *d, const source *from, const char *name, const char *origin) {
    draft_owner *owner = g_new(draft_owner, 1);
    *owner = (draft_owner){.about.name = draft_keep(d, name),
                           .about.is_reference = source_is(from, AKIN_INPUT_REFERENCE),
                           .origin = draft_keep(d, origin),
                           .source = from,
                           .is_base = source_is(from, AKIN_INPUT_BASE)};
    LOCKED(d, g_ptr_array_add(d->owners, owner));
    return owner;
}

void draft_reject(draft_file *file, const char *reason, bool is_lost) {
    file->problem = reason;
    file->is_lost = is_lost;
    file->kept.text = NULL;
    if (file->text) g_string_free(g_steal_pointer(&file->text), TRUE);
}

const char *draft_file_text(const draft_file *file) {
    if (file->kept.text) paging_touch(file->kept.text, file->kept.length);
    return file->kept.text;
}

/* Its entry, its folder's if it may be alone there, and what finds and fetches them. */
static size_t bytes_to_find(const draft_file *file) {
    enum { TABLES = 160 };
    const entry *e = file->entry;
    if (!e) return file->given ? sizeof(source) + TABLES : 0;
    return 2 * (sizeof *e + strlen(e->path) + strlen(e->real_path)) + TABLES;
}

void draft_add_file(draft *d, draft_file file, size_t size) {
    file.path = draft_keep(d, file.path);
    if (file.owner->bytes + size <= SUBMISSION_LIMIT)
        file.owner->bytes += size;
    else
        draft_reject(&file, SUBMISSION_LIMIT_REASON, true);
    LOCKED(d, g_array_append_val(d->files, file); d->entry_bytes += bytes_to_find(&file));
}

draft_aside *draft_set_aside(draft *d, const char *path, const char *reason, bool is_folder) {
    draft_aside *aside = g_new(draft_aside, 1);
    *aside = (draft_aside){.path = draft_keep(d, path), .reason = reason, .is_folder = is_folder};
    LOCKED(d, g_ptr_array_add(d->asides, aside));
    return aside;
}

static void add_notice(draft *d, GArray *notices, const char *path, const char *text,
                       bool is_loss) {
    akin_notice notice = {draft_keep(d, path), text, is_loss};
    LOCKED(d, g_array_append_val(notices, notice));
}

void draft_skip(draft *d, const char *path, const char *format, ...) {
    FORMATTED(d);
    add_notice(d, d->skipped, path, text, false);
}

void draft_lose(draft *d, const char *path, const char *format, ...) {
    FORMATTED(d);
    add_notice(d, d->skipped, path, text, true);
    LOCKED(d, d->losses++);
}

void draft_explain(draft *d, const char *path, const char *format, ...) {
    FORMATTED(d);
    add_notice(d, d->readings, path, text, false);
}

void draft_add_root(draft *d, const char *folder) {
    g_hash_table_add(d->roots, g_strconcat(folder, strcmp(folder, "/") == 0 ? "" : "/", NULL));
}

const char *draft_relative(const draft *d, const char *path, bool innermost) {
    const char *below = path;
    for (const char *slash = strchr(path, '/'); slash && (innermost || below == path);
         slash = strchr(slash + 1, '/')) {
        g_autofree char *folder = g_strndup(path, slash + 1 - path);
        if (g_hash_table_contains(d->roots, folder)) below = slash + 1;
    }
    return below;
}

bool draft_is_named(const draft *d, const char *name) {
    const akin_pair_file *named = d->options ? d->options->named : NULL;
    return named && (pair_file_names(named, name) ||
                     pair_file_names(named, draft_relative(d, name, false)) ||
                     pair_file_names(named, draft_relative(d, name, true)));
}
