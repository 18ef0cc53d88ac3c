/* A submission as the methods see it: its tokens, and its normal form written out in a row. */
#pragma once
#include "represent/normal/normal.h"
#include "syntax/syntax.h"

/* Distances to a name's last use are kept up to here; 0 stands for any that is longer. */
enum { FARTHEST_USE = 255 };

typedef struct {
    uint32_t label;      /* Of its text, and of its language's family. */
    uint32_t start, end; /* In its file. */
    uint8_t kind;        /* A token_kind. */
    uint8_t last_use;    /* For a name: how many tokens of code ago it last stood. */
    bool is_brace;
    bool in_base; /* It is starter code. */
} program_token;

/* A node of the normal form. */
typedef struct {
    uint32_t sign;     /* As node_sign gives it. */
    uint32_t token;    /* Where it came from. */
    uint8_t kind;      /* A node_kind. */
    uint8_t last_use;  /* For a name of the program's own: how many steps ago it last stood. */
    bool is_statement; /* It starts one. */
    bool is_own;       /* It names something that the program declares. */
} program_step;

typedef struct {
    const akin_submission *submission;
    LIST(program_token) tokens; /* File after file. */
    uint32_t *file_tokens;      /* Where each file's tokens start, and the last one's end. */
    uint32_t *file_order;       /* The files, in an order that their names do not affect. */
    bool *over_budget;          /* For each file. */
    LIST(program_step) steps;   /* Parents before children, without starter code. */
    uint32_t code_tokens;       /* Without comments and imports. */
    uint32_t own_tokens;        /* The same, without starter code. */
    uint8_t *families;          /* Of its own tokens, by number, the largest first. */
    size_t family_count;
    bool is_parsed;    /* The first family has a grammar. */
    uint64_t identity; /* Equal if only names, layout and comments differ. */
} program;

typedef struct starter_code starter_code;
typedef struct program_reader program_reader;

/* One for each thread. `base` may be NULL. */
program_reader *program_reader_new(const starter_code *base);
void program_reader_free(program_reader *reader);

/* Returns the normal form, without starter code, which is lent until the reader's next program. */
const node *program_read(program *out, program_reader *reader, const akin_submission *submission);
void program_clear(program *p);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(program, program_clear)

bool share_a_family(const program *a, const program *b);

/* Which file a token is in. */
size_t program_file_of(const program *p, uint32_t token);

/* Where a token starts in its file's text. */
static inline const char *program_text_of(const program *p, uint32_t index) {
    return p->submission->files[program_file_of(p, index)].text + p->tokens.at[index].start;
}

static inline bool token_counts(const program_token *t) {
    return token_is_code(t->kind) && !t->in_base;
}

/* Its label, unless a copier may change that at no risk. */
static inline uint32_t token_blind(const program_token *t) {
    return t->kind == TOKEN_KEYWORD || t->kind == TOKEN_SYMBOL ? t->label : t->kind;
}

/* Extends the hash of a window that holds `held` items by one more. A name counts by the distance
 * to its last use, if that is inside the window, so only a consistent renaming matches. */
static inline uint32_t window_add(uint32_t hash, uint32_t blind, uint32_t last_use, uint32_t held) {
    hash = (hash + blind + ((last_use <= held ? last_use : 0) << 24) + 0x632be59bU) * 0x9e3779b1U;
    return hash ^ hash >> 15;
}
