/* The quiet rules that need no second copy to decide: imports, tables, accessors, declarations. */
#include "duplicates/marking.h"

enum { TABLE_ITEMS = 8, TABLE_LITERALS = 4, LIST_ITEMS = 16, TABLE_ROWS = 6 };

/* What one statement holds. */
typedef struct {
    uint32_t first, end;
    uint32_t calls, literals, names;
    bool steers;   /* It has `if`, `for` or the like. */
    bool computes; /* It has an operator that no declaration has. */
    bool leaves;   /* It returns or throws. */
    bool assigns;  /* It stores a value that holds a name. */
    bool has_parameters;
} statement;

/* Whether the name at `i`, before a round bracket, is being declared rather than called. */
static bool is_declared(const source *s, const statement *so_far, uint32_t i) {
    if (so_far->has_parameters && !so_far->assigns) return s->shapes[i - 1] != SHAPE_COLON;
    if (i == so_far->first || so_far->leaves || so_far->steers) return false;
    uint8_t before = s->shapes[i - 1];
    if (before == SHAPE_GREATER) return !(s->marks[i] & MARK_MEMBER);
    if (before == SHAPE_CLOSE_ROUND)
        return s->shapes[so_far->first] == SHAPE_DEFINING_WORD ||
               s->shapes[so_far->first] == SHAPE_AT;
    return shape_is_name(before) || before >= SHAPE_KEYWORD || before == SHAPE_DEFINING_WORD ||
           before == SHAPE_CLOSE_SQUARE || before == SHAPE_STAR || before == SHAPE_AMPERSAND;
}

static statement read_statement(const source *s, uint32_t first) {
    statement st = {.first = first, .end = statement_end(s, first)};
    bool has_value = false;
    int depth = 0;
    for (uint32_t i = first; i < st.end; i++) {
        uint8_t shape = s->shapes[i];
        if (shape_is_name(shape)) {
            st.names++;
            st.assigns |= has_value;
            if (s->shapes[i + 1] != SHAPE_OPEN_ROUND || (i && s->shapes[i - 1] == SHAPE_AT))
                continue;
            bool declared = !has_value && is_declared(s, &st, i);
            st.has_parameters |= declared;
            st.calls += !declared;
        } else if (shape == SHAPE_EQUALS || shape == SHAPE_DEFINES) {
            has_value |= depth == 0;
        } else {
            depth += shape_opens(shape) - shape_closes(shape);
            st.literals += shape_is_literal(shape);
            st.computes |= shape_is_operator(shape);
            st.leaves |= shape == SHAPE_RETURN || shape == SHAPE_THROW;
            st.steers |= shape >= SHAPE_CONTROL && shape < SHAPE_KEYWORD;
            st.has_parameters |= shape == SHAPE_DEFINING_WORD;
            st.calls += shape == SHAPE_SELF && s->shapes[i + 1] == SHAPE_OPEN_ROUND;
        }
    }
    return st;
}

static bool acts(const statement *st) {
    return st->calls || st->steers || st->computes || st->leaves || st->assigns;
}

/* Imports that do not start with a word of their own. */
static bool is_import(const source *s, const statement *st) {
    uint32_t i = st->first;
    if (s->shapes[i] == SHAPE_HASH)
        return source_reads(s, i + 1, "include") || source_reads(s, i + 1, "import");
    if (s->shapes[i] == SHAPE_AT)
        return source_reads(s, i + 1, "import ") || source_reads(s, i + 1, "use ");
    if (!st->literals || st->steers || st->calls > 2) return false;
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

/* A list of many items, none of which computes anything. */
static void mark_lists(source *s) {
    for (uint32_t first = 0, i; first < s->count; first = MAX(i, first + 1)) {
        uint32_t items = 0, literals = 0;
        for (i = first; is_data(s, i) && (i == first || continues_list(s, i)); i++) {
            bool literal = shape_is_literal(s->shapes[i]);
            items +=
                s->shapes[i] == SHAPE_COMMA ||
                (literal && (s->shapes[i + 1] == s->shapes[i] || s->shapes[i + 1] == SHAPE_PLUS));
            literals += literal;
        }
        if (items >= LIST_ITEMS || (items >= TABLE_ITEMS && literals >= TABLE_LITERALS))
            mark_rule(s, first, i + (s->shapes[i] == SHAPE_SEMICOLON), AKIN_QUIET_TABLE);
    }
}

static bool is_row(const statement *st) { return st->literals && !st->steers && !st->computes; }

static bool same_shape(const source *s, const statement *a, const statement *b) {
    if (a->end - a->first != b->end - b->first) return false;
    for (uint32_t i = 0; i < a->end - a->first; i++)
        if (shape_loosely(s->shapes[a->first + i]) != shape_loosely(s->shapes[b->first + i]))
            return false;
    return true;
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
        if (st.steers || st.computes || st.has_parameters || calls > 1) return 0;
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

static void mark_statement(source *s, const statement *st) {
    if (is_import(s, st)) mark_rule(s, st->first, st->end, AKIN_QUIET_IMPORTS);
    if (acts(st)) return;
    if (st->has_parameters) mark_rule(s, st->first, accessor_end(s, st), AKIN_QUIET_ACCESSORS);
}

void mark_boilerplate(source *s) {
    mark_lists(s);
    statement row = {0};
    uint32_t rows = 0, table_end = 0;
    for (uint32_t i = 0; i < s->count;) {
        statement st = read_statement(s, i);
        mark_statement(s, &st);
        if (is_import(s, &st)) rows = 0;
        if (!rows || !is_row(&st) || !same_shape(s, &row, &st)) row = st, rows = 0, table_end = i;
        rows += is_row(&st);
        if (rows >= TABLE_ROWS && s->lang->brackets_calls) {
            mark_rule(s, table_end, st.end, AKIN_QUIET_TABLE);
            table_end = st.end;
        }
        bool is_item =
            i && (s->shapes[i - 1] == SHAPE_COMMA || s->shapes[i - 1] == SHAPE_OPEN_ROUND);
        if (s->lang->brackets_calls && !acts(&st) && (st.names || st.literals) &&
            !(is_item && !st.names))
            mark_rule(s, st.first, st.end, AKIN_QUIET_DECLARATIONS);
        i = st.end;
    }
}

akin_quiet_rule stretch_quiet_rule(const source_set *sources, stretch s) {
    uint32_t under[1 << MARK_RULE_SHIFT] = {0};
    for (uint32_t i = s.first; i < s.end; i++) under[source_rule(&sources->at[s.source], i)]++;
    if (under[AKIN_QUIET_MARKED]) return AKIN_QUIET_MARKED;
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
