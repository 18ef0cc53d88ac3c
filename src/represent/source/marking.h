/* The passes that fill in a source's marks, in the order in which they run. */
#pragma once
#include "represent/source/source.h"

void mark_statements(source *s);
void mark_tests(source *s, const char *path_in_tree);
/* `tokens` are the file's, with comments. */
void mark_suppressed(source *s, const token_list *tokens);
void mark_boilerplate(source *s);

/* Puts those of these tokens that are under no rule yet under this one. */
static inline void mark_rule(source *s, uint32_t first, uint32_t end, akin_quiet_rule rule) {
    uint8_t *marks = s->marks;
    for (uint32_t i = first; i < end; i++)
        marks[i] |= marks[i] >> MARK_RULE_SHIFT ? 0 : rule << MARK_RULE_SHIFT;
}
