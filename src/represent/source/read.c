/* Lexes a file, and keeps of its tokens what the search needs. */
#include "represent/source/marking.h"
#include "shards/paging.h"

enum { RECENT_BITS = 8 };

/* What one thread reuses from file to file. */
typedef struct {
    token_list tokens;
    LIST(uint32_t) line_starts;
} reader;

/* A string that opens a file or an indented block, and does nothing, documents it. */
static void mark_docstrings(token_list *tokens) {
    const token *before = NULL;
    for (size_t i = 0; i < tokens->count; i++) {
        token *t = &tokens->at[i];
        if (t->kind == TOKEN_STRING && t->starts_line && (!before || before->label == ':') &&
            (i + 1 == tokens->count || t[1].starts_line) && t->length >= 6 &&
            t->text[t->length - 1] == t->text[t->length - 2] &&
            t->text[t->length - 1] == t->text[t->length - 3])
            t->kind = TOKEN_COMMENT;
        if (t->kind != TOKEN_COMMENT) before = t;
    }
}

/* Formatters add a comma to a list whose closing bracket has a line to itself. That is layout. */
static void mark_trailing_commas(token_list *tokens) {
    for (size_t i = 1; i < tokens->count; i++) {
        const token *t = &tokens->at[i];
        if (!t->starts_line || (t->label != ')' && t->label != ']' && t->label != '}')) continue;
        token *before = &tokens->at[i - 1];
        while (before > tokens->at && before->kind == TOKEN_COMMENT) before--;
        if (before->kind == TOKEN_SYMBOL && before->label == ',') before->kind = TOKEN_COMMENT;
    }
}

static void find_lines(reader *r, const akin_file *file) {
    enum { STRIDE = 4 * BYTES_WIDTH };
    r->line_starts.count = 0;
    if (file->length) *list_push(&r->line_starts) = 0;
    size_t at = 0;
    for (; at + STRIDE < file->length; at += STRIDE) {
        uint64_t ends = 0;
        for (int k = 0; k < STRIDE; k += BYTES_WIDTH)
            ends |= (uint64_t)bits_where(bytes_at(file->text + at + k) == '\n') << k;
        for (; ends; ends &= ends - 1) *list_push(&r->line_starts) = at + __builtin_ctzll(ends) + 1;
    }
    for (; at + 1 < file->length; at++)
        if (file->text[at] == '\n') *list_push(&r->line_starts) = at + 1;
}

static bool has_long_line(const reader *r, const akin_file *file) {
    const uint32_t *starts = r->line_starts.at;
    bool found = file->length && file->length - starts[r->line_starts.count - 1] >= SOURCE_PAGE;
    for (size_t i = 1; i < r->line_starts.count; i++)
        found |= starts[i] - starts[i - 1] >= SOURCE_PAGE;
    return found;
}

static void count_continuations(source *s) {
    for (size_t page = 0, count = 0; page < s->page_count; page++) {
        s->continuations[page] = count;
        for (size_t i = 0; page + 1 < s->page_count && i < SOURCE_PAGE; i++)
            count += (s->file->text[page * SOURCE_PAGE + i] & 0xc0) == 0x80;
    }
}

static void allocate(source *s, const reader *r) {
    for (size_t i = 0; i < r->tokens.count; i++) {
        bool kept = r->tokens.at[i].kind != TOKEN_COMMENT;
        s->count += kept;
        s->long_token_count += kept && r->tokens.at[i].length >= LONG_TOKEN;
    }
    s->line_count = r->line_starts.count;
    s->page_count = has_long_line(r, s->file) ? s->file->length / SOURCE_PAGE + 1 : 0;
    source_lay_out(s, g_malloc(source_size(s)));
    count_continuations(s);
    memset(s->labels + s->count, 0, SOURCE_PADDING * sizeof *s->labels);
    memset(s->shapes + s->count, SHAPE_END, SOURCE_PADDING);
    memset(s->marks + s->count, MARK_STATEMENT | MARK_LINE, SOURCE_PADDING);
    if (s->line_count) memcpy(s->line_starts, r->line_starts.at, s->line_count * sizeof(uint32_t));
}

/* Chains of the latest names, by a hash of their labels. Places count from 1. */
typedef struct {
    uint32_t latest[1 << RECENT_BITS];
    uint32_t before[SHAPE_NUMBER];
} recent_names;

/* A member is not the variable of the same name, since a copy may rename one alone. */
static uint8_t distance_to_last_use(recent_names *recent, const source *s, uint32_t index) {
    uint32_t label = s->labels[index];
    uint32_t *latest = &recent->latest[label * 0x9e3779b1U >> (32 - RECENT_BITS)];
    uint32_t place = recent->before[index % SHAPE_NUMBER] = *latest;
    *latest = index + 1;
    for (; place && index - place < SHAPE_FARTHEST; place = recent->before[place % SHAPE_NUMBER]) {
        place--;
        bool same_use = !((s->marks[place] ^ s->marks[index]) & MARK_MEMBER);
        if (s->labels[place] == label && same_use) return index - place;
    }
    return 0;
}

static bool follows_object(const source *s, uint32_t index) {
    if (index < 2) return false;
    uint8_t before = s->shapes[index - 1], earlier = s->shapes[index - 2];
    if (before != SHAPE_GREATER) return (before == SHAPE_DOT) & (earlier != SHAPE_DOT);
    return earlier == SHAPE_MINUS && s->lengths[index - 2] == 1 &&
           s->starts[index] == s->starts[index - 1] + 1;
}

/* Whether a keyword is a name here, as in `cache.delete(key)` and `{import: path}`. */
static bool is_property(const source *s, uint32_t index) {
    if (index < 2 || !s->lang->brackets_calls) return false;
    uint8_t before = s->shapes[index - 1];
    if (before == SHAPE_DOT) return follows_object(s, index) && !(s->marks[index] & MARK_LINE);
    return s->labels[index + 1] == ':' && s->shapes[index] >= SHAPE_KEYWORD &&
           (before == SHAPE_COMMA || before == SHAPE_OPEN_CURLY);
}

/* Copies the tokens of code. Each shape is that of its kind, until shape_tokens has run. */
static void keep_tokens(source *s, const token_list *tokens) {
    static const uint8_t shapes[] = {[TOKEN_KEYWORD] = SHAPE_KEYWORD,
                                     [TOKEN_SYMBOL] = SHAPE_END - 1,
                                     [TOKEN_NUMBER] = SHAPE_NUMBER,
                                     [TOKEN_STRING] = SHAPE_STRING,
                                     [TOKEN_IMPORT] = SHAPE_STRING};
    source to = *s; /* A copy, which the bytes written cannot alias. */
    const char *text = s->file->text;
    const token *t = tokens->at;
    for (uint32_t i = 0; i < to.count; i++, t++) {
        while (t->kind == TOKEN_COMMENT) t++;
        to.labels[i] = t->label;
        to.starts[i] = t->start;
        to.lengths[i] = MIN(t->length, LONG_TOKEN);
        if (t->length >= LONG_TOKEN) *to.long_token_ends++ = t->end;
        to.shapes[i] = shapes[t->kind];
        to.marks[i] = t->starts_line * MARK_LINE |
                      ((uint8_t)(text[t->start] - 'A') < 26) * MARK_CAPITAL |
                      (t->kind == TOKEN_IMPORT) * (AKIN_QUIET_IMPORTS << MARK_RULE_SHIFT);
    }
}

/* Takes one kind of token at a time, as the order of kinds is hard to predict. */
static void shape_tokens(source *s) {
    const shape_table *known = shapes_known();
    recent_names recent = {0};
    for (uint32_t from = 0; from < s->count; from += BYTES_WIDTH) {
        bytes kinds = bytes_at(s->shapes + from);
        uint32_t names = bits_where(kinds == 0);
        for (uint32_t bits = bits_where((kinds == SHAPE_KEYWORD) | (kinds == SHAPE_END - 1)); bits;
             bits &= bits - 1) {
            uint32_t i = from + bits_before(bits);
            bool is_keyword = s->shapes[i] == SHAPE_KEYWORD;
            s->shapes[i] = shape_of(known, s->labels[i], is_keyword);
            if (is_keyword && is_property(s, i)) names |= bits & -bits;
        }
        for (uint32_t bits = names; bits; bits &= bits - 1) {
            uint32_t i = from + bits_before(bits);
            s->marks[i] |= follows_object(s, i) * MARK_MEMBER;
            s->shapes[i] = distance_to_last_use(&recent, s, i);
        }
    }
}

static void read_with(reader *r, source *s, const char *path_in_tree) {
    s->lang = language_load(s->file->language);
    r->tokens.count = 0;
    lex(&r->tokens, s->lang, s->file->text);
    if (s->lang->statements == STATEMENTS_INDENTED) mark_docstrings(&r->tokens);
    mark_imports(&r->tokens, s->lang);
    mark_trailing_commas(&r->tokens);
    find_lines(r, s->file);
    allocate(s, r);
    keep_tokens(s, &r->tokens);
    shape_tokens(s);
    mark_statements(s);
    mark_tests(s, path_in_tree);
    mark_suppressed(s, &r->tokens);
    mark_boilerplate(s);
}

void *source_reader_new(G_GNUC_UNUSED void *unused) { return g_new0(reader, 1); }

void source_reader_free(void *scratch) {
    reader *r = scratch;
    g_free(r->tokens.at);
    g_free(r->line_starts.at);
    g_free(r);
}

source source_read_with(void *scratch, const akin_file *file, const char *path_in_tree) {
    source s = {.file = file};
    paging_touch(file->text, file->length);
    read_with(scratch, &s, path_in_tree);
    return s;
}

source source_read(const akin_file *file, const char *path_in_tree) {
    reader *r = source_reader_new(NULL);
    source s = source_read_with(r, file, path_in_tree);
    source_reader_free(r);
    return s;
}

void source_clear(source *s) { g_free(s->labels); }
