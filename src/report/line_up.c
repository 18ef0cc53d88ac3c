/* Lines are aligned as in a diff, but by how alike they look, since in a disguised copy no two need
 * be equal. Only a window of lines is aligned at a time, which keeps the cost linear; an insertion
 * longer than half the window leaves the lines after it askew. */
#include "report/line_up.h"

enum { WINDOW = 256 };

/* Two small sets of hashes: of the line's symbols in pairs, all words alike, and of its words. */
typedef struct {
    uint64_t shape, words;
} sketch;

static uint64_t bit_for(uint64_t hash) {
    return UINT64_C(1) << (hash * UINT64_C(0x9E3779B97F4A7C15) >> 58);
}

static bool is_word_byte(char c) { return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80; }

static sketch sketch_of(const excerpt_line *line) {
    sketch s = {0, 0};
    uint64_t previous = 0;
    for (const char *at = line->match_start; at < line->match_end;) {
        uint64_t symbol = 'w', word = 0;
        if (is_word_byte(*at)) {
            while (at < line->match_end && is_word_byte(*at)) word = word * 31 + (guchar)*at++;
            s.words |= bit_for(word);
        } else if (g_ascii_isspace(symbol = (guchar)*at++)) {
            continue;
        }
        s.shape |= bit_for(previous << 8 | symbol);
        previous = symbol;
    }
    return s;
}

/* From 0 to 64. Squaring makes one good match outweigh two poor ones. */
static unsigned likeness(uint64_t a, uint64_t b) {
    if (!(a | b)) return 0;
    unsigned shared = __builtin_popcountll(a & b), all = __builtin_popcountll(a | b);
    return 64 * shared * shared / (all * all);
}

/* Never 0, so lines that are unlike still share a row rather than take one each. */
static unsigned gain(sketch a, sketch b) {
    if (!a.shape && !b.shape) return 8;
    return 1 + likeness(a.shape, b.shape) + likeness(a.words, b.words);
}

typedef struct {
    const excerpt_line *lines;
    size_t remaining; /* Lines not yet placed. */
    size_t shown;     /* Lines in the window. */
    sketch sketches[WINDOW];
} side;

static void fill_window(side *s) {
    s->shown = MIN(s->remaining, WINDOW);
    for (size_t i = 0; i < s->shown; i++) s->sketches[i] = sketch_of(&s->lines[i]);
}

static const excerpt_line *take_line(side *s) {
    s->remaining--;
    return s->lines++;
}

/* Places lines until either side is done or halfway through the window. */
static void align_window(GArray *pairs, side *a, side *b) {
    fill_window(a);
    fill_window(b);
    /* best[i * stride + j] is the most that lines from i and from j onwards can gain. */
    size_t stride = b->shown + 1;
    g_autofree unsigned *best = g_new0(unsigned, (a->shown + 1) * stride);
    for (size_t i = a->shown; i--;) {
        for (size_t j = b->shown; j--;) {
            unsigned *here = &best[i * stride + j];
            unsigned paired = here[stride + 1] + gain(a->sketches[i], b->sketches[j]);
            *here = MAX(paired, MAX(here[1], here[stride]));
        }
    }
    for (size_t i = 0, j = 0; i < MIN(a->shown, WINDOW / 2) && j < MIN(b->shown, WINDOW / 2);) {
        const unsigned *here = &best[i * stride + j];
        bool both = *here == here[stride + 1] + gain(a->sketches[i], b->sketches[j]);
        bool from_a = both || *here == here[stride], from_b = both || !from_a;
        line_pair pair = {from_a ? take_line(a) : NULL, from_b ? take_line(b) : NULL};
        g_array_append_val(pairs, pair);
        i += from_a;
        j += from_b;
    }
}

GArray *line_up(const GArray *left, const GArray *right) {
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(line_pair));
    side a = {.lines = (const excerpt_line *)left->data, .remaining = left->len};
    side b = {.lines = (const excerpt_line *)right->data, .remaining = right->len};
    while (a.remaining && b.remaining) align_window(pairs, &a, &b);
    while (a.remaining || b.remaining) {
        line_pair pair = {a.remaining ? take_line(&a) : NULL, b.remaining ? take_line(&b) : NULL};
        g_array_append_val(pairs, pair);
    }
    return pairs;
}
