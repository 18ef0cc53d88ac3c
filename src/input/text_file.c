#include "input/text_file.h"

#include "base/error.h"
#include "input/decode.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int read_to_end(GString *text, int descriptor, size_t most) {
    char buffer[1 << 16];
    for (ssize_t got; text->len <= most && (got = read(descriptor, buffer, sizeof buffer));) {
        if (got < 0 && errno != EINTR) return errno;
        if (got > 0) g_string_append_len(text, buffer, got);
    }
    return 0;
}

akin_status read_text_file(char **out, const char *path, size_t most, akin_error *err) {
    *out = NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int error_number = descriptor < 0 ? errno : read_to_end(text, descriptor, most);
    if (descriptor >= 0) close(descriptor);
    if (error_number)
        return fail(err, AKIN_EIO, "cannot read %s: %s", path, g_strerror(error_number));
    if (text->len > most) {
        g_autofree char *limit = g_format_size_full(most, G_FORMAT_SIZE_IEC_UNITS);
        return fail(err, AKIN_EINVAL, "cannot use %s: larger than %s", path, limit);
    }
    bool is_blank = strspn(text->str, " \t\r\n") == text->len;
    const char *problem = is_blank ? NULL : decode_text(text);
    if (problem) return fail(err, AKIN_EINVAL, "cannot use %s: %s", path, problem);
    *out = g_string_free(g_steal_pointer(&text), FALSE);
    return AKIN_OK;
}
