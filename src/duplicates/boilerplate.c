/* The quiet rules that need no second copy to decide: imports, tables, accessors, declarations. */
#include "duplicates/marking.h"
#include "duplicates/traits.h"

enum { TABLE_ITEMS = 8, TABLE_LITERALS = 4, LIST_ITEMS = 16, TABLE_ROWS = 6 };
enum { TINY_STATEMENTS = 2, TINY_TOKENS = 30 };

/* Imports that do not start with a word of their own. */
static bool is_import(const source *s, const statement *st) {
    uint32_t i = st->first;
    if (s->shapes[i] == SHAPE_HASH)
        return source_reads(s, i + 1, "include") || source_reads(s, i + 1, "import");
    if (s->shapes[i] == SHAPE_AT)
        return source_reads(s, i + 1, "import ") || source_reads(s, i + 1, "use ");
    if ((st->traits & (HAS_STRING | STEERS | COMPUTES)) != HAS_STRING || st->calls > 2)
        return false;
    for (i++; i < st->end; i++) {
        if (s->shapes[i] != SHAPE_STRING) continue;
        if (source_reads(s, i - 1, "from ")) return true;
        return i > 1 && source_reads(s, i - 2, "require(") && !(s->marks[i - 2] & MARK_MEMBER);
    }
    return false;
}

/* Tables */

static bool is_data(const source *s, uint32_t i) {
    uint8_t shape = s->shapes[i];
    if (shape_is_name(shape))
        return s->shapes[i + 1] != SHAPE_OPEN_ROUND || shape_is_literal(s->shapes[i + 2]);
    if (shape == SHAPE_SEMICOLON || shape == SHAPE_DEFINES) return false;
    return shape <= SHAPE_BAR || shape == SHAPE_SHIFT || shape == SHAPE_NEW ||
           shape == SHAPE_DOLLAR;
}

/* Whether token `i` goes on with the list that the token before it is in. */
static bool continues_list(const source *s, uint32_t i) {
    uint8_t before = s->shapes[i - 1];
    return !(s->marks[i] & MARK_STATEMENT) || before == SHAPE_COMMA || shape_opens(before) ||
           shape_closes(s->shapes[i]) || (before == SHAPE_STRING && s->shapes[i] == SHAPE_STRING);
}

/* A bit for each of sixteen tokens that ends an item: a comma, or a literal that another follows.
 */
static uint32_t item_bits(const source *s, uint32_t i) {
    bytes shape = bytes_at(s->shapes + i), next = bytes_at(s->shapes + i + 1);
    return bits_where((shape == SHAPE_COMMA) |
                      ((shape - SHAPE_NUMBER <= SHAPE_STRING - SHAPE_NUMBER) &
                       ((next == shape) | (next == SHAPE_PLUS))));
}

/* A list of many items, none of which computes anything. */
static void mark_lists(source *s) {
    for (uint32_t i = 0, done = 0; i < s->count; i++) {
        while (i < s->count && !item_bits(s, i)) i += BYTES_WIDTH;
        if (i >= s->count) break;
        i += bits_before(item_bits(s, i));
        uint32_t first = i, items = 0, literals = 0;
        for (; is_data(s, i) && (i == first || continues_list(s, i)); i++) {
            items += item_bits(s, i) & 1;
            literals += shape_is_literal(s->shapes[i]);
        }
        if (items < TABLE_ITEMS || (items < LIST_ITEMS && literals < TABLE_LITERALS)) continue;
        while (first > done && is_data(s, first - 1) && continues_list(s, first)) first--;
        done = i + (s->shapes[i] == SHAPE_SEMICOLON);
        mark_rule(s, first, done, AKIN_QUIET_TABLE);
    }
}

/* Whether two statements have one shape, and differ in a literal or a constant. */
static bool are_rows(const source *s, const statement *a, const statement *b) {
    if (a->end - a->first != b->end - b->first || b->traits & (STEERS | COMPUTES)) return false;
    bool differ = false;
    for (uint32_t i = a->first, j = b->first; j < b->end; i++, j++) {
        if (shape_loosely(s->shapes[i]) != shape_loosely(s->shapes[j])) return false;
        if (differ || s->labels[i] == s->labels[j]) continue;
        differ = shape_is_literal(s->shapes[j]) ||
                 (source_is_capitalised(s, j) && s->shapes[j + 1] != SHAPE_OPEN_ROUND);
    }
    return differ;
}

/* Accessors */

/* What the statements of a function's body add up to. */
typedef struct {
    uint32_t statements, tokens, calls;
    bool reckons; /* It has arithmetic or an index. */
} body;

/* Adds a statement, and returns whether the body still only returns, stores or passes on. */
static bool stays_plain(body *b, const source *s, const statement *st) {
    if (st->traits & (STEERS | COMPUTES | IS_HEADING)) return false;
    for (uint32_t i = st->first; i < st->end; i++) {
        uint8_t shape = s->shapes[i];
        if (shape == SHAPE_OPEN_CURLY || shape == SHAPE_QUESTION) return false;
        bool is_arrow = shape == SHAPE_MINUS && s->shapes[i + 1] == SHAPE_GREATER;
        b->reckons |= shape == SHAPE_OPEN_SQUARE || shape == SHAPE_STAR ||
                      (shape >= SHAPE_MINUS && shape <= SHAPE_BAR && !is_arrow);
    }
    b->statements += s->shapes[st->end - 1] != SHAPE_COMMA;
    b->tokens += st->end - st->first;
    b->calls += st->calls;
    return (b->calls <= 1 && !b->reckons) ||
           (b->statements <= TINY_STATEMENTS && b->tokens <= TINY_TOKENS);
}

/* Where the function with this heading ends if it is an accessor; else 0. */
static uint32_t accessor_end(const source *s, const statement *heading) {
    bool braced = s->lang->statements != STATEMENTS_INDENTED;
    if (braced ? s->shapes[heading->end - 1] != SHAPE_OPEN_CURLY
               : s->shapes[heading->first] != SHAPE_DEFINING_WORD)
        return 0;
    uint32_t indent = braced ? 0 : source_indent(s, heading->first), i = heading->end;
    for (body so_far = {0}; i < s->count;) {
        if (braced && s->shapes[i] == SHAPE_CLOSE_CURLY) return statement_end(s, i);
        if (!braced && s->marks[i] & MARK_LINE && source_indent(s, i) <= indent) break;
        statement st = read_statement(s, i);
        if (!stays_plain(&so_far, s, &st)) return 0;
        i = st.end;
    }
    if (braced || i == heading->end) return 0;
    return s->shapes[i] == SHAPE_CLOSING_WORD ? i + 1 : i;
}

typedef struct {
    statement last;
    uint32_t count, marked_until;
} rows;

static void mark_rows(source *s, rows *r, const statement *st) {
    if (!are_rows(s, &r->last, st)) *r = (rows){.marked_until = st->first};
    r->last = *st;
    if (++r->count < TABLE_ROWS) return;
    mark_rule(s, r->marked_until, st->end, AKIN_QUIET_TABLE);
    r->marked_until = st->end;
}

void mark_boilerplate(source *s) {
    mark_lists(s);
    rows table = {0};
    for (statement st = {0}; st.end < s->count;) {
        st = read_statement(s, st.end);
        if (st.traits & IS_HEADING) st = join_heading(s, st);
        if (is_import(s, &st)) mark_rule(s, st.first, st.end, AKIN_QUIET_IMPORTS);
        if (st.traits & IS_HEADING && !statement_acts(&st))
            mark_rule(s, st.first, accessor_end(s, &st), AKIN_QUIET_ACCESSORS);
        if (!s->lang->brackets_calls) continue;
        /* A bare bracket goes with the statement before it. */
        bool is_bare = !(st.traits & (HAS_NAME | HAS_LITERAL));
        if (!statement_acts(&st) && (!is_bare || (st.first && source_rule(s, st.first - 1))))
            mark_rule(s, st.first, st.end, AKIN_QUIET_DECLARATIONS);
        mark_rows(s, &table, &st);
    }
}

akin_quiet_rule stretch_quiet_rule(const source_set *sources, stretch s) {
    uint32_t under[AKIN_QUIET_DECLARATIONS + 1] = {0};
    for (uint32_t i = s.first; i < s.end; i++) under[source_rule(&sources->at[s.source], i)]++;
    if (under[AKIN_QUIET_MARKED]) return AKIN_QUIET_MARKED;
    if (5 * under[AKIN_QUIET_TABLE] > 3 * stretch_length(s)) return AKIN_QUIET_TABLE;
    akin_quiet_rule most = AKIN_QUIET_IMPORTS;
    for (akin_quiet_rule rule = most; rule <= AKIN_QUIET_DECLARATIONS; rule++)
        if (under[rule] > under[most]) most = rule;
    return 4 * under[AKIN_QUIET_NONE] < stretch_length(s) ? most : AKIN_QUIET_NONE;
}

const char *akin_quiet_rule_name(akin_quiet_rule rule) {
    static const char *const names[] = {
        "none",    "marked",     "imports",     "table", "accessors", "declarations", "comments",
        "strings", "repetition", "coincidence", "short", "ragged",    "overlap"};
    return names[rule];
}
