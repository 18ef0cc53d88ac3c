#include "input/unpack.h"

#include <errno.h>

void unpack_enable_compressions(struct archive *reader) {
    static const struct {
        const char *(*library_version)(void);
        int (*enable)(struct archive *);
    } compressions[] = {
        {archive_zlib_version, archive_read_support_filter_gzip},
        {archive_bzlib_version, archive_read_support_filter_bzip2},
        {archive_liblzma_version, archive_read_support_filter_xz},
        {archive_libzstd_version, archive_read_support_filter_zstd},
        {archive_liblz4_version, archive_read_support_filter_lz4},
    };
    /* For a compression whose library it lacks, libarchive would start an external program. */
    for (size_t i = 0; i < G_N_ELEMENTS(compressions); i++)
        if (compressions[i].library_version()) compressions[i].enable(reader);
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
    unpack_enable_compressions(u->reader);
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
    int status = archive_read_next_header(u->reader, &u->header);
    bool found = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    u->next = found ? u->next + 1 : SIZE_MAX;
    return found ? ARCHIVE_OK : status == ARCHIVE_EOF ? ARCHIVE_EOF : ARCHIVE_FATAL;
}
