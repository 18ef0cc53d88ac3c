/* A file as the search for duplicates sees it: lexed once, without comments, in parallel arrays. */
#pragma once
#include "base/bytes.h"
#include "base/list.h"
#include "base/order.h"
#include "represent/source/shapes.h"

#include <akin/duplicates.h>

/* What `marks` says of a token. */
enum {
    MARK_STATEMENT = 1 << 0, /* It starts a statement, an item of a block, or a block's end. */
    MARK_LINE = 1 << 1,      /* It is the first code on its line. */
    MARK_MEMBER = 1 << 2,    /* A name after `.` or `->`. */
    MARK_TEST = 1 << 3,      /* It is part of a test. */
    MARK_CAPITAL = 1 << 4,   /* It starts with a capital letter. */
    MARK_RULE_SHIFT = 5,     /* The bits from here hold the akin_quiet_rule that hides it, or 0. */
};

typedef struct {
    const akin_file *file;
    const language *lang;
    uint32_t count;            /* Of tokens. */
    uint32_t *labels;          /* Equal for equal text. */
    uint32_t *starts;          /* Bytes of the file. */
    uint8_t *lengths;          /* See source_end. */
    uint8_t *shapes, *marks;   /* Each goes on past `count`, with an end that starts a statement. */
    uint32_t *line_starts;     /* Bytes of the file. */
    uint32_t *long_token_ends; /* Of those whose length does not fit, in order. */
    /* If a line is longer than a SOURCE_PAGE: how many bytes before each page start no character.
     */
    uint32_t *continuations;
    uint32_t line_count, long_token_count, page_count;
    bool is_test;
    bool has_open_mark; /* A mark that hides code has no end. */
} source;

/* Tokens of one source. */
typedef struct {
    uint32_t source;     /* Its place among the sources. */
    uint32_t first, end; /* `end` is one past the last. */
} stretch;

enum { SOURCE_PADDING = 64, SOURCE_PAGE = 1024, LONG_TOKEN = UINT8_MAX };

/* The path below the tree's root says whether the file is a test. */
source source_read(const akin_file *file, const char *path_in_tree);
void source_clear(source *s);

/* The same for many files. `scratch` holds what one thread reuses. */
void *source_reader_new(void *unused);
void source_reader_free(void *scratch);
source source_read_with(void *scratch, const akin_file *file, const char *path_in_tree);

/* All of a source's arrays lie in one block, which starts with `labels`. The counts tell how. */
size_t source_size(const source *s);
void source_lay_out(source *s, void *block);

/* Sources by number: an array, or one thread's loans from a shelf. */
typedef struct {
    source *at;
    size_t count;
    uint32_t least_tokens, least_lines; /* Of a fragment; never 0. */
    struct loans *loans;                /* If there is no array. */
} source_set;

enum { MOST_LOANS = 8 };

const source *source_borrow(struct loans *l, uint32_t index);

/* A loan lasts while it is among the last MOST_LOANS that were asked for. */
static inline const source *source_at(const source_set *sources, uint32_t index) {
    return sources->loans ? source_borrow(sources->loans, index) : &sources->at[index];
}

static inline uint32_t stretch_length(stretch s) { return s.end - s.first; }
/* By source and place, and the longer first; for qsort. */
static inline int stretch_order(stretch a, stretch b) {
    return ORDER(a.source, b.source) ?: ORDER(a.first, b.first) ?: ORDER(b.end, a.end);
}
static inline bool stretches_overlap(stretch a, stretch b) {
    return a.source == b.source && a.first < b.end && b.first < a.end;
}

static inline akin_quiet_rule source_rule(const source *s, uint32_t index) {
    return s->marks[index] >> MARK_RULE_SHIFT;
}

/* Whether the text from a token on starts with these words. */
static inline bool source_reads(const source *s, uint32_t index, const char *words) {
    return index < s->count && strncmp(s->file->text + s->starts[index], words, strlen(words)) == 0;
}

/* As the names of types and constants are, but not `I` or `N1`. */
static inline bool source_is_capitalised(const source *s, uint32_t index) {
    return s->lengths[index] > 2 && s->marks[index] & MARK_CAPITAL;
}

/* A bit for each of the sixteen tokens from `first` that starts a statement. `first` may be -16. */
static inline uint32_t statement_bits(const source *s, ptrdiff_t first) {
    return bits_where((bytes_at(s->marks + first) & MARK_STATEMENT) != 0);
}

/* Where the statement after the one that holds a token starts. */
static inline uint32_t statement_end(const source *s, uint32_t index) {
    uint32_t bits;
    for (index++; !(bits = statement_bits(s, index));) index += BYTES_WIDTH;
    return index + bits_before(bits);
}

/* Where the statement that holds a token starts. */
static inline uint32_t statement_start(const source *s, uint32_t index) {
    uint32_t bits;
    while (!(bits = statement_bits(s, (ptrdiff_t)index + 1 - BYTES_WIDTH))) index -= BYTES_WIDTH;
    return index - bits_after(bits);
}

/* The byte after a token. */
uint32_t source_end(const source *s, uint32_t index);
/* The line of a byte, from 1. */
uint32_t source_line(const source *s, uint32_t byte);
/* How many bytes of its line come before a token. */
uint32_t source_indent(const source *s, uint32_t index);
/* The first token that starts at or after a byte, or `count`. */
uint32_t source_token_at(const source *s, uint32_t byte);
/* The lines from its first token to its last. It may not be empty. */
uint32_t stretch_lines(const source_set *sources, stretch s);
/* Whether it has the least number of lines. */
bool stretch_is_tall(const source_set *sources, stretch s);
akin_region source_region(const source *s, uint32_t start, uint32_t end);
akin_region stretch_region(const source_set *sources, stretch s);
/* A hash of which block each statement is in, where only a colon and indentation tell; else 0. */
uint64_t stretch_nesting(const source_set *sources, stretch s);
/* Equal for exact copies. */
uint64_t stretch_fingerprint(const source_set *sources, stretch s);

/* Why a whole function is no finding, or AKIN_QUIET_NONE: any of it is under a mark, or most of it
 * is under another rule. */
akin_quiet_rule stretch_quiet_rule(const source_set *sources, stretch s);
