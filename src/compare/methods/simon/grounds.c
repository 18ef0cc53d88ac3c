/* Says which words decided a comparison. */
#include "compare/methods/simon/compare.h"
#include "learn/sparse.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 5, LONGEST_QUOTE = 120 };

static const float LEAST_NEARNESS = 0.2F, LEAST_SHARE = 0.01F;

static void write_source(GString *out, char side, description d) {
    g_autofree char *title = g_strndup(d.text, strcspn(d.text, "\n"));
    bool is_long = g_utf8_strlen(title, -1) > LONGEST_QUOTE;
    if (is_long) *g_utf8_offset_to_pointer(title, LONGEST_QUOTE) = 0;
    g_string_append_printf(out, "%c: \"%s%s\"", side, title, is_long ? "..." : "");
    if (d.origin) g_string_append_printf(out, ", from %s", d.origin);
    g_string_append_c(out, '\n');
}

/* The word of the other title that an own word is nearest to, itself or through its related words;
 * -1 if none is near. */
static int partner_of(const comparison *c, size_t side, size_t own) {
    word_match best = {0};
    for (size_t i = 0; i < c->sides[side]->title.count; i++) {
        word_match m = c->aligned.sides[side][i];
        if (c->sides[side]->causes[i] == own && m.nearness > best.nearness) best = m;
    }
    return best.nearness >= LEAST_NEARNESS ? c->sides[!side]->causes[best.partner] : -1;
}

/* Of the titles' own words, those that found a partner; or else those that found none. */
static void write_matches(GString *out, const comparison *c, const adw *titles, bool matched) {
    const char *before = matched ? "; shared: " : "; unmatched: ";
    for (size_t side = 0; side < 2; side++) {
        const uint32_t *own = c->sides[side]->title.words, *other = c->sides[!side]->title.words;
        for (int i = 0; i < (int)c->sides[side]->own_words; i++) {
            int partner = partner_of(c, side, i);
            if ((partner >= 0) != matched || (matched && side && partner_of(c, 0, partner) == i))
                continue;
            g_string_append_printf(out, "%s%s", before, adw_spelling(titles, own[i]));
            before = ", ";
            if (matched && other[partner] != own[i])
                g_string_append_printf(out, " ~ %s", adw_spelling(titles, other[partner]));
        }
    }
}

static void write_weightiest(GString *out, char side, const content *own, const content *other,
                             content_measure measure) {
    g_autofree term *shares = g_new(term, own->count + 1);
    for (size_t i = 0; i < own->count; i++)
        shares[i] = (term){i, content_share(own, i, other, measure)};
    qsort(shares, own->count, sizeof *shares, heaviest_term_first);
    for (size_t i = 0; i < MIN(own->count, MOST_WORDS) && shares[i].weight >= LEAST_SHARE; i++) {
        if (!i) g_string_append_printf(out, "; most by %c's", side);
        g_string_append_printf(out, i ? ", %s" : " %s", own->words[shares[i].key].word);
    }
}

static int percent(float share) { return (int)lrintf(100 * share); }

void write_grounds(GString *out, const comparison *c, const configuration *use, const adw *titles,
                   const snippet *const sides[2]) {
    write_source(out, 'A', c->sides[0]->source);
    write_source(out, 'B', c->sides[1]->source);
    if (!use->no_titles) {
        g_string_append_printf(out, "Titles %d%%", percent(c->titles));
        write_matches(out, c, titles, true);
        write_matches(out, c, titles, false);
        g_string_append_c(out, '\n');
    }
    if (!use->no_content) {
        const content *a = c->sides[0]->all_words, *b = c->sides[1]->all_words;
        g_string_append_printf(out, "Content %d%%", percent(c->content));
        write_weightiest(out, 'A', a, b, use->of_content);
        write_weightiest(out, 'B', b, a, use->of_content);
        g_string_append_c(out, '\n');
    }
    if (c->types >= 0) {
        g_string_append_printf(out, "Types %d%%; A: ", percent(c->types));
        write_signature(out, sides[0]->types);
        write_signature(g_string_append(out, "; B: "), sides[1]->types);
        g_string_append_c(out, '\n');
    }
    g_string_truncate(out, out->len - 1);
}
