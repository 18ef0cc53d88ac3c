/* A line with the number of words and of dimensions, and then each word, a space and its numbers:
 * as a line of text, or as little-endian floats. */
#include "learn/vectors.h"

#include <math.h>
#include <string.h>

enum { LONGEST_NUMBER = 63 };

typedef struct {
    const char *at, *end;
} reader;

static bool is_gap(char c) { return c == ' ' || c == '\t' || c == '\r'; }

static bool read_field(GString *out, reader *r) {
    while (r->at < r->end && is_gap(*r->at)) r->at++;
    const char *start = r->at;
    while (r->at < r->end && !is_gap(*r->at) && *r->at != '\n' && *r->at) r->at++;
    g_string_append_len(g_string_truncate(out, 0), start, r->at - start);
    return out->len;
}

/* All of the rest of a line. */
static bool read_numbers(float *out, size_t count, reader *r) {
    g_autoptr(GString) field = g_string_sized_new(LONGEST_NUMBER);
    for (size_t k = 0; k < count; k++) {
        char *end;
        if (!read_field(field, r)) return false;
        out[k] = (float)g_ascii_strtod(field->str, &end);
        if (*end) return false;
    }
    return !read_field(field, r) && (r->at == r->end || *r->at == '\n');
}

static bool read_floats(float *out, size_t count, reader *r) {
    if ((size_t)(r->end - r->at) <= count * sizeof *out || *r->at != ' ') return false;
    memcpy(out, r->at + 1, count * sizeof *out);
    r->at += 1 + count * sizeof *out;
    return true;
}

static bool has_more(reader *r) {
    while (r->at < r->end && g_ascii_isspace(*r->at)) r->at++;
    return r->at < r->end;
}

const char *word2vec_read(word_vectors *out, GBytes *bytes) {
    *out = (word_vectors){0};
    size_t size;
    const char *start = g_bytes_get_data(bytes, &size);
    if (!size) return "is empty";
    reader r = {start, start + size};
    if (size > 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0) r.at += 3;
    float shape[2], numbers[MOST_DIMENSIONS];
    if (!read_numbers(shape, 2, &r) || !(shape[0] >= 1 && shape[1] >= 1))
        return "does not start with the number of words and of dimensions, as word2vec's files do";
    if (shape[1] > MOST_DIMENSIONS) return "has more than 1,024 dimensions";
    size_t width = (size_t)shape[1], count = 0;
    g_auto(word_vectors) v = word_vectors_new(width);
    g_autoptr(GString) word = g_string_new(NULL);
    for (bool is_text = false; has_more(&r) && read_field(word, &r); count++) {
        reader ahead = r;
        if (!count) is_text = read_numbers(numbers, width, &ahead);
        if (!(is_text ? read_numbers : read_floats)(numbers, width, &r))
            return "is damaged: a word has too few or too many numbers";
        for (size_t k = 0; k < width; k++)
            if (!isfinite(numbers[k])) return "holds a number that is not finite";
        if (!word_vectors_find(&v, word->str))
            memcpy(word_vectors_add(&v, word->str), numbers, width * sizeof *numbers);
    }
    if ((float)count != shape[0] || has_more(&r))
        return "is damaged: it has fewer or more words than its first line says";
    *out = v;
    v = (word_vectors){0};
    return NULL;
}

GString *word2vec_write(const word_vectors *v, bool as_text) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%d %d\n", v->rows.rows - 1, v->rows.columns);
    for (int i = 1; i < v->rows.rows; i++) {
        const float *row = matrix_row(v->rows, i);
        g_string_append(out, v->words->pdata[i]);
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        for (int k = 0; as_text && k < v->rows.columns; k++)
            g_string_append(g_string_append_c(out, ' '),
                            g_ascii_formatd(number, sizeof number, "%.9g", row[k]));
        if (!as_text)
            g_string_append_len(g_string_append_c(out, ' '), (const char *)row,
                                v->rows.columns * (gssize)sizeof *row);
        g_string_append_c(out, '\n');
    }
    return out;
}
