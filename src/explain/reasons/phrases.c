/* The pieces that a reason's sentence is made of. */
#include "explain/reasons/reasons.h"

enum { LONGEST_QUOTE = 80 };

void add_reason(draft_case *d, akin_reason_kind kind, const token_span *a, const token_span *b,
                const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    akin_reason *made = list_push(&d->reasons);
    *made = (akin_reason){.kind = kind, .sentence = g_string_chunk_insert(d->strings, sentence)};
    if (a) made->a = region_of_span(d->sides[0], *a);
    if (b) made->b = region_of_span(d->sides[1], *b);
}

const char *quoted(draft_case *d, const char *text, size_t length) {
    g_autoptr(GString) out = g_string_new("“");
    const char *at = text, *end = text + length;
    for (int count = 0; at < end && count < LONGEST_QUOTE; count++) {
        const char *next = g_utf8_next_char(at);
        if (g_ascii_isspace(*at)) {
            while (next < end && g_ascii_isspace(*next)) next++;
            if (next < end) g_string_append_c(out, ' ');
        } else {
            g_string_append_len(out, at, next - at);
        }
        at = next;
    }
    g_string_append(out, at < end ? "…”" : "”");
    return g_string_chunk_insert(d->strings, out->str);
}

const char *quoted_tokens(draft_case *d, int side, token_span span) {
    const program *p = d->sides[side];
    return quoted(d, program_text_of(p, span.first),
                  p->tokens.at[span.last].end - p->tokens.at[span.first].start);
}

const char *others_have(draft_case *d, uint32_t others) {
    uint32_t rest = background_people(d->class) - 2;
    if (rest == 1) return others ? "The one other has" : "The one other does not have";
    g_autofree char *text = others ? g_strdup_printf("%u of the %u others %s", others, rest,
                                                     others == 1 ? "has" : "have")
                                   : g_strdup_printf("None of the %u others has", rest);
    return g_string_chunk_insert(d->strings, text);
}
