/* Damage stays local: a NUL becomes a space and a bad byte U+FFFD, since otherwise one planted
 * byte would lift a copy out of the check. */
#include "input/decode.h"

#include "base/vector.h"

#include <errno.h>
#include <string.h>
#include <uchardet.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define PDF_START "%PDF-"
#define REPLACEMENT "\xEF\xBF\xBD"
#define STARTS_WITH(text, bytes)                                                                   \
    ((text)->len >= sizeof(bytes) - 1 && memcmp((text)->str, bytes, sizeof(bytes) - 1) == 0)

typedef struct {
    const char *name;
    size_t unit; /* Bytes to step over where the text is damaged. */
} charset;

/* Whether it has several words of one byte a letter, which UTF-16 seldom forms by chance. Padding
 * cannot change that. */
static bool has_narrow_words(const GString *text) {
    enum { LETTERS = 5, WORDS = 8 };
    size_t words = 0;
    for (size_t i = 0, run = 0; i < text->len && words < WORDS; i++) {
        run = g_ascii_islower(text->str[i]) ? run + 1 : 0;
        words += run == LETTERS;
    }
    return words == WORDS;
}

/* Goes by the byte-order mark, or by the zero half that ASCII characters have in UTF-16. */
static charset wide_encoding(const GString *text) {
    if (STARTS_WITH(text, "\xFF\xFE\0\0")) return (charset){"UTF-32LE", 4};
    if (STARTS_WITH(text, "\0\0\xFE\xFF")) return (charset){"UTF-32BE", 4};
    if (STARTS_WITH(text, "\xFF\xFE")) return (charset){"UTF-16LE", 2};
    if (STARTS_WITH(text, "\xFE\xFF")) return (charset){"UTF-16BE", 2};
    size_t zeros[2] = {0, 0}, line_ends = 0, wide_line_ends = 0;
    for (size_t i = 0; i < text->len; i++) {
        zeros[i % 2] += text->str[i] == '\0';
        line_ends += text->str[i] == '\n';
        wide_line_ends += text->str[i] == '\n' && text->str[i ^ 1] == '\0';
    }
    /* Zeros that pad a comment leave the line ends narrow. */
    if (2 * wide_line_ends < line_ends || has_narrow_words(text)) return (charset){0};
    if (zeros[1] > text->len / 4 && zeros[0] <= zeros[1] / 16) return (charset){"UTF-16LE", 2};
    if (zeros[0] > text->len / 4 && zeros[1] <= zeros[0] / 16) return (charset){"UTF-16BE", 2};
    return (charset){0};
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
static void convert(GString *text, charset from) {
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

char *guess_encoding(const GString *text) {
    uchardet_t detector = uchardet_new();
    /* It is slow, so of a long text it gets a part, from the first byte that tells anything. */
    enum { SAMPLE_BYTES = 256 << 10 };
    size_t start = 0;
    while (start + SAMPLE_BYTES < text->len && (guchar)text->str[start] < 0x80) start++;
    uchardet_handle_data(detector, text->str + start, MIN(text->len - start, SAMPLE_BYTES));
    uchardet_data_end(detector);
    const char *guess = uchardet_get_charset(detector);
    /* A few accents are taken for the code pages of Macs, which are long out of use. */
    char *name = g_strdup(g_str_equal(guess, "MAC-CENTRALEUROPE") ? "WINDOWS-1252" : guess);
    uchardet_delete(detector);
    return name;
}

/* The bytes of a letter A in that encoding, less any byte-order mark. 0 if there is no such one. */
static size_t unit_of(const char *name) {
    size_t one = 0, two = 0;
    g_free(g_convert("A", -1, name, "UTF-8", NULL, &one, NULL));
    g_free(g_convert("AA", -1, name, "UTF-8", NULL, &two, NULL));
    return two - one;
}

bool is_encoding(const char *name) { return *name && unit_of(name); }

/* Returns false for a binary file. */
static bool make_utf8(GString *text, const char *given) {
    charset wide = wide_encoding(text), chosen = {given, given ? unit_of(given) : 0};
    if (!wide.name && chosen.unit > 1) wide = chosen;
    if (wide.name) convert(text, wide);
    if (is_binary(text)) return false;
    for (size_t i = 0; i < text->len; i++)
        if (!text->str[i]) text->str[i] = ' ';
    if (given && !g_utf8_validate_len(text->str, text->len, NULL)) {
        convert(text, chosen);
    } else if (!is_mostly_utf8(text)) {
        g_autofree char *guess = guess_encoding(text);
        if (*guess) convert(text, (charset){guess, 1});
    }
    g_autofree char *valid = g_utf8_make_valid(text->str, (gssize)text->len);
    g_string_assign(text, valid);
    return true;
}

bool starts_as_binary(const GString *start) {
    return STARTS_WITH(start, PDF_START) || (!wide_encoding(start).name && is_binary(start));
}

/* Whether it is ASCII without NUL or CR, as most source code is. */
VECTORISED static bool is_plain(const char *text, size_t length) {
    guchar odd = 0;
    for (size_t i = 0; i < length; i++) odd |= (signed char)text[i] <= 0 || text[i] == '\r';
    return !odd;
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

const char *decode_text_from(GString *text, const char *encoding) {
    if (STARTS_WITH(text, PDF_START)) return BINARY_REASON;
    if (!is_plain(text->str, text->len)) {
        if (!g_utf8_validate_len(text->str, text->len, NULL) && !make_utf8(text, encoding))
            return BINARY_REASON;
        normalise_line_ends_and_marks(text);
    }
    return text->str[strspn(text->str, " \t\n\v\f")] ? NULL : EMPTY_REASON;
}

const char *decode_text(GString *text) { return decode_text_from(text, NULL); }
