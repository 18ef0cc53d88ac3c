/* git is asked only for objects: `git diff` would run the repository's filters on the working tree.
 * So each file's text is hashed here as git would, and those that differ are fetched from the
 * commit. That includes files that differ only in line ends or encoding, which then prove equal. */
#include "decide/gate/commit.h"

#include "base/error.h"
#include "base/parallel.h"
#include "decide/gate/git.h"
#include "decide/gate/root.h"
#include "shards/paging.h"
#include "syntax/languages.h"

#include <string.h>

enum { SHA1_DIGITS = 40 };

GPtrArray *files_of(const akin_collection *collection) {
    GPtrArray *files = g_ptr_array_new();
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    for (size_t i = 0; i < count; i++)
        for (size_t f = 0; f < submissions[i].file_count; f++)
            g_ptr_array_add(files, (void *)&submissions[i].files[f]);
    return files;
}

/* Returns the lines "MODE TYPE ID TAB PATH", each ended by a NUL. */
static GString *list_tree(const char *root, const char *reference, akin_error *err) {
    akin_error cause;
    g_autofree char *wanted = g_strconcat(reference, "^{commit}", NULL);
    g_autoptr(GString) named =
        git_run(root, NULL, &cause, "rev-parse", "--verify", "--end-of-options", wanted, NULL);
    if (!named && g_str_equal(reference, "HEAD")) {
        /* A branch before its first commit. */
        g_autoptr(GString) branch = git_run(root, NULL, NULL, "symbolic-ref", "HEAD", NULL);
        if (branch) return g_string_new(NULL);
    }
    if (!named) {
        fail(err, AKIN_EIO, "cannot find the commit \"%s\", which a shallow clone may lack (%s)",
             reference, cause.message);
        return NULL;
    }
    /* A shallow clone may not know where they parted. */
    g_autoptr(GString) parting =
        git_run(root, NULL, NULL, "merge-base", g_strchomp(named->str), "HEAD", NULL);
    return git_run(root, NULL, err, "ls-tree", "-r", "-z",
                   parting ? g_strchomp(parting->str) : named->str, NULL);
}

typedef struct {
    const char *root;
    GHashTable *blobs, *submodules; /* From a path to an id. */
    GPtrArray *today;
    const char **ids; /* For each of today's files: its blob in the commit, or NULL. */
    bool *is_same;
    GArray *inputs; /* Of akin_input. */
    GStringChunk *paths;
} reader;

static void index_tree(reader *r, GString *listing) {
    for (char *line = listing->str, *next; *line; line = next) {
        next = line + strlen(line) + 1;
        const char *mode = strsep(&line, " ");
        strsep(&line, " ");
        char *id = strsep(&line, "\t");
        if (line && g_str_has_prefix(mode, "100")) g_hash_table_insert(r->blobs, line, id);
        if (line && g_str_has_prefix(mode, "160")) g_hash_table_insert(r->submodules, line, id);
    }
}

static bool is_blob(const akin_file *file, const char *id) {
    g_autoptr(GChecksum) sum =
        g_checksum_new(strlen(id) == SHA1_DIGITS ? G_CHECKSUM_SHA1 : G_CHECKSUM_SHA256);
    g_autofree char *header = g_strdup_printf("blob %zu", file->length);
    g_checksum_update(sum, (const guchar *)header, (gssize)strlen(header) + 1);
    paging_touch(file->text, file->length);
    g_checksum_update(sum, (const guchar *)file->text, (gssize)file->length);
    return g_str_equal(g_checksum_get_string(sum), id);
}

/* Cuts `path`. */
static bool is_in_submodule(const reader *r, char *path) {
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (g_hash_table_contains(r->submodules, path)) return true;
    }
    return false;
}

static void compare_file(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    reader *r = context;
    const akin_file *file = r->today->pdata[index];
    g_autofree char *path = path_from_root(r->root, file->path);
    const char *id = r->ids[index] = g_hash_table_lookup(r->blobs, path);
    r->is_same[index] = id ? is_blob(file, id) : *path == '/' || is_in_submodule(r, path);
}

static void add_input(reader *r, const char *path, const akin_language *language, const char *text,
                      size_t length) {
    akin_input input = {.role = AKIN_INPUT_FILES,
                        .path = path,
                        .language = language->name,
                        .text = text,
                        .length = length,
                        .keep = ~0U};
    g_array_append_val(r->inputs, input);
}

/* Adds an input without text for each, and its id to `request`. */
static void add_deleted(reader *r, GString *request) {
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < r->today->len; i++) g_hash_table_add(read, (void *)r->ids[i]);
    GHashTableIter each;
    g_hash_table_iter_init(&each, r->blobs);
    for (void *path, *id; g_hash_table_iter_next(&each, &path, &id);) {
        const akin_language *language =
            g_hash_table_contains(read, id) ? NULL : language_of_path(path);
        g_autofree char *whole = language ? g_build_filename(r->root, path, NULL) : NULL;
        if (!whole || g_file_test(whole, G_FILE_TEST_EXISTS)) continue;
        add_input(r, g_string_chunk_insert(r->paths, whole), language, NULL, 0);
        g_string_append_printf(request, "%s\n", (char *)id);
    }
}

/* `blobs` holds "ID blob SIZE LF BYTES LF" or "ID missing LF" for each input without text. */
static akin_status fill_inputs(reader *r, const GString *blobs, akin_error *err) {
    const char *at = blobs->str, *end = at + blobs->len;
    for (guint i = 0; i < r->inputs->len; i++) {
        akin_input *input = &g_array_index(r->inputs, akin_input, i);
        if (input->text) continue;
        at += strcspn(at, " ");
        char *line_end = NULL;
        if (strncmp(at, " blob ", strlen(" blob ")) == 0)
            input->length = g_ascii_strtoull(at + strlen(" blob "), &line_end, 10);
        if (!line_end || input->length + 2 > (size_t)(end - line_end))
            return fail(err, AKIN_EIO,
                        "the repository lacks the earlier %s, and akin never fetches", input->path);
        input->text = line_end + 1;
        at = input->text + input->length + 1;
    }
    return AKIN_OK;
}

static akin_status read_files(commit *out, reader *r, const akin_changes_options *since,
                              const akin_options *options, akin_error *err) {
    parallel_run(&(parallel_loop){"hashing", r->today->len, r, .each = compare_file}, options);
    g_autoptr(GString) request = g_string_new(NULL);
    for (guint i = 0; i < r->today->len; i++) {
        const akin_file *file = r->today->pdata[i];
        if (r->is_same[i]) {
            add_input(r, file->path, file->language, file->text, file->length);
            continue;
        }
        g_ptr_array_add(out->changed, (void *)file);
        if (!r->ids[i]) continue;
        add_input(r, file->path, file->language, NULL, 0);
        g_array_index(r->inputs, akin_input, r->inputs->len - 1).encoding = since->encoding;
        g_string_append_printf(request, "%s\n", r->ids[i]);
    }
    if (!out->changed->len) return AKIN_OK;
    add_deleted(r, request);
    akin_error cause;
    g_autoptr(GString) blobs = git_run(r->root, request, &cause, "cat-file", "--batch", NULL);
    if (!blobs)
        return fail(err, AKIN_EIO, "cannot read the earlier files, and akin never fetches (%s)",
                    cause.message);
    akin_status status = fill_inputs(r, blobs, err);
    return status ? status
                  : akin_collection_read(&out->files, (const akin_input *)r->inputs->data,
                                         r->inputs->len, options, err);
}

akin_status commit_read(commit *out, const akin_collection *today,
                        const akin_changes_options *since, const akin_options *options,
                        akin_error *err) {
    *out = (commit){.changed = g_ptr_array_new()};
    if (!is_checkout(since->root))
        return fail(err, AKIN_EINVAL, "%s is in no git checkout, so it has no changes",
                    since->root);
    g_autoptr(GString) listing = list_tree(since->root, since->reference, err);
    if (!listing) return AKIN_EIO;

    g_autoptr(GHashTable) blobs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) submodules = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) files = files_of(today);
    g_autofree const char **ids = g_new(const char *, files->len);
    g_autofree bool *is_same = g_new(bool, files->len);
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(akin_input));
    g_autoptr(GStringChunk) paths = g_string_chunk_new(1 << 12);
    reader r = {since->root, blobs, submodules, files, ids, is_same, inputs, paths};
    index_tree(&r, listing);
    return read_files(out, &r, since, options, err);
}

void commit_clear(commit *c) {
    akin_collection_free(c->files);
    g_clear_pointer(&c->changed, g_ptr_array_unref);
}
