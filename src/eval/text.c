#include "eval/text.h"

#include "base/error.h"

#include <errno.h>

decimal with_decimals(double number, int decimals) {
    decimal shown;
    char format[] = {'%', '.', (char)('0' + decimals), 'f', '\0'};
    g_ascii_formatd(shown.text, sizeof shown.text, format, number);
    return shown;
}

akin_status write_text(const GString *text, FILE *stream, const char *what, akin_error *err) {
    if (fwrite(text->str, 1, text->len, stream) == text->len && fflush(stream) == 0) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the %s: %s", what, g_strerror(errno));
}
