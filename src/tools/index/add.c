#include "compare/search/derived.h"
#include "input/collection.h"
#include "tools/index/posts.h"

#include <akin/index.h>
#include <string.h>

typedef struct {
    store store;
    char *place; /* Of the index itself. */
    const akin_add_options *how;
    akin_additions counts;
    id_list gone;
} adder;

/* The same submission at this place or, failing that, at one that is gone. 0 if there is none. */
static int64_t find_same(store *s, uint64_t digest, int64_t here) {
    int64_t same = 0;
    sqlite3_stmt *row =
        store_query(s, "SELECT id, place FROM submissions WHERE digest = ? ORDER BY id = ?",
                    WITH(SQL_INT(digest), SQL_INT(here)));
    while (store_step(s, row)) {
        int64_t id = sqlite3_column_int64(row, 0);
        if (id == here || !g_file_test(column_text(row, 1), G_FILE_TEST_EXISTS)) same = id;
    }
    return same;
}

/* Whether each file of the stored submission is in the record too. Both are sorted by path. */
static bool holds_all_of(const record *r, store *s, int64_t id) {
    sqlite3_stmt *row = store_query(
        s, "SELECT place, code FROM files WHERE submission = ? ORDER BY id", WITH(SQL_INT(id)));
    bool holds = true;
    size_t i = 0, count = r->about.file_count;
    while (store_step(s, row)) {
        while (i < count && g_strcmp0(r->file_places[i], column_text(row, 0)) != 0) i++;
        holds &= i < count && g_strcmp0(r->about.files[i].text, column_text(row, 1)) == 0;
    }
    return holds;
}

/* A record replaces the one from its place, and its own copy from before it was moved. Nothing
 * tells a later version from another year's work, so only a post loses code unasked. */
static void add_record(const record *r, void *context) {
    adder *a = context;
    store *s = &a->store;
    uint64_t digest = record_digest(r);
    int64_t here =
        store_do(s, "SELECT id FROM submissions WHERE place = ?", WITH(SQL_TEXT(r->place)));
    int64_t same = find_same(s, digest, here);
    ++*(same ? &a->counts.unchanged : here ? &a->counts.replaced : &a->counts.added);
    if (same && same == here) return;
    if (here && !a->how->replace && !is_post(&r->snippet) && !holds_all_of(r, s, here))
        store_fail(s, AKIN_EINVAL,
                   "the index has other code from the place of %s, so nothing was added; to keep "
                   "both, rename the new folder or download, or give --replace to discard the old",
                   r->about.name);
    if (here) delete_submission(s, here, &a->gone);
    if (same) delete_submission(s, same, &a->gone);
    record_insert(s, r, digest);
}

static void add_submission(adder *a, const char *input, const akin_collection *collection,
                           const akin_submission *about) {
    const provenance *from = collection_provenance(collection, about->files);
    const snippet_facts *facts = &from->snippet;
    /* One folder or download may hold the work of several students, and their attempts. */
    bool is_at_its_name = strcmp(about->name, about->path) == 0 && !about->student;
    g_autofree char *place = facts->is_snippet ? place_of(input, about->name)
                             : is_at_its_name  ? place_of(about->path, NULL)
                                               : place_of(about->files->path, about->student);
    g_auto(GStrv) places = g_new0(char *, about->file_count + 1);
    for (size_t i = 0; i < about->file_count; i++)
        places[i] = facts->is_snippet ? g_strdup(place) : place_of(about->files[i].path, NULL);
    const char *first = about->files->path;
    add_record(&(record){*about, *facts, place, (const char **)places, from->id, from->download,
                         collection_relative(collection, first) - first,
                         collection_unwrapped(collection, first) - first},
               a);
}

/* Opening the index's own files as source code would release its locks. */
static bool is_of_the_index(const adder *a, const char *real_path) {
    if (!g_str_has_prefix(real_path, a->place)) return false;
    const char *const ends[] = {"", "-wal", "-shm", NULL};
    return g_strv_contains(ends, real_path + strlen(a->place));
}

static const char *why_left_out(const char *path, const char *real_path,
                                G_GNUC_UNUSED bool is_folder, void *context) {
    const adder *a = context;
    if (a->how->ignores && akin_ignores_match(a->how->ignores, path)) return "ignored by git";
    return is_of_the_index(a, real_path) ? "part of the index" : NULL;
}

static void add_collection(adder *a, akin_input input, const akin_options *options) {
    input.role = AKIN_INPUT_SUBMISSIONS;
    input.hashes = input.is_large = true;
    input.filter = why_left_out;
    input.filter_context = a;
    akin_collection *collection;
    store *s = &a->store;
    if ((s->status = akin_collection_read(&collection, &input, 1, options, &s->error))) return;
    if (a->how->ignores) s->status = akin_ignores_status(a->how->ignores, &s->error);
    if (a->how->notices) akin_notices_write(collection, NULL, a->how->notices);
    size_t count, stored = 0;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    for (size_t i = 0; i < count && !s->status; i++) {
        if (!all[i].file_count) continue;
        add_submission(a, input.path, collection, &all[i]);
        stored++;
    }
    if (!stored) store_fail(s, AKIN_EEMPTY, "%s holds no code, so nothing was added", input.path);
    akin_collection_free(collection);
}

static void add_input(adder *a, const akin_input *input, const akin_options *options) {
    store *s = &a->store;
    g_autofree char *place = place_of(input->path, NULL);
    if (!input->text && is_of_the_index(a, place))
        store_fail(s, AKIN_EINVAL, "%s is part of the index, so nothing was added", input->path);
    else if (!input->text && is_database(input->path))
        store_fail(s, AKIN_EINVAL, "%s is a database; add the code that it holds", input->path);
    else if (!input->text && holds_posts(input->path))
        posts_visit(s, input, a->how, add_record, a);
    else
        add_collection(a, *input, options);
}

akin_status akin_index_add(akin_additions *out, const char *path, const akin_input *inputs,
                           size_t count, const akin_add_options *how, const akin_options *options,
                           akin_error *err) {
    *out = (akin_additions){0};
    model m;
    akin_status status = model_open(&m, options ? options->model : NULL, err);
    if (status) return status;
    const akin_add_options usual = {.least_score = AKIN_USUAL_POST_SCORE};
    adder a = {.how = how ? how : &usual};
    store *s = &a.store;
    store_open(s, path, true);
    a.place = place_of(path, NULL);
    store_begin_writing(s);
    int64_t done = store_do(s, "SELECT max(id) FROM files", NULL);
    for (size_t i = 0; i < count && !s->status; i++) add_input(&a, &inputs[i], options);
    derived_erase(s, &a.gone);
    derived_update(s, &m, done, options);
    store_do(s, "COMMIT", NULL);
    if (!s->status) *out = a.counts;
    if (s->status) store_unmake(s);
    g_free(a.place);
    model_close(&m);
    return store_close(s, err);
}
