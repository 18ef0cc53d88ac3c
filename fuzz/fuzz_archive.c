/* Archives, folders, and the layouts of course downloads. The kind is "FORM LAYOUT ROLE". The form
 * "raw" is the bytes of an archive. Any other is a list of files, which is packed in that form: a
 * line "==> PATH" starts each. Those that follow a PATH which ends in ".zip/" lie in that archive,
 * until the line "==> ". In an archive, "==> PATH -> TARGET" is a link. */
#include "support.h"

#include <archive.h>
#include <archive_entry.h>

enum { DEEPEST = 7 };

static la_ssize_t collect(G_GNUC_UNUSED struct archive *writer, void *out, const void *bytes,
                          size_t length) {
    g_string_append_len(out, bytes, (gssize)length);
    return (la_ssize_t)length;
}

/* Moves past one file of the list, and returns its content. `path` is NULL if there is none. */
static GString *take_file(char ***list, char **path, int depth);

/* Empty if there is no such form. */
static GString *pack(char ***list, const char *form, int depth) {
    GString *out = g_string_new(NULL);
    struct archive *writer = archive_write_new();
    archive_write_set_bytes_in_last_block(writer, 1);
    bool is_open = !archive_write_set_format_by_name(writer, form) &&
                   !archive_write_open(writer, out, NULL, collect, NULL);
    while (is_open) {
        char *path;
        g_autoptr(GString) content = take_file(list, &path, depth);
        if (!path) break;
        char *arrow = strstr(path, " -> ");
        if (arrow) *arrow = '\0';
        struct archive_entry *member = archive_entry_new();
        archive_entry_copy_pathname(member, path);
        archive_entry_copy_symlink(member, arrow ? arrow + strlen(" -> ") : NULL);
        archive_entry_set_mode(member, 0644 | (arrow ? AE_IFLNK : AE_IFREG));
        archive_entry_set_size(member, arrow ? 0 : (la_int64_t)content->len);
        if (archive_write_header(writer, member) >= ARCHIVE_WARN && !arrow && content->len)
            archive_write_data(writer, content->str, content->len);
        archive_entry_free(member);
    }
    archive_write_free(writer);
    return out;
}

static GString *take_file(char ***list, char **path, int depth) {
    *path = **list ? *(*list)++ : NULL;
    char *line_end = *path ? strchr(*path, '\n') : NULL;
    if (line_end) *line_end = '\0';
    if (!*path || !**path) *path = NULL;
    if (!*path || depth == DEEPEST || !g_str_has_suffix(*path, ".zip/"))
        return g_string_new(line_end ? line_end + 1 : "");
    *strrchr(*path, '/') = '\0';
    return pack(list, "zip", depth + 1);
}

/* Nothing is written outside the folder, and no link is made. */
static void write_folder(char **list, const char *folder) {
    g_mkdir_with_parents(folder, 0700);
    while (*list) {
        char *name;
        g_autoptr(GString) content = take_file(&list, &name, 0);
        if (!name || strstr(name, "..")) continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *above = g_path_get_dirname(path);
        g_mkdir_with_parents(above, 0700);
        g_file_set_contents_full(path, content->str, (gssize)content->len, 0, 0600, NULL);
    }
}

static char **list_of(const char *bytes, size_t length) {
    g_autofree char *text = g_strndup(bytes, length);
    return g_strsplit(g_str_has_prefix(text, "==> ") ? text + strlen("==> ") : text, "\n==> ", 0);
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    g_auto(GStrv) words = g_strsplit(kind, " ", 3);
    if (g_strv_length(words) < 3) return false;
    bool is_folder = g_str_equal(words[0], "folder"), is_raw = g_str_equal(words[0], "raw");
    akin_input input = {(uint8_t)(*words[2] - '0') % (AKIN_INPUT_REFERENCE + 1),
                        scratch(is_folder ? "lab-submissions" : "lab-submissions.zip"),
                        .submissions = words[1]};
    g_auto(GStrv) list = list_of(bytes, length);
    if (is_folder) {
        write_folder(list, input.path);
    } else if (is_raw) {
        put(input.path, bytes, length);
    } else {
        if (!g_strv_contains((const char *[]){"zip", "pax", "gnutar", NULL}, words[0]))
            return false;
        g_autoptr(GString) packed = pack(&(char **){list}, words[0], 0);
        put(input.path, packed->str, packed->len);
    }
    /* Given twice, a download has two of every name. */
    g_autoptr(akin_collection) collection =
        length % 8 == 1 ? READ(input, {AKIN_INPUT_REFERENCE, .path = input.path}) : READ(input);
    if (length % 4 == 0) use_collection(collection, length / 4);
    discard(input.path);
    return true;
}

void write_seeds(void) {
    seed_sections(NULL, FIXTURE("fuzz/seeds/archive.txt"));
    for (const char **form = (const char *[]){"zip", "pax", "gnutar", "7zip", NULL}; *form;
         form++) {
        static const char files[] = "a/a.py\nx = 1\n==> b.zip/\n==> b.c\nint b;\n";
        g_auto(GStrv) list = list_of(files, strlen(files));
        g_autoptr(GString) packed = pack(&(char **){list}, *form, 0);
        seed("raw auto 0", packed->str, packed->len);
    }
}
