/* What a snippet takes and gives, in nine types that all languages have. */
#pragma once
#include "syntax/syntax.h"

typedef enum {
    TYPE_UNKNOWN,
    TYPE_ITERABLE,
    TYPE_LIST,
    TYPE_SET,
    TYPE_STRING,
    TYPE_NUMBER,
    TYPE_DICTIONARY,
    TYPE_FILE,
    TYPE_BOOL,
    TYPE_OBJECT,
    TYPE_COUNT
} generic_type;

/* Each has a bit for each type but TYPE_UNKNOWN. */
typedef struct {
    uint16_t inputs, outputs;
} type_signature;

static inline bool is_whole_signature(type_signature s) { return s.inputs && s.outputs; }

/* From 0 to 1, for two whole signatures. */
float compare_signatures(type_signature a, type_signature b);
/* As "string, number -> list". */
void write_signature(GString *out, type_signature s);

/* What the libraries of Java and Python mean by a name. */
typedef struct {
    uint8_t names;    /* As a type. */
    uint8_t returns;  /* As a function or method. */
    uint8_t takes;    /* As a function or method: its first argument. */
    uint8_t receiver; /* As a method. */
} library_name;

library_name look_up_name(uint32_t label);

/* flow.c. Only Java and Python have signatures. */
type_signature signature_of(const akin_language *about, const syntax *parsed);
