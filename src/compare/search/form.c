#include "compare/search/form.h"

#include "base/label.h"

#include <string.h>

enum { WINDOW = 8, REACH = 32 };

/* How many tokens ago a name last stood, or 0 if that is out of reach. */
static uint32_t last_use(const uint32_t recent[REACH], size_t place, uint32_t label) {
    for (uint32_t back = 1; back <= MIN(place, REACH); back++)
        if (recent[(place - back) % REACH] == label) return back;
    return 0;
}

static void sample(token_form *out, uint64_t window) {
    uint16_t *least = &out->samples[window % FORM_SAMPLES], hash = window >> 48 | 1;
    if (!*least || hash < *least) *least = hash;
}

size_t form_of(token_form *out, const token *tokens, size_t count) {
    *out = (token_form){0};
    uint32_t recent[REACH], blinds[WINDOW];
    uint64_t whole = 0, calls = 0;
    size_t place = 0;
    for (size_t i = 0; i < count; i++) {
        const token *t = &tokens[i];
        if (t->kind == TOKEN_COMMENT) continue;
        bool is_name = t->kind == TOKEN_NAME;
        uint32_t blind =
            is_name || t->kind == TOKEN_NUMBER || t->kind == TOKEN_STRING ? t->kind : t->label;
        if (t->kind == TOKEN_IMPORT) {
            calls = mix(calls, t->label);
            continue;
        }
        /* A member is no variable, even where it is spelled as one. */
        bool is_member = is_name && i > 1 && t[-1].label == '.' && t[-2].label != '.';
        whole =
            mix(mix(whole, blind), is_name && !is_member ? last_use(recent, place, t->label) : 0);
        if (is_member || (is_name && i + 1 < count && t[1].label == '('))
            calls = mix(calls, t->label);
        recent[place % REACH] = is_name && !is_member ? t->label : 0;
        blinds[place++ % WINDOW] = blind;
        if (place < WINDOW) continue;
        uint64_t window = 0;
        for (size_t k = 0; k < WINDOW; k++) window = mix(window, blinds[(place + k) % WINDOW]);
        sample(out, window);
    }
    out->whole = (uint32_t)whole;
    out->with_calls = (uint32_t)mix(whole, calls);
    return place;
}
