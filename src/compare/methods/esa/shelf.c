/* The numbers are the keys, each concept's size, the steps between its columns, and its counts.
 * Common trigrams get the low columns, so most steps are small. The numbers' low bytes come first,
 * then their second bytes and so on, which leaves zlib long runs of zeros. */
#include "compare/methods/esa/shelf.h"

#include "base/label.h"
#include "base/order.h"

#include <stdlib.h>
#include <zlib.h>

enum { ZLIB_BEST_RATIO = 1032 };

static size_t number_count(const shelf *s) {
    return (size_t)s->keys + s->concepts + 2 * (size_t)s->terms;
}

static int by_key(const void *a, const void *b) {
    uint32_t x = ((const term *)a)->key, y = ((const term *)b)->key;
    return ORDER(x, y);
}

/* Fills in `s->keys`. */
static uint32_t *numbers_of(shelf *s, const sparse_matrix *concepts) {
    g_autofree uint32_t *all = g_new(uint32_t, s->terms);
    for (size_t i = 0; i < s->terms; i++) all[i] = concepts->terms[i].key;
    term_list keys = {0};
    count_keys(&keys, all, s->terms);
    list_sort(&keys, heaviest_term_first);
    s->keys = keys.count;

    /* With the keys as the first row, the columns are in their order. */
    g_autofree sparse_vector *rows = g_new(sparse_vector, s->concepts + 1);
    rows[0] = (sparse_vector){keys.at, keys.count};
    for (size_t r = 0; r < s->concepts; r++) rows[r + 1] = sparse_row(concepts, r);
    g_auto(sparse_matrix) m = sparse_from_rows(rows, s->concepts + 1);
    uint32_t *numbers = g_new(uint32_t, number_count(s)), *step = numbers + s->keys + s->concepts;
    for (size_t i = 0; i < s->keys; i++) numbers[i] = keys.at[i].key;
    for (size_t r = 1; r < m.rows; r++) {
        term *row = m.terms + m.starts[r];
        size_t size = numbers[s->keys + r - 1] = m.starts[r + 1] - m.starts[r];
        qsort(row, size, sizeof *row, by_key);
        for (size_t i = 0; i < size; i++, step++) {
            step[0] = row[i].key - (i ? row[i - 1].key : 0);
            step[s->terms] = (uint32_t)row[i].weight;
        }
    }
    g_free(keys.at);
    return numbers;
}

void shelf_pack(GByteArray *out, const char *family, const sparse_matrix *concepts) {
    shelf s = {.concepts = concepts->rows, .terms = concepts->starts[concepts->rows]};
    g_strlcpy(s.family, family, sizeof s.family);
    g_autofree uint32_t *numbers = numbers_of(&s, concepts);
    size_t count = number_count(&s), size = count * sizeof *numbers;
    s.fingerprint = XXH3_64bits(numbers, size);
    g_autofree uint8_t *planes = g_malloc(size);
    for (size_t i = 0; i < size; i++) planes[i] = (uint8_t)(numbers[i % count] >> i / count * 8);
    uLongf packed = compressBound(size);
    g_autofree uint8_t *bytes = g_malloc0(packed + 8);
    compress(bytes, &packed, planes, size);
    s.packed = packed;
    g_byte_array_append(out, (const uint8_t *)&s, sizeof s);
    g_byte_array_append(out, bytes, shelf_bytes(&s) - sizeof s);
}

/* NULL if the bytes do not hold them. */
static uint32_t *unpack_numbers(const shelf *s) {
    size_t count = number_count(s);
    uLongf size = count * sizeof(uint32_t);
    if (!count || size / ZLIB_BEST_RATIO > s->packed) return NULL;
    g_autofree uint8_t *planes = g_malloc0(size);
    if (uncompress(planes, &size, (const uint8_t *)(s + 1), s->packed) != Z_OK) return NULL;
    uint32_t *numbers = g_new0(uint32_t, count);
    for (size_t byte = 0; byte < sizeof *numbers; byte++)
        for (size_t i = 0; i < count; i++)
            numbers[i] |= (uint32_t)planes[byte * count + i] << byte * 8;
    return numbers;
}

void shelf_unpack(sparse_matrix *concepts, const shelf *s, size_t most) {
    g_autofree uint32_t *numbers = unpack_numbers(s);
    if (!numbers) return;
    const uint32_t *sizes = numbers + s->keys, *steps = sizes + s->concepts;
    size_t rows = MIN(s->concepts, most), first = concepts->starts[concepts->rows], n = 0;
    concepts->starts = g_renew(size_t, concepts->starts, concepts->rows + rows + 1);
    concepts->terms = g_renew(term, concepts->terms, first + s->terms + 1);
    for (size_t r = 0; r < rows; r++) {
        for (size_t i = 0, column = 0; i < sizes[r]; i++, n++) {
            if (n == s->terms || (column += steps[n]) >= s->keys) return;
            concepts->terms[first + n] = (term){numbers[column], (float)steps[s->terms + n]};
        }
        concepts->starts[concepts->rows + r + 1] = first + n;
    }
    concepts->rows += rows;
}
