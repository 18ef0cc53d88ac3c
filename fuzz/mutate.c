/* libFuzzer changes bytes, which mostly breaks the syntax of a text. So half of all mutations move
 * whole words instead, or repeat them until a table or a stack is full. Binary input gets the same
 * treatment, and comes to no harm. */
#include "support.h"

#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

typedef struct {
    size_t start, length;
} words;

static size_t below(unsigned *seed, size_t limit) { return (size_t)rand_r(seed) % limit; }

static size_t word_end(const GString *text, size_t at) {
    while (at < text->len && g_ascii_isalnum(text->str[at])) at++;
    return at;
}

/* A few words or signs in a row, or whole lines. */
static words pick(const GString *text, unsigned *seed) {
    bool lines = below(seed, 3) == 0;
    size_t start = below(seed, text->len);
    while (start && (lines ? text->str[start - 1] != '\n' : g_ascii_isalnum(text->str[start - 1])))
        start--;
    size_t end = start;
    for (size_t count = 1 + below(seed, 1 + below(seed, 8)); count && end < text->len; count--)
        end = lines ? end + strcspn(text->str + end, "\n") + 1 : MAX(word_end(text, end), end + 1);
    return (words){start, MIN(end, text->len) - start};
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    if (!size || below(&seed, 2)) return LLVMFuzzerMutate(data, size, most);
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    words from = pick(text, &seed), to = pick(text, &seed);
    size_t way = below(&seed, 32), copies = way < 8 ? 0 : 1;
    if (way < 20) g_string_erase(text, (gssize)to.start, (gssize)to.length);
    if (way == 31) to = from, copies = (size_t)1 << below(&seed, 12);
    while (copies-- && text->len < most)
        g_string_insert_len(text, (gssize)to.start, (const char *)data + from.start,
                            (gssize)from.length);
    size = MIN(text->len, most);
    memcpy(data, text->str, size);
    return size;
}
