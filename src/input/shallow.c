#include "input/shallow.h"

#include <stdbool.h>

size_t blank_deep_values(char *json, size_t deepest) {
    size_t depth = 0, values = 0;
    bool is_quoted = false, is_escaped = false;
    for (char *at = json; *at; at++) {
        char c = *at;
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        depth -= !is_quoted && depth && (c == ']' || c == '}');
        if (depth > deepest && c != '\n') *at = ' ';
        values += !is_quoted && (*at == ',' || *at == '[' || *at == '{');
        depth += !is_quoted && (c == '[' || c == '{');
    }
    return values;
}
