/* The statements of a matched passage, lined up as in a diff. */
#pragma once
#include "explain/evidence/passages.h"

#define UNPAIRED UINT32_MAX

typedef struct {
    token_span span;
    uint64_t shape, text; /* Hashes without and with names and literals. */
    uint32_t tokens;
    bool is_whole;    /* No match cuts it, and it was compared with all the others of its run. */
    uint32_t run;     /* The same for all that were lined up together, on either side. */
    uint32_t partner; /* Its place in the other side's list, or UNPAIRED. */
    /* If it is unpaired: the place in side A's list of the next pair, which is the same for what
     * the other side has there. 0 at a passage's ends. */
    uint32_t gap;
} statement;

typedef LIST(statement) statement_list;

/* Appends each side's statements. Partners have one shape. `starts` is from statement_starts. */
void line_up_statements(statement_list lists[2], const program *const sides[2],
                        bool *const starts[2], const passage *p);

static inline bool is_in_statement(const program_token *t) {
    return token_counts(t) && !t->is_brace;
}
