#include "input/source.h"

#include "base/error.h"
#include "input/archives.h"
#include "input/decode.h"
#include "input/names.h"
#include "input/tree.h"
#include "syntax/languages.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>

/* A glob may also start with the input's path, as a shell completes it. */
static akin_status compile_globs(akin_globs **out, const char *const *globs, const char *path,
                                 akin_error *err) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    size_t length = strlen(path);
    for (; globs && *globs; globs++) {
        g_ptr_array_add(all, (char *)*globs);
        if (g_str_has_prefix(*globs, path) && (*globs)[length] == '/' && (*globs)[length + 1])
            g_ptr_array_add(all, (char *)*globs + length);
    }
    g_ptr_array_add(all, NULL);
    return akin_globs_new(out, (const char *const *)all->pdata, err);
}

akin_status source_open(source *s, const akin_input *input, akin_error *err) {
    *s = (source){.input = input, .keep = input->keep};
    /* The more of the starter code is known, the less of it can pass for copying. */
    if (source_is(s, AKIN_INPUT_BASE)) s->keep |= AKIN_KEEP_VENDORED | AKIN_KEEP_GENERATED;
    if (input->language && !(s->language = language_named(input->language)))
        return fail(err, AKIN_EINVAL, "unknown language \"%s\"; `akin languages` lists them",
                    input->language);
    if (input->encoding && !is_encoding(input->encoding))
        return fail(err, AKIN_EINVAL, "unknown encoding \"%s\"; `iconv -l` lists them",
                    input->encoding);
    if (input->text) return AKIN_OK;
    allowance left = DOWNLOAD_ALLOWANCE;
    if (!(s->root = tree_reach(&s->tree, input->path, &left)))
        return fail(err, AKIN_EIO, "cannot read %s: %s", input->path, g_strerror(errno));
    akin_status status = compile_globs(&s->include, input->include, s->root->path, err);
    return status ? status : compile_globs(&s->exclude, input->exclude, s->root->path, err);
}

void source_close(source *s) {
    akin_globs_free(s->include);
    akin_globs_free(s->exclude);
    g_clear_pointer(&s->tree, entry_free);
    g_clear_pointer(&s->beside, entry_free);
}

/* An upload also goes by the name that its author gave it. */
static bool matches(const akin_globs *globs, const source *s, const entry *e, bool is_folder) {
    const char *path = e->path;
    if (e != s->root && path_is_within(path, s->root->path)) path += strlen(s->root->path);
    if (g_str_has_prefix(path, "./")) path++;
    if (akin_globs_match(globs, path + (*path == '/'), is_folder)) return true;
    return entry_is_upload(e) && akin_globs_match(globs, e->name, is_folder);
}

static bool is_included(const source *s, const entry *file) {
    if (matches(s->include, s, file, false)) return true;
    if (source_is(s, AKIN_INPUT_FILES)) return false;
    g_autofree char *before = name_before_upload(file->name);
    return akin_globs_match(s->include, before, false);
}

static const char *ask_filter(const akin_input *input, const entry *e) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    const char *reason = g_intern_string(
        input->filter(e->path, e->real_path, e->kind == ENTRY_FOLDER, input->filter_context));
    pthread_mutex_unlock(&lock);
    return reason;
}

const char *source_excludes(const source *s, const entry *e) {
    if (s->exclude || s->include) {
        bool is_folder = e->kind == ENTRY_FOLDER || is_archive(e);
        if (s->exclude && matches(s->exclude, s, e, is_folder)) return "left out by --exclude";
        if (s->include && !is_folder && !is_included(s, e)) return "left out by --include";
    }
    return s->input->filter && e != s->root && !e->archive ? ask_filter(s->input, e) : NULL;
}
