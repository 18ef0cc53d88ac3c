/* An archive can only be read from front to back, so its requests are sorted and go to one thread.
 * A download's zip is cut into slices: each thread steps over those that the others take. Any other
 * archive is cut only to bound what one task holds. */
#include "input/fetch.h"

#include "base/order.h"
#include "base/parallel.h"
#include "input/decode.h"
#include "input/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    START_BYTES = 4096,
    SLICE_BYTES = 256 << 10,
    SOLID_SLICE_BYTES = 4 << 20,
    MOST_RESTARTS = 8, /* For one run. Each takes a pass over the archive. */
};

/* As read(2), from a descriptor or a reader. */
typedef ssize_t byte_source(void *from, void *out, size_t count);

static ssize_t from_disk(void *descriptor, void *out, size_t count) {
    ssize_t got;
    do got = read(*(int *)descriptor, out, count);
    while (got < 0 && errno == EINTR);
    return got;
}

static ssize_t from_archive(void *reader, void *out, size_t count) {
    return archive_read_data(reader, out, count);
}

/* Reads until `bytes` is `size` long or the source ends. Returns false on an error. */
static bool fill(GString *bytes, size_t size, byte_source *source, void *from) {
    size_t done = bytes->len;
    g_string_set_size(bytes, size);
    ssize_t got = 0;
    while (done < size && (got = source(from, bytes->str + done, size - done)) > 0) done += got;
    g_string_truncate(bytes, done);
    return got >= 0;
}

static bool read_bytes(request *r, size_t size, byte_source *source, void *from) {
    r->is_too_large = size > r->limit;
    size_t first = r->is_too_large || r->only_text ? MIN(size, START_BYTES) : size;
    g_autoptr(GString) bytes = g_string_sized_new(first);
    if (!fill(bytes, first, source, from)) return false;
    r->is_binary = r->only_text && starts_as_binary(bytes);
    if (!r->is_too_large && !r->is_binary && !fill(bytes, size, source, from)) return false;
    r->bytes = g_steal_pointer(&bytes);
    return true;
}

static void read_from_disk(request *r) {
    /* O_NONBLOCK: the file may have been swapped for a pipe since it was listed. */
    int descriptor = open(r->entry->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0 ||
        !read_bytes(r, (size_t)status.st_size, from_disk, &descriptor))
        entry_fail(r->entry, UNREADABLE_FORMAT, g_strerror(errno));
    if (descriptor >= 0) close(descriptor);
}

static bool read_member(request *r, unpacker *u) {
    const entry *e = r->entry;
    while (u->next <= e->place)
        if (unpacker_next(u) != ARCHIVE_OK) return false;
    if (!read_bytes(r, e->size, from_archive, u->reader)) return false;
    /* Reading past the end tests the checksum, and that the size was true. */
    char more;
    if (r->is_too_large || r->is_binary || from_archive(u->reader, &more, 1) == 0) return true;
    g_string_free(g_steal_pointer(&r->bytes), TRUE);
    return false;
}

static void read_from_archive(request *r, unpacker *u, unsigned *restarts) {
    entry *e = r->entry;
    bool is_open = u->of == e->archive;
    if (is_open && u->next > e->place && ++*restarts > MOST_RESTARTS) {
        entry_fail(e, "not reached, as its archive is damaged or holds too many hard links");
        return;
    }
    if (!is_open || u->next > e->place) {
        unpacker_close(u);
        unpacker_open(u, e->archive);
    }
    if (read_member(r, u)) return;
    const char *cause = u->fault ? u->fault : unpack_error(u->reader);
    entry_fail(e, "cannot be unpacked: %.*s", (int)strcspn(cause, "\n"), cause);
    u->next = SIZE_MAX; /* The reader may be past use, but the next member need not be. */
}

static const entry *archive_to_read(const request *r) {
    return r->entry && !r->entry->bytes ? r->entry->archive : NULL;
}

typedef struct {
    unpacker unpacker;
    unsigned restarts;
} hand;

void *fetch_begin(G_GNUC_UNUSED void *context) { return g_new0(hand, 1); }

void fetch_end(void *scratch) {
    unpacker_close(&((hand *)scratch)->unpacker);
    g_free(scratch);
}

void fetch_one(request *r, void *scratch) {
    hand *h = scratch;
    if (r->starts_run) h->restarts = 0;
    if (r->starts_run && h->unpacker.next == SIZE_MAX) unpacker_close(&h->unpacker);
    if (archive_to_read(r)) {
        read_from_archive(r, &h->unpacker, &h->restarts);
    } else if (r->entry && r->entry->bytes) {
        r->bytes = g_string_new_len(r->entry->bytes->str, (gssize)r->entry->bytes->len);
        r->is_too_large = r->bytes->len > r->limit;
    } else if (r->entry) {
        read_from_disk(r);
    }
}

/* Archives come first, as theirs are the long runs, each where it was first asked for. */
static int compare_requests(const void *left, const void *right, void *turns) {
    const request *a = left, *b = right;
    const entry *x = archive_to_read(a), *y = archive_to_read(b);
    if (!x || !y) return !x - !y;
    if (x == y) return ORDER(a->entry->place, b->entry->place);
    return ORDER(GPOINTER_TO_SIZE(g_hash_table_lookup(turns, x)),
                 GPOINTER_TO_SIZE(g_hash_table_lookup(turns, y)));
}

fetch_runs fetch_arrange(request_list *requests) {
    g_autoptr(GHashTable) turns = g_hash_table_new(NULL, NULL);
    for (size_t i = requests->count; i--;) {
        const entry *archive = archive_to_read(&requests->at[i]);
        if (archive) g_hash_table_insert(turns, (void *)archive, GSIZE_TO_POINTER(i));
    }
    if (g_hash_table_size(turns))
        g_qsort_with_data(requests->at, (int)requests->count, sizeof(request), compare_requests,
                          turns);
    fetch_runs runs = {0};
    for (size_t i = 0, bytes = 0; i < requests->count; i++) {
        request *r = &requests->at[i];
        const entry *archive = archive_to_read(r);
        r->starts_run = !archive || !i || archive != archive_to_read(r - 1) ||
                        bytes > (archive->is_sliced ? SLICE_BYTES : SOLID_SLICE_BYTES);
        if (r->starts_run) *list_push(&runs) = i, bytes = 0;
        if (archive) bytes += r->entry->size > r->limit ? START_BYTES : r->entry->size;
    }
    *list_push(&runs) = requests->count;
    return runs;
}

typedef struct {
    request *requests;
    fetch_runs runs;
    void (*then)(request *);
} fetcher;

static void fetch_run(void *context, void *scratch, size_t run) {
    const fetcher *f = context;
    for (size_t i = f->runs.at[run]; i < f->runs.at[run + 1]; i++) {
        fetch_one(&f->requests[i], scratch);
        f->then(&f->requests[i]);
    }
}

void fetch(request_list *requests, void (*then)(request *), const akin_options *options) {
    fetcher f = {requests->at, fetch_arrange(requests), then};
    parallel_loop loop = {NULL, f.runs.count - 1, &f, fetch_run, fetch_begin, fetch_end};
    if (loop.count) parallel_run(&loop, options);
    g_free(f.runs.at);
}
