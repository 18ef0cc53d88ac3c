#include "input/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { SIGN_BYTES = 4, MOST_RETRIES = 20000 };

typedef struct {
    int filter;
    const char *sign; /* What such data starts with. */
    /* For a compression whose library it lacks, libarchive would start an external program. */
    const char *(*library_version)(void);
    int (*enable)(struct archive *);
} compression;

static const compression compressions[] = {
    {ARCHIVE_FILTER_GZIP, "\x1F\x8B\x08", archive_zlib_version, archive_read_support_filter_gzip},
    {ARCHIVE_FILTER_BZIP2, "BZh", archive_bzlib_version, archive_read_support_filter_bzip2},
    {ARCHIVE_FILTER_XZ, "\xFD\x37zX", archive_liblzma_version, archive_read_support_filter_xz},
    {ARCHIVE_FILTER_ZSTD, "\x28\xB5\x2F\xFD", archive_libzstd_version,
     archive_read_support_filter_zstd},
    {ARCHIVE_FILTER_LZ4, "\x04\x22\x4D\x18", archive_liblz4_version,
     archive_read_support_filter_lz4},
};

void unpack_enable_compressions(struct archive *reader) {
    for (size_t i = 0; i < G_N_ELEMENTS(compressions); i++)
        if (compressions[i].library_version()) compressions[i].enable(reader);
}

/* Left to itself, libarchive undoes one compression after another. A few kilobytes can then hold
 * terabytes of empty streams, and no call returns while it looks through them. */
static void enable_one_compression(const unpacker *u) {
    char start[SIGN_BYTES + 1] = {0};
    if (u->of->archive) {
        memcpy(start, u->of->bytes->str, MIN(u->of->bytes->len, SIGN_BYTES));
    } else {
        int descriptor = open(u->of->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (descriptor < 0) return;
        if (read(descriptor, start, SIGN_BYTES) < 0) *start = '\0';
        close(descriptor);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(compressions); i++)
        if (g_str_has_prefix(start, compressions[i].sign) && compressions[i].library_version())
            archive_read_append_filter(u->reader, compressions[i].filter);
}

bool unpacker_has_format(const unpacker *u, int format) {
    return (archive_format(u->reader) & ARCHIVE_FORMAT_BASE_MASK) == format;
}

const char *unpack_error(struct archive *reader) {
    if (archive_errno(reader) == EACCES) return g_strerror(EACCES);
    const char *message = archive_error_string(reader);
    return message ? message : "damaged data";
}

static void *make_locale(G_GNUC_UNUSED void *unused) {
    static locale_t kept;
    kept = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    return kept ? kept : (kept = newlocale(LC_CTYPE_MASK, "UTF-8", NULL)); /* As macOS names it. */
}

void unpacker_open(unpacker *u, const entry *archive) {
    /* libarchive converts names to the thread's locale, and loses those that do not fit. */
    static GOnce locale = G_ONCE_INIT;
    *u = (unpacker){.of = archive,
                    .reader = archive_read_new(),
                    .locale_before = uselocale(g_once(&locale, make_locale, NULL))};
    archive_read_support_format_zip(u->reader);
    archive_read_support_format_tar(u->reader);
    archive_read_support_format_7zip(u->reader);
    archive_read_support_format_rar(u->reader);
    archive_read_support_format_rar5(u->reader);
    archive_read_support_format_raw(u->reader);
    enable_one_compression(u);
    /* A whole block is inflated at a time, also where only a file's first bytes are wanted. */
    enum { BLOCK = 1 << 14 };
    int status = archive->archive ? archive_read_open_memory2(u->reader, archive->bytes->str,
                                                              archive->bytes->len, BLOCK)
                                  : archive_read_open_filename(u->reader, archive->path, BLOCK);
    if (status != ARCHIVE_OK) u->next = SIZE_MAX;
}

void unpacker_close(unpacker *u) {
    if (!u->reader) return;
    archive_read_free(u->reader);
    uselocale(u->locale_before);
    *u = (unpacker){0};
}

int unpacker_next(unpacker *u) {
    if (u->next == SIZE_MAX) return ARCHIVE_FATAL;
    la_int64_t reached = archive_filter_bytes(u->reader, 0);
    int status;
    while ((status = archive_read_next_header(u->reader, &u->header)) == ARCHIVE_RETRY &&
           ++u->retries <= MOST_RETRIES)
        u->fault = "a header is damaged";
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    /* A zip's members are read in the order of their places. A bomb's share their data. */
    if (found && u->next && unpacker_has_format(u, ARCHIVE_FORMAT_ZIP) &&
        archive_filter_bytes(u->reader, 0) < reached) {
        u->fault = "it overlaps the member before it";
        found = false;
    }
    u->next = found ? u->next + 1 : SIZE_MAX;
    return found ? ARCHIVE_OK : status == ARCHIVE_EOF ? ARCHIVE_EOF : ARCHIVE_FATAL;
}
