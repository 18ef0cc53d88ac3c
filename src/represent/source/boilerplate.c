/* The quiet rules that need no second copy to decide: imports, tables, accessors, declarations. */
#include "represent/source/marking.h"
#include "represent/source/tables.h"

enum { TINY_STATEMENTS = 2, TINY_TOKENS = 30, LONGEST_FLAG_TEST = 11 };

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

static bool starts_with_word(const source *s, uint32_t i, const char *word) {
    return source_reads(s, i, word) && g_ascii_isspace(s->file->text[s->starts[i] + strlen(word)]);
}

/* Assembly has its tables a line at a time, and a function that only jumps is an accessor. */
static void mark_assembly(source *s, const statement *st) {
    static const char *const data[] = {"DATA",  "GLOBL", "#define", "#undef",
                                       ".byte", ".word", ".long",   ".quad"};
    for (size_t i = 0; i < G_N_ELEMENTS(data); i++)
        if (starts_with_word(s, st->first, data[i]))
            mark_rule(s, st->first, st->end, AKIN_QUIET_TABLE);
    if (starts_with_word(s, st->first, "TEXT") && starts_with_word(s, st->end, "JMP"))
        mark_rule(s, st->first, statement_end(s, st->end), AKIN_QUIET_ACCESSORS);
}

/* What the statements of a function's body add up to. */
typedef struct {
    uint32_t statements, tokens, calls;
    bool reckons; /* It has arithmetic or an index. */
} body;

/* Adds a statement, and returns whether the body still only returns, stores or passes on. */
static bool stays_plain(body *b, const source *s, const statement *st) {
    bool tests_flag = !b->tokens && s->shapes[st->first] == SHAPE_RETURN &&
                      st->end - st->first <= LONGEST_FLAG_TEST;
    if (st->traits & (STEERS | IS_HEADING | (tests_flag ? 0 : COMPUTES))) return false;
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

void mark_boilerplate(source *s) {
    mark_lists(s);
    rows table = {0};
    bool is_assembly = strcmp(s->lang->about.name, "assembly") == 0;
    for (statement st = {0}; st.end < s->count;) {
        st = read_statement(s, st.end);
        if (st.traits & IS_HEADING) st = join_heading(s, st);
        if (is_import(s, &st)) mark_rule(s, st.first, st.end, AKIN_QUIET_IMPORTS);
        if (st.traits & IS_HEADING && !statement_acts(&st))
            mark_rule(s, st.first, accessor_end(s, &st), AKIN_QUIET_ACCESSORS);
        mark_rows(s, &table, &st);
        if (is_assembly) mark_assembly(s, &st);
        if (!s->lang->brackets_calls) continue;
        /* A bare bracket goes with the statement before it. */
        bool is_bare = !(st.traits & (HAS_NAME | HAS_LITERAL));
        if (!statement_acts(&st) && (!is_bare || (st.first && source_rule(s, st.first - 1))))
            mark_rule(s, st.first, st.end, AKIN_QUIET_DECLARATIONS);
    }
}

akin_quiet_rule stretch_quiet_rule(const source_set *sources, stretch s) {
    uint32_t under[AKIN_QUIET_DECLARATIONS + 1] = {0};
    const source *in = source_at(sources, s.source);
    for (uint32_t i = s.first; i < s.end; i++) under[source_rule(in, i)]++;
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
