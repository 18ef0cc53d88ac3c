#include "tools/label/journal.h"

#include "base/error.h"
#include "input/limits.h"
#include "input/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static akin_status cannot(const char *verb, const journal *j, int error_number, akin_error *err) {
    return fail(err, AKIN_EIO, "cannot %s %s: %s", verb, j->path, g_strerror(error_number));
}

/* A write that was cut short lacks its end, or after a power cut has zeros in it. Before anything
 * shows that the file is ours, only a piece of the heading passes for one. */
static bool is_torn(const char *line, size_t length, bool is_first, const char *heading) {
    if (is_first) return length < strlen(heading) && memcmp(line, heading, length) == 0;
    return line[length - 1] != '\n' || memchr(line, '\0', length);
}

static akin_status read_lines(journal *j, const GString *text, const char *heading,
                              line_reader *read, void *context, akin_error *err) {
    const char *at = text->str, *end = at + text->len;
    if (g_str_has_prefix(at, BYTE_ORDER_MARK)) at += strlen(BYTE_ORDER_MARK);
    bool is_first = true;
    for (size_t number = 1, length; at < end; at += length, number++) {
        const char *line_end = memchr(at, '\n', end - at);
        length = (line_end ? line_end + 1 : end) - at;
        if (strspn(at, " \t\r") + (line_end != NULL) == length) continue;
        json_auto_t *line = json_loadb(at, length, 0, NULL);
        if (!line && at + length == end && is_torn(at, length, is_first, heading)) break;
        const char *problem = read(context, line);
        if (problem) return fail(err, AKIN_EINVAL, "%s:%zu: %s", j->path, number, problem);
        is_first = false;
    }
    j->size = is_first ? 0 : at - text->str;
    j->torn = (off_t)text->len - j->size;
    j->is_unended = j->size && at[-1] != '\n';
    return AKIN_OK;
}

/* A new file's name is on disk only once its folder is. Some file systems have no such step. */
static akin_status sync_folder(const journal *j, akin_error *err) {
    g_autofree char *name = g_path_get_dirname(j->path);
    int folder = open(name, O_RDONLY | O_CLOEXEC);
    int error_number = folder < 0 || fsync(folder) != 0 ? errno : 0;
    if (folder >= 0) close(folder);
    return error_number && error_number != EINVAL ? cannot("write", j, error_number, err) : AKIN_OK;
}

akin_status journal_open(journal *j, const char *path, bool to_add, const char *heading,
                         line_reader *read, void *context, akin_error *err) {
    int access = to_add ? O_RDWR | O_CREAT | O_APPEND : O_RDONLY;
    *j = (journal){.path = g_strdup(path)};
    j->descriptor = open(path, access | O_CLOEXEC | O_NONBLOCK, 0666);
    struct stat status;
    if (j->descriptor < 0 || fstat(j->descriptor, &status) != 0)
        return cannot("open", j, errno, err);
    if (!S_ISREG(status.st_mode)) return fail(err, AKIN_EINVAL, "%s is not a file", path);
    if (to_add && flock(j->descriptor, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK
                   ? fail(err, AKIN_EIO, "another akin is adding to %s; use its address", path)
                   : cannot("lock", j, errno, err);
    if (status.st_size > (off_t)MEGABYTES(256))
        return fail(err, AKIN_EINVAL, "cannot use %s: larger than 256 MB", path);

    g_autoptr(GString) text = g_string_new(NULL);
    int error_number = read_to_end(text, j->descriptor, SIZE_MAX);
    if (error_number) return cannot("read", j, error_number, err);
    akin_status outcome = read_lines(j, text, heading, read, context, err);
    if (outcome || !to_add || j->size) return outcome;
    outcome = journal_add(j, heading, err);
    return outcome ? outcome : sync_folder(j, err);
}

/* A line that went to a deleted or replaced file would be lost. */
static bool is_as_left(const journal *j) {
    struct stat held, named;
    return fstat(j->descriptor, &held) == 0 && stat(j->path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino &&
           held.st_size == j->size + j->torn;
}

static bool cut_torn_end(journal *j) {
    if (j->torn && ftruncate(j->descriptor, j->size) == 0) j->torn = 0;
    return !j->torn;
}

/* The text counts as torn until it is on disk. */
static bool write_through(journal *j, const char *text) {
    while (text[j->torn]) {
        ssize_t written = write(j->descriptor, text + j->torn, strlen(text + j->torn));
        if (written < 0 && errno != EINTR) return false;
        j->torn += MAX(written, 0);
    }
    return fsync(j->descriptor) == 0;
}

akin_status journal_add(journal *j, const char *line, akin_error *err) {
    if (!is_as_left(j))
        return fail(err, AKIN_EIO, "%s was moved or changed by another program; start akin again",
                    j->path);
    g_autofree char *text = g_strconcat(j->is_unended ? "\n" : "", line, "\n", NULL);
    if (!cut_torn_end(j) || !write_through(j, text)) {
        int error_number = errno;
        cut_torn_end(j);
        return cannot("write", j, error_number, err);
    }
    j->size += j->torn;
    j->torn = 0;
    j->is_unended = false;
    return AKIN_OK;
}

void journal_close(journal *j) {
    if (j->descriptor >= 0) close(j->descriptor);
    g_free(j->path);
}
