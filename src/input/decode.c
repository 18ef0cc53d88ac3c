/* Damage stays local: a NUL becomes a space and a bad byte U+FFFD, since otherwise one planted
 * byte would lift a copy out of the check. */
#include "input/decode.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>
#include <uchardet.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define REPLACEMENT "\xEF\xBF\xBD"
#define STARTS_WITH(text, bytes)                                                                   \
    ((text)->len >= sizeof(bytes) - 1 && memcmp((text)->str, bytes, sizeof(bytes) - 1) == 0)

typedef struct {
    const char *name;
    size_t unit; /* Bytes to step over where the text is damaged. */
} encoding;

/* Goes by the byte-order mark, or by the zero half that ASCII characters have in UTF-16. */
static encoding wide_encoding(const GString *text) {
    if (STARTS_WITH(text, "\xFF\xFE\0\0")) return (encoding){"UTF-32LE", 4};
    if (STARTS_WITH(text, "\0\0\xFE\xFF")) return (encoding){"UTF-32BE", 4};
    if (STARTS_WITH(text, "\xFF\xFE")) return (encoding){"UTF-16LE", 2};
    if (STARTS_WITH(text, "\xFE\xFF")) return (encoding){"UTF-16BE", 2};
    size_t zeros[2] = {0, 0}, line_ends = 0, wide_line_ends = 0;
    for (size_t i = 0; i < text->len; i++) {
        zeros[i % 2] += text->str[i] == '\0';
        line_ends += text->str[i] == '\n';
        wide_line_ends += text->str[i] == '\n' && text->str[i ^ 1] == '\0';
    }
    /* Zeros that pad a comment leave the line ends narrow. */
    if (2 * wide_line_ends < line_ends) return (encoding){0};
    if (zeros[1] > text->len / 4 && zeros[0] <= zeros[1] / 16) return (encoding){"UTF-16LE", 2};
    if (zeros[0] > text->len / 4 && zeros[1] <= zeros[0] / 16) return (encoding){"UTF-16BE", 2};
    return (encoding){0};
}

/* Control bytes must be both frequent and on most lines, so padding a comment is not enough. */
static bool is_binary(const GString *text) {
    size_t controls = 0, lines = 0, spoilt_lines = 0;
    bool has_text = false, has_control = false;
    for (size_t i = 0; i <= text->len; i++) {
        guchar byte = i < text->len ? (guchar)text->str[i] : '\n';
        if (byte == '\n' || byte == '\r') {
            lines += has_text;
            spoilt_lines += has_control;
            has_text = has_control = false;
            continue;
        }
        bool control = byte < ' ' && !g_ascii_isspace(byte);
        controls += control;
        has_control |= control;
        has_text = true;
    }
    return controls > 2 + text->len / 32 && 2 * spoilt_lines > lines;
}

/* Text in a legacy encoding seldom forms a UTF-8 sequence by chance. */
static bool is_mostly_utf8(const GString *text) {
    size_t good = 0, bad = 0;
    for (const char *at = text->str, *end = at + text->len; at < end; at++) {
        if ((guchar)*at < 0x80) continue;
        if (g_unichar_validate(g_utf8_get_char_validated(at, end - at))) {
            good++;
            at = g_utf8_next_char(at) - 1;
        } else {
            bad++;
        }
    }
    return good >= 2 * bad;
}

/* Uses g_iconv because g_convert gives up on the whole text at its first bad byte. */
static void convert(GString *text, encoding from) {
    GIConv converter = g_iconv_open("UTF-8", from.name);
    if ((gintptr)converter == -1) return;
    size_t left = text->len;
    g_autofree char *bytes = g_memdup2(text->str, left);
    g_string_truncate(text, 0);
    for (char *in = bytes; left;) {
        char block[4096], *out = block;
        size_t room = sizeof block;
        bool stuck = g_iconv(converter, &in, &left, &out, &room) == (gsize)-1 && errno != E2BIG;
        g_string_append_len(text, block, out - block);
        if (!stuck) continue;
        g_string_append(text, REPLACEMENT);
        size_t step = MIN(from.unit, left);
        in += step;
        left -= step;
    }
    g_iconv_close(converter);
}

static void convert_legacy(GString *text) {
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, text->str, text->len);
    uchardet_data_end(detector);
    const char *name = uchardet_get_charset(detector);
    if (*name) convert(text, (encoding){name, 1});
    uchardet_delete(detector);
}

/* Returns false for a binary file. */
static bool make_utf8(GString *text) {
    encoding wide = wide_encoding(text);
    if (wide.name) convert(text, wide);
    if (is_binary(text)) return false;
    for (size_t i = 0; i < text->len; i++)
        if (!text->str[i]) text->str[i] = ' ';
    if (!is_mostly_utf8(text)) convert_legacy(text);
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len);
    g_string_assign(text, valid);
    return true;
}

static void normalise_line_ends_and_marks(GString *text) {
    char *out = strpbrk(text->str, "\r\xEF");
    if (!out) return;
    for (const char *in = out; *in;) {
        if (*in == '\r') {
            *out++ = '\n';
            in += in[1] == '\n' ? 2 : 1;
        } else if (strncmp(in, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
            in += strlen(BYTE_ORDER_MARK);
        } else {
            *out++ = *in++;
        }
    }
    g_string_truncate(text, out - text->str);
}

const char *decode_text(GString *text) {
    if (STARTS_WITH(text, "%PDF-")) return "binary file";
    if (!g_utf8_validate_len(text->str, text->len, NULL) && !make_utf8(text)) return "binary file";
    normalise_line_ends_and_marks(text);
    return text->str[strspn(text->str, " \t\n\v\f")] ? NULL : "empty";
}
