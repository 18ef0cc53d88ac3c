/* A language as its file in languages/ describes it; docs/formats.md lists the keys. */
#pragma once
#include "syntax/languages.h"

#include <glib.h>
#include <tree_sitter/api.h>

/* The embedded files. The build writes this table. */
typedef struct {
    const char *name;
    const TSLanguage *(*grammar)(void); /* NULL if it has none. */
    const char *text;
} language_source;

extern const language_source language_sources[];
extern const size_t language_source_count;

enum {
    SPAN_COMMENT = 1 << 0,
    SPAN_ESCAPES = 1 << 1,   /* A backslash hides the next character. */
    SPAN_MULTILINE = 1 << 2, /* It may hold line ends. */
    SPAN_NESTS = 1 << 3,
    SPAN_SHORT = 1 << 4,   /* One character or one escape; otherwise the quote is a symbol. */
    SPAN_OPERAND = 1 << 5, /* Only where an operand may start; otherwise the quote is a symbol. */
};

/* A comment or string. With a tag, it reads `open` TAG `open_end` ... `close` TAG `close_end`. */
typedef struct {
    char *open, *open_end;   /* `open_end` is NULL without a tag. */
    char *close, *close_end; /* `close` is NULL if it ends with its line. */
    unsigned flags;
} span_rule;

enum { MOST_SPAN_RULES = 32 };

enum {
    BYTE_SPACE = 1 << 0,
    BYTE_WORD = 1 << 1,
    BYTE_OPENS_SPAN = 1 << 2,
    BYTE_DOUBLES = 1 << 3,      /* Two of it are one symbol. */
    BYTE_TAKES_EQUALS = 1 << 4, /* So are it and `=`. */
};

enum {
    WORD_KEYWORD = 1 << 0,
    WORD_IMPORT = 1 << 1,
    WORD_ENTRY = 1 << 2,
    WORD_IMPLICIT = 1 << 3,
    WORD_LIBRARY = 1 << 4,
    WORD_NEGATES = 1 << 5,
    WORD_RANGE = 1 << 6,
    WORD_CLOSED_RANGE = 1 << 7,
    WORD_FALLING = 1 << 8,
    WORD_ITERATES = 1 << 9,
    WORD_APPLIES = 1 << 10,
    WORD_JUMPS = 1 << 11,
    WORD_PREFIX = 1 << 12,
    WORD_WRAPS = 1 << 13,
    WORD_UNWRAPS = 1 << 14,
    WORD_CONSTRUCTS = 1 << 15,
    WORD_INPUT = 1 << 16,
    WORD_GROUPS_RIGHT = 1 << 17,
};

typedef struct {
    uint32_t label; /* 0 in a free slot. */
    unsigned flags;
    uint32_t same;      /* The label of its one spelling, or 0. */
    uint8_t precedence; /* Of an operator, from 1 for the loosest; or 0. */
} word_rule;

enum { WORD_SLOT_BITS = 11, WORD_SLOTS = 1 << WORD_SLOT_BITS };

/* What one key says of a symbol: its role or, if that is ROLE_NONE, its kind. */
typedef struct {
    uint8_t kind, role;
} rule_change;

/* A change that holds only within one parent, for the child in a field or of a symbol. */
typedef struct child_rule {
    TSFieldId field; /* 0 if it goes by symbol. */
    bool is_token;
    uint32_t label;
    rule_change change;
    struct child_rule *next;
} child_rule;

/* What a symbol of the grammar becomes. */
typedef struct {
    uint8_t kind; /* A node_kind. */
    uint8_t role; /* Its node_role in any field; if it is dropped, that of the siblings after it. */
    bool is_token;
    bool is_operator; /* A token that labels its parent, unlike a bracket or a comma. */
    uint32_t label;
    child_rule *children;
} symbol_rule;

static inline void symbol_rule_change(symbol_rule *rule, rule_change change) {
    if (change.role) {
        rule->role = change.role;
    } else {
        rule->kind = change.kind;
        rule->is_operator = false;
    }
}

/* What ends a statement, and what makes a block. */
typedef enum {
    STATEMENTS_INDENTED = 0, /* A line end; indentation. */
    STATEMENTS_LINES,        /* A line end; braces. */
    STATEMENTS_SEMICOLONS,   /* A semicolon; braces. */
} statement_style;

typedef struct {
    akin_language about; /* First, so that a pointer to it is a pointer to this. */
    const language_source *source;
    char **aliases; /* NULL if it has none. */
    gsize loaded;
    bool inheriting; /* The keys being read are of another grammar, which may have more names. */

    /* The rest is filled in on first use. */
    uint8_t bytes[256];
    span_rule spans[MOST_SPAN_RULES]; /* Longest opener first. */
    size_t span_count;
    span_rule markup; /* The page around the code. Its `open` is NULL in most languages. */
    word_rule *words; /* A hash table by label, which the lexer asks about every word. */
    size_t word_count;
    uint8_t precedence_levels;
    bool ignores_case, has_macros, assignment_declares, last_is_result, names_lambdas, curries;
    bool brackets_calls; /* A call has brackets, unlike a shell's. */
    statement_style statements;
    char macro_mark;  /* It follows a macro's name, as in `println!`. */
    char placeholder; /* In a string, a name after this character is read: `$` or `{`. */
    const TSLanguage *grammar;
    symbol_rule *symbols; /* By TSSymbol. */
    uint8_t *field_roles; /* By TSFieldId. */
} language;

/* Parses the first `length` bytes of a language's file. The caller frees the result. */
GKeyFile *language_keys(const language_source *source, size_t length);

const language *language_load(const akin_language *about);

/* The slot that holds a word, or the free one where it belongs. */
static inline word_rule *language_slot(const language *lang, uint32_t label) {
    uint32_t slot = label * 0x9e3779b1U >> (32 - WORD_SLOT_BITS);
    while (lang->words[slot].label && lang->words[slot].label != label)
        slot = (slot + 1) % WORD_SLOTS;
    return &lang->words[slot];
}

static inline word_rule language_word(const language *lang, uint32_t label) {
    return *language_slot(lang, label);
}

/* The one spelling of an operator, constant or library call. */
static inline uint32_t language_spelling(const language *lang, uint32_t label) {
    uint32_t same = language_word(lang, label).same;
    return same ? same : label;
}
