#include "compare/methods/simon/compare.h"

#include <string.h>

enum { LONGEST_TITLE = LONGEST_PHRASE / (1 + RELATED_COUNT), LONGEST_CONTENT = 2000 };

static const float TITLE_SHARE = 0.4F, TYPE_SHARE = 0.15F;

wording wording_of(description d, const configuration *use, const wordnet *net, const lexicon *l,
                   adw *titles) {
    g_autoptr(GPtrArray) title = lemmas_of(net, d.text, strcspn(d.text, "\n"), LONGEST_TITLE);
    g_autoptr(GPtrArray) all = lemmas_of(net, d.text, strlen(d.text), LONGEST_CONTENT);
    wording r = {.source = d};
    size_t count = use->no_adw || use->no_titles ? 0 : title->len;
    for (size_t i = 0; i < count; i++) adw_add(titles, &r.title, title->pdata[i]);
    r.own_words = r.title.count;
    for (uint32_t i = 0; i < r.own_words; i++) {
        r.causes[i] = i;
        const lexicon_row *row = lexicon_find(l, adw_spelling(titles, r.title.words[i]));
        for (size_t k = 0; row && !use->no_expansion && k < RELATED_COUNT; k++) {
            r.causes[r.title.count] = i;
            if (row->related[k] != NO_WORD)
                adw_add(titles, &r.title, l->rows[row->related[k]].word);
        }
    }
    r.title_words = content_new(l, title);
    r.all_words = content_new(l, all);
    return r;
}

void wording_clear(wording *r) {
    g_free(r->title_words);
    g_free(r->all_words);
}

static void compare_wordings(comparison *c, const configuration *use, adw_scratch *scratch) {
    const wording *a = c->sides[0], *b = c->sides[1];
    c->titles = use->no_adw
                    ? content_compare(a->title_words, b->title_words, use->of_content)
                    : adw_compare(&c->aligned, scratch, &a->title, &b->title, use->of_titles);
    c->content = content_compare(a->all_words, b->all_words, use->of_content);
    bool lacks_a_title = !a->title_words->count || !b->title_words->count;
    float share = use->no_content ? 1 : use->no_titles || lacks_a_title ? 0 : TITLE_SHARE;
    c->score = share * c->titles + (1 - share) * c->content;
}

void compare_snippets(comparison *out, const configuration *use, adw_scratch *scratch,
                      const snippet *a, const snippet *b) {
    *out = (comparison){.score = -1};
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            comparison c = {.sides = {&a->wordings[i], &b->wordings[k]}};
            compare_wordings(&c, use, scratch);
            if (c.score > out->score) *out = c;
        }
    }
    out->types = -1;
    if (use->no_types || !is_whole_signature(a->types) || !is_whole_signature(b->types)) return;
    out->types = compare_signatures(a->types, b->types);
    out->score = (1 - TYPE_SHARE) * out->score + TYPE_SHARE * out->types;
}
