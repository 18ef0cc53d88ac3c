#include "input/archives.h"

#include "input/members.h"
#include "input/names.h"
#include "input/unpack.h"

#include <archive_entry.h>
#include <errno.h>
#include <string.h>

bool is_archive(const entry *e) { return e->kind == ENTRY_FILE && names_an_archive(e->name); }

static member describe(const unpacker *u) {
    const char *name = archive_entry_pathname(u->header);
    member m = {.name = g_strdup(name ? name : ""),
                .link = g_strdup(archive_entry_hardlink(u->header)),
                .size = (size_t)archive_entry_size(u->header),
                .offset = (size_t)archive_filter_bytes(u->reader, 0)};
    if (unpacker_has_format(u, ARCHIVE_FORMAT_RAW)) { /* One compressed file, as in main.py.gz. */
        g_free(m.name);
        m.name = name_less_extension(u->of->name);
    }
    mode_t type = archive_entry_filetype(u->header);
    bool is_folder = type == AE_IFDIR || g_str_has_suffix(m.name, "\\");
    /* Other programs go by a zip's directory, which may call the same member a file. */
    if (is_folder && m.size && unpacker_has_format(u, ARCHIVE_FORMAT_ZIP))
        m.problem = "marked as a folder, but holds data";
    else if (is_folder)
        m.kind = ENTRY_FOLDER;
    else if (type != AE_IFREG && !m.link)
        m.problem = "a link or device in an archive";
    else if (archive_entry_is_data_encrypted(u->header))
        m.problem = "encrypted";
    if (m.problem) m.kind = ENTRY_UNUSABLE;
    return m;
}

/* Finds a member's size by unpacking it, up to just past the limit. Keeps the bytes that fit. */
static void unpack(const unpacker *u, member *m, allowance *left) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[1 << 16];
    la_ssize_t got = 0;
    for (m->size = 0; m->size <= left->bytes; m->size += (size_t)got) {
        if ((got = archive_read_data(u->reader, block, sizeof block)) <= 0) break;
        if (m->size + (size_t)got <= left->cache) g_string_append_len(bytes, block, got);
    }
    if (got < 0) {
        m->kind = ENTRY_UNUSABLE;
        m->problem = "cannot be unpacked: damaged data";
    } else if (bytes->len == m->size) {
        left->cache -= m->size;
        m->bytes = g_steal_pointer(&bytes);
    }
}

/* Returns why the archive is refused, or NULL. */
static const char *add_member(const unpacker *u, member_list *members, allowance *left) {
    member *m = list_push(members);
    *m = describe(u);
    if (strlen(m->name) > MEMBER_NAME_LIMIT) return MEMBER_NAME_LIMIT_REASON;
    if (members->count > left->entries) {
        left->entries = 0;
        return left->reason;
    }
    /* Only a zip lets a reader step over a member without unpacking it. */
    bool is_sized = archive_entry_size_is_set(u->header);
    if (is_sized && unpacker_has_format(u, ARCHIVE_FORMAT_ZIP) &&
        archive_filter_count(u->reader) == 1)
        return NULL;
    bool is_worth_keeping = m->kind == ENTRY_FILE && m->size <= MIN(FILE_LIMIT, left->cache);
    bool is_unpacked = m->kind == ENTRY_FILE && (!is_sized || is_worth_keeping);
    if (is_unpacked) unpack(u, m, left);
    if (m->size > left->bytes) {
        if (is_unpacked) left->bytes = 0;
        return left->reason;
    }
    left->bytes -= m->size;
    return NULL;
}

/* The most that is kept of a member. */
static size_t kept_of(const member *m) {
    const char *name = path_last_part(m->name);
    if (m->kind != ENTRY_FILE || !names_code(name)) return 0;
    if (names_an_archive(name)) return m->size;
    if (names_a_notebook(name))
        return m->size > DOCUMENT_LIMIT ? 0 : m->size / NOTEBOOK_BYTES_PER_CODE;
    return m->size > FILE_LIMIT ? 0 : m->size;
}

/* How like a bomb's it is, from 0 to 64: by how tightly it is packed or, where only a zip would
 * tell that, by its size. */
static guint suspicion_of(const member_list *members, size_t i, size_t packed, bool is_zip) {
    const member *m = &members->at[i];
    size_t end = i + 1 < members->count ? m[1].offset : packed;
    return g_bit_storage(kept_of(m) / (is_zip && end > m->offset ? end - m->offset : 1));
}

/* An archive that the user names may be a bomb, or hold one student's. So the most suspect members
 * go until the rest is a likely size. */
static void refuse_inflated(member_list *members, size_t packed, bool is_zip) {
    size_t room = is_zip ? INFLATION_LIMIT(packed) : SOLID_INFLATION_LIMIT(packed);
    enum { LEVELS = 65 };
    size_t totals[LEVELS] = {0}, fitting = 0;
    for (size_t i = 0; i < members->count; i++)
        totals[suspicion_of(members, i, packed, is_zip)] += MIN(kept_of(&members->at[i]), room + 1);
    for (; fitting < LEVELS && totals[fitting] <= room; fitting++) room -= totals[fitting];
    for (size_t i = 0; fitting < LEVELS && i < members->count; i++) {
        member *m = &members->at[i];
        if (!kept_of(m) || suspicion_of(members, i, packed, is_zip) < fitting) continue;
        m->kind = ENTRY_UNUSABLE;
        m->problem = is_zip ? INFLATION_LIMIT_REASON : SOLID_INFLATION_LIMIT_REASON;
    }
}

static void fail_to_read(entry *archive, const unpacker *u, size_t found) {
    const char *cause = u->fault ? u->fault : unpack_error(u->reader);
    if (archive_errno(u->reader) == EACCES)
        entry_fail(archive, UNREADABLE_FORMAT, cause);
    else if (strstr(cause, "ncrypt"))
        entry_fail(archive, "encrypted");
    else
        entry_fail(archive, "a damaged archive%s: %.*s", found ? ", read in part" : "",
                   (int)strcspn(cause, "\n"), cause);
}

bool archive_list(entry *archive, allowance *left) {
    unpacker u;
    unpacker_open(&u, archive);
    int status = unpacker_next(&u);
    bool is_plain = status == ARCHIVE_OK && unpacker_has_format(&u, ARCHIVE_FORMAT_RAW) &&
                    archive_filter_count(u.reader) == 1;
    member_list members = {0};
    const char *refusal = NULL;
    /* A tar's headers may be a megabyte each, and the sizes of its members leave them out. */
    size_t most = left->bytes + (archive_filter_count(u.reader) == 1 ? entry_size(archive) : 0);
    while (!is_plain && status == ARCHIVE_OK && !(refusal = add_member(&u, &members, left))) {
        status = unpacker_next(&u);
        if ((size_t)archive_filter_bytes(u.reader, 0) <= most) continue;
        left->bytes = 0;
        refusal = left->reason;
        break;
    }

    bool is_zip = unpacker_has_format(&u, ARCHIVE_FORMAT_ZIP);
    if (left->is_download) refuse_inflated(&members, entry_size(archive), is_zip);
    if (!refusal && !members_plant(archive, &members, is_zip, &left->entries, &left->cache))
        refusal = left->reason;
    if (refusal) {
        entry_fail(archive, "%s", refusal);
        entry_close(archive);
    } else if (status == ARCHIVE_FATAL || u.fault) {
        fail_to_read(archive, &u, members.count);
    } else if (!is_plain && !archive->children) {
        entry_fail(archive, "an empty archive");
    }
    archive->is_sliced = is_zip && left->is_download && !archive->problem;
    members_clear(&members);
    unpacker_close(&u);
    return !is_plain;
}
