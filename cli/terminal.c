#include "terminal.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

int complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Messages quote paths, and a student may have chosen those. */
    g_autofree char *message = g_utf8_make_valid(raw, -1);
    g_autoptr(GString) line = g_string_new("akin: ");
    for (const char *at = message; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isprint(c))
            g_string_append_unichar(line, c);
        else
            g_string_append_printf(line, "\\u{%04X}", c);
    }
    fprintf(stderr, "%s\n", line->str);
    return EXIT_ERROR;
}

bool is_capable_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool gate_trips(bool is_set, size_t count, const char *gate, const char *what) {
    if (is_set && count) complain("--fail-on %s: %s: %zu", gate, what, count);
    return is_set && count;
}

bool wants_colour(FILE *stream) {
    const char *no_colour = g_getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(no_colour && *no_colour);
}

unsigned width_of(FILE *stream) {
    const char *columns = g_getenv("COLUMNS");
    guint64 number;
    if (columns && g_ascii_string_to_unsigned(columns, 10, 1, G_MAXUINT16, &number, NULL))
        return (unsigned)number;
    struct winsize size;
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

bool is_abandoned(FILE *stream) {
    struct pollfd end = {.fd = fileno(stream)};
    return poll(&end, 1, 0) == 1 && (end.revents & (POLLERR | POLLHUP));
}

bool is_written(FILE *stream) {
    return (fflush(stream) == 0 && !ferror(stream)) || is_abandoned(stream);
}

int finish_printing(void) {
    if (is_written(stdout)) return EXIT_RAN;
    return complain("cannot write: %s", g_strerror(errno));
}
