/* libFuzzer's entry points. A target starts by writing its seeds into $AKIN_FUZZ_SEEDS. */
#include "support.h"

static const char *folder;

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    folder = g_getenv("AKIN_FUZZ_SEEDS");
    if (folder) write_seeds();
    return 0;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
    const char *end = memchr(data, '\n', size);
    g_autofree char *kind = end ? g_strndup(data, end - data) : NULL;
    /* libFuzzer keeps no input that gets -1. */
    return kind && fuzz(kind, end + 1, data + size - (end + 1)) ? 0 : -1;
}

void seed(const char *kind, const void *bytes, size_t length) {
    static unsigned count;
    g_autoptr(GString) input = g_string_append_c(g_string_new(kind), '\n');
    g_string_append_len(input, bytes, (gssize)length);
    g_autofree char *path = g_strdup_printf("%s/seed-%u", folder, ++count);
    put(path, input->str, input->len);
}

void seed_file(const char *kind, const char *path) {
    g_autoptr(GBytes) file = get(path);
    seed(kind, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

void seed_sections(const char *kind, const char *path) {
    g_autoptr(GBytes) file = get(path);
    g_auto(GStrv) parts =
        g_regex_split_simple("(?:^|\n)---- (.*)\n", g_bytes_get_data(file, NULL), 0, 0);
    for (char **part = parts + 1; part[0] && part[1]; part += 2)
        seed(kind ? kind : part[0], part[1], strlen(part[1]));
}
