/* A shape is one byte that says what is left of a token when names and literals may change. */
#pragma once
#include "syntax/lexer.h"

enum {
    /* A name's shape is the distance to its last use, or 0 if that is farther than this. */
    SHAPE_FARTHEST = 62,
    SHAPE_TYPE,   /* A keyword such as `int`, which a copy may change like a name. */
    SHAPE_NUMBER, /* Also `true`, `null` and the like. */
    SHAPE_STRING,

    SHAPE_OPEN_ROUND,
    SHAPE_OPEN_SQUARE,
    SHAPE_OPEN_CURLY,
    SHAPE_CLOSE_ROUND,
    SHAPE_CLOSE_SQUARE,
    SHAPE_CLOSE_CURLY,
    SHAPE_COMMA,
    SHAPE_SEMICOLON,
    SHAPE_DOT,
    SHAPE_COLON,
    SHAPE_SCOPE,
    SHAPE_EQUALS,
    SHAPE_DEFINES,
    SHAPE_LESS,
    SHAPE_GREATER,
    SHAPE_STAR,
    SHAPE_AMPERSAND,
    SHAPE_MINUS,
    SHAPE_PLUS,
    SHAPE_BAR,
    SHAPE_QUESTION,
    SHAPE_BANG,
    SHAPE_AT,
    SHAPE_HASH,
    SHAPE_DOLLAR,
    SHAPE_SHIFT,
    SHAPE_INCREMENT,
    SHAPE_DECREMENT,
    SHAPE_OPERATOR, /* The first of the other symbols. */
    SHAPE_END = 127,

    SHAPE_SELF,
    SHAPE_CLOSING_WORD,  /* `end` */
    SHAPE_DEFINING_WORD, /* `def` */
    SHAPE_DEFAULT,
    SHAPE_NEW,
    SHAPE_RETURN,
    SHAPE_THROW,
    SHAPE_BREAK, /* Or `continue`. */
    SHAPE_CASE,
    SHAPE_CONTROL,       /* The first of the other keywords that steer, such as `if`. */
    SHAPE_KEYWORD = 176, /* From here, hashes of the remaining keywords. */
};

typedef struct shape_table shape_table;

const shape_table *shapes_known(void);
/* The shape of a keyword or symbol. */
uint8_t shape_of(const shape_table *known, uint32_t label, bool is_keyword);

static inline bool shape_is_name(uint8_t shape) { return shape <= SHAPE_TYPE; }
static inline bool shape_is_literal(uint8_t shape) {
    return shape == SHAPE_NUMBER || shape == SHAPE_STRING;
}
static inline bool shape_opens(uint8_t shape) {
    return shape >= SHAPE_OPEN_ROUND && shape <= SHAPE_OPEN_CURLY;
}
static inline bool shape_closes(uint8_t shape) {
    return shape >= SHAPE_CLOSE_ROUND && shape <= SHAPE_CLOSE_CURLY;
}
static inline bool shape_is_symbol(uint8_t shape) {
    return shape >= SHAPE_OPEN_ROUND && shape <= SHAPE_END;
}
static inline bool shape_is_operator(uint8_t shape) {
    return shape >= SHAPE_INCREMENT && shape < SHAPE_END;
}
/* One value for all names. */
static inline uint8_t shape_loosely(uint8_t shape) { return MAX(shape, SHAPE_TYPE); }
