#include "output.h"

#include "replace.h"
#include "terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool cannot_write(const output *o) {
    complain("cannot write %s: %s", o->name ? o->name : "the output", g_strerror(errno));
    return false;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool is_same_place(const char *path, const char *other) {
    if (!other) return false;
    struct stat x, y;
    if (stat(path, &x) == 0 && stat(other, &y) == 0) return is_same_file(&x, &y);
    g_autofree char *a = g_canonicalize_filename(path, NULL);
    g_autofree char *b = g_canonicalize_filename(other, NULL);
    return strcmp(a, b) == 0;
}

static bool is_open_as(const struct stat *status, FILE *stream) {
    struct stat open_status;
    return fstat(fileno(stream), &open_status) == 0 && is_same_file(status, &open_status);
}

static void discard(output *o) {
    if (o->stream && o->stream != stdout && o->stream != stderr) fclose(o->stream);
    if (o->stream && o->target) replacement_end();
    o->stream = NULL;
}

bool output_prepare(output *o, const char *name) {
    *o = (output){.name = name};
    if (!name || strcmp(name, "-") == 0) {
        o->stream = stdout;
        return true;
    }
    o->exists = stat(name, &o->status) == 0;
    if (!o->exists && errno != ENOENT) return cannot_write(o);
    /* /dev/stdout may lead to a regular file that the shell opened, perhaps to append. */
    if (o->exists && is_open_as(&o->status, stdout))
        o->stream = stdout;
    else if (o->exists && is_open_as(&o->status, stderr))
        o->stream = stderr;
    else if (o->exists && !S_ISREG(o->status.st_mode))
        o->stream = fopen(name, "w");
    else if (!o->exists || access(name, W_OK) == 0)
        o->target = o->exists ? realpath(name, NULL) : g_strdup(name);
    if (!o->target) return o->stream || cannot_write(o);

    bool writable = output_begin(o);
    discard(o);
    return writable;
}

/* The status of the file at `path`, or of the archive that it leads into. */
static bool find_holder(struct stat *status, const char *path) {
    g_autofree char *start = g_strdup(path);
    for (char *slash; stat(start, status) != 0; *slash = '\0')
        if (errno != ENOTDIR || !(slash = strrchr(start, '/'))) return false;
    return true;
}

bool output_spares(const output *o, const char *input) {
    struct stat status;
    if (!o->target || !o->exists || !find_holder(&status, input) ||
        !is_same_file(&status, &o->status))
        return true;
    complain("the output would overwrite the input %s; give it a place outside the inputs, and "
             "move any earlier report out of them",
             input);
    return false;
}

bool output_begin(output *o) {
    if (!o->target) return true;
    mode_t mode = o->exists ? o->status.st_mode & 0777 : o->is_private ? 0600 : 0666;
    int descriptor = replacement_open(o->target, (int)mode);
    if (descriptor >= 0 && o->exists) fchmod(descriptor, mode); /* Whatever the umask is. */
    if (descriptor >= 0 && (o->stream = fdopen(descriptor, "w"))) return true;
    cannot_write(o);
    replacement_end();
    return false;
}

bool output_commit(output *o) {
    if (!o->stream) return o->is_committed = true;
    o->is_committed =
        is_written(o->stream) && (!o->target || replacement_commit(fileno(o->stream), o->target));
    if (!o->is_committed) cannot_write(o);
    if (o->target) discard(o);
    return o->is_committed;
}

void output_clear(output *o) {
    discard(o);
    g_free(o->target);
}
