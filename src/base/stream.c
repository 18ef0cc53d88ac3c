#include "base/stream.h"

#include "base/error.h"

#include <errno.h>

akin_status write_string(const GString *text, FILE *stream, const char *what, akin_error *err) {
    if (fwrite(text->str, 1, text->len, stream) == text->len && fflush(stream) == 0) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the %s: %s", what, g_strerror(errno));
}
