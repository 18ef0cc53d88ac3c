#include "input/load.h"

#include "base/parallel.h"
#include "input/decode.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Returns 0 or an error number. */
static int read_open_file(draft_file *file, int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return errno;
    size_t size = (size_t)status.st_size, done = 0;
    if (size > FILE_LIMIT) {
        file->problem = FILE_LIMIT_REASON;
        return 0;
    }
    file->text = g_string_sized_new(size);
    while (done < size) {
        ssize_t got = read(descriptor, file->text->str + done, size - done);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return errno;
        if (got > 0) done += (size_t)got;
    }
    g_string_set_size(file->text, done);
    return 0;
}

static int read_file(draft_file *file) {
    /* O_NONBLOCK: the file may have been swapped for a pipe since it was listed. */
    int descriptor = open(draft_file_path(file), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0) return errno;
    int error_number = read_open_file(file, descriptor);
    close(descriptor);
    return error_number;
}

static bool is_usable(const draft_file *file) { return !file->problem && !file->error_number; }

static void load_one(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    draft_file *file = (draft_file *)context + index;
    if (is_usable(file) && !file->text) file->error_number = read_file(file);
    if (is_usable(file)) file->problem = decode_text(file->text);
    if (!is_usable(file) && file->text) g_string_free(g_steal_pointer(&file->text), TRUE);
}

void load_files(draft *d, const akin_options *options) {
    parallel_loop loop = {
        .stage = "reading", .count = d->files->len, .context = d->files->data, .each = load_one};
    parallel_run(&loop, options);

    for (guint i = d->files->len; i--;) {
        const draft_file *file = &g_array_index(d->files, draft_file, i);
        if (is_usable(file)) {
            file->owner->file_count++;
            continue;
        }
        if (file->problem)
            draft_skip(d, draft_file_path(file), "%s", file->problem);
        else
            draft_skip_unreadable(d, draft_file_path(file), file->error_number);
        g_array_remove_index_fast(d->files, i);
    }
}
