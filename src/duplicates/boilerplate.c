/* The quiet rules that need no second copy to decide: imports, tables, accessors, declarations. */
#include "duplicates/marking.h"

enum {
    TABLE_ITEMS = 8,
    TABLE_LITERALS = 4,
    LIST_ITEMS = 16,
    TABLE_ROWS = 6,
    LONGEST_HEADING = 400
};

enum {
    HAS_NAME = 1 << 0,
    HAS_LITERAL = 1 << 1,
    STEERS = 1 << 2,     /* `if`, `for` and the like. */
    COMPUTES = 1 << 3,   /* An operator that no declaration has. */
    LEAVES = 1 << 4,     /* It returns or throws. */
    IS_HEADING = 1 << 5, /* It declares a function. */
    ASSIGNS = 1 << 6,    /* It stores a value that holds a name. */
    HAS_STRING = 1 << 7,
};

/* What one statement holds. */
typedef struct {
    uint32_t first, end;
    unsigned traits;
    uint32_t calls; /* Not counted if it steers or computes. */
} statement;

/* Whether the name at `i`, before a round bracket, is being declared rather than called. */
static bool is_declared(const source *s, const statement *so_far, uint32_t i) {
    if (i == so_far->first || so_far->traits & LEAVES) return false;
    uint8_t before = s->shapes[i - 1];
    if (so_far->traits & IS_HEADING) return before != SHAPE_COLON;
    if (before == SHAPE_GREATER) return !(s->marks[i] & MARK_MEMBER);
    if (before == SHAPE_CLOSE_ROUND)
        return s->shapes[so_far->first] == SHAPE_DEFINING_WORD ||
               s->shapes[so_far->first] == SHAPE_AT;
    return shape_is_name(before) || before >= SHAPE_KEYWORD || before == SHAPE_DEFINING_WORD ||
           before == SHAPE_DEFAULT || before == SHAPE_CLOSE_SQUARE || before == SHAPE_STAR ||
           before == SHAPE_AMPERSAND;
}

/* As in `new String[] {`, `[]int{` and `vec![`. */
static bool names_list_type(const source *s, uint32_t i) {
    uint8_t next = s->shapes[i + 1], second = s->shapes[i + 2];
    return next == SHAPE_OPEN_CURLY ||
           (next == SHAPE_OPEN_SQUARE && second == SHAPE_CLOSE_SQUARE) ||
           (next == SHAPE_BANG && second == SHAPE_OPEN_SQUARE);
}

/* Whether the value after the `=` at `i` holds a name. That of `this.size = size` does not count.
 */
static bool stores_name(const source *s, uint32_t i, uint32_t end) {
    if (s->labels[i - 1] == s->labels[i + 1]) i += 2;
    while (i < end && (!shape_is_name(s->shapes[i]) || names_list_type(s, i))) i++;
    return i < end;
}

static unsigned traits_among(bytes shapes, uint32_t wanted) {
#define TRAIT(trait, first, last)                                                                  \
    (bits_where(shapes - (first) <= (last) - (first)) & wanted ? (trait) : 0)
    return TRAIT(HAS_NAME, 0, SHAPE_TYPE) | TRAIT(HAS_LITERAL, SHAPE_NUMBER, SHAPE_STRING) |
           TRAIT(HAS_STRING, SHAPE_STRING, SHAPE_STRING) |
           TRAIT(COMPUTES, SHAPE_INCREMENT, SHAPE_END - 1) |
           TRAIT(IS_HEADING, SHAPE_DEFINING_WORD, SHAPE_DEFINING_WORD) |
           TRAIT(LEAVES, SHAPE_RETURN, SHAPE_THROW) | TRAIT(STEERS, SHAPE_BREAK, SHAPE_KEYWORD - 1);
#undef TRAIT
}

static statement read_statement(const source *s, uint32_t first) {
    statement st = {.first = first, .end = statement_end(s, first)};
    for (uint32_t i = first; i < st.end; i += BYTES_WIDTH)
        st.traits |=
            traits_among(bytes_at(s->shapes + i), (1U << MIN(st.end - i, BYTES_WIDTH)) - 1);
    if (st.traits & (STEERS | COMPUTES)) return st;
    bool has_value = false;
    int depth = 0;
    for (uint32_t i = first + 1; i < st.end; i++) {
        uint8_t shape = s->shapes[i], before = s->shapes[i - 1];
        depth += shape_opens(before) - shape_closes(before);
        if (shape == SHAPE_OPEN_ROUND && (shape_is_name(before) || before == SHAPE_SELF)) {
            if (i > 1 && s->shapes[i - 2] == SHAPE_AT) continue;
            bool declared = !has_value && is_declared(s, &st, i - 1);
            st.traits |= declared * IS_HEADING;
            st.calls += !declared;
        } else if ((shape == SHAPE_EQUALS || shape == SHAPE_DEFINES) && !depth && !has_value) {
            has_value = true;
            st.traits |= stores_name(s, i, st.end) * ASSIGNS;
        }
    }
    return st;
}

static bool acts(const statement *st) {
    return st->calls || st->traits & (STEERS | COMPUTES | LEAVES | ASSIGNS);
}

/* Makes one statement of a heading whose parameters go on over several lines. */
static statement join_heading(source *s, statement heading) {
    uint32_t end = heading.first;
    for (int depth = 0; end < heading.end || depth > 0 || !(s->marks[end] & MARK_STATEMENT);
         end++) {
        uint8_t shape = s->shapes[end];
        bool is_block = shape == SHAPE_OPEN_CURLY && depth;
        if (is_block || shape == SHAPE_END || end - heading.first > LONGEST_HEADING) return heading;
        depth += (shape == SHAPE_OPEN_ROUND) - (shape == SHAPE_CLOSE_ROUND);
    }
    if (end == heading.end) return heading;
    for (uint32_t i = heading.end; i < end; i++) s->marks[i] &= ~MARK_STATEMENT;
    return read_statement(s, heading.first);
}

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
        if (s->shapes[i - 1] == SHAPE_OPEN_ROUND && i > 1) i--;
        return (s->lengths[i - 1] == 7 && source_reads(s, i - 1, "require")) ||
               (s->lengths[i - 1] == 4 && source_reads(s, i - 1, "from"));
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

/* Where the function with this heading ends if it only returns, stores or passes on; else 0. */
static uint32_t accessor_end(const source *s, const statement *heading) {
    uint8_t last = s->shapes[heading->end - 1];
    bool braced = s->lang->statements != STATEMENTS_INDENTED;
    if (braced ? last != SHAPE_OPEN_CURLY : s->shapes[heading->first] != SHAPE_DEFINING_WORD)
        return 0;
    uint32_t indent = braced ? 0 : source_indent(s, heading->first), calls = 0, i = heading->end;
    while (i < s->count) {
        if (braced && s->shapes[i] == SHAPE_CLOSE_CURLY) return statement_end(s, i);
        if (!braced && s->marks[i] & MARK_LINE && source_indent(s, i) <= indent) break;
        statement st = read_statement(s, i);
        calls += st.calls;
        if (st.traits & (STEERS | COMPUTES | IS_HEADING) || calls > 1) return 0;
        for (; i < st.end; i++) {
            uint8_t shape = s->shapes[i];
            bool arrow = shape == SHAPE_MINUS && s->shapes[i + 1] == SHAPE_GREATER;
            bool arithmetic =
                shape == SHAPE_STAR || (shape >= SHAPE_MINUS && shape <= SHAPE_QUESTION);
            if ((arithmetic && !arrow) || shape == SHAPE_OPEN_CURLY || shape == SHAPE_OPEN_SQUARE)
                return 0;
        }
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
        if (st.traits & IS_HEADING && !acts(&st))
            mark_rule(s, st.first, accessor_end(s, &st), AKIN_QUIET_ACCESSORS);
        if (!s->lang->brackets_calls) continue;
        /* A bare bracket goes with the statement before it. */
        bool is_bare = !(st.traits & (HAS_NAME | HAS_LITERAL));
        if (!acts(&st) && (!is_bare || (st.first && source_rule(s, st.first - 1))))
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
    static const char *const names[] = {"none",        "marked",       "imports",  "table",
                                        "accessors",   "declarations", "comments", "repetition",
                                        "coincidence", "short",        "ragged",   "overlap"};
    return names[rule];
}
