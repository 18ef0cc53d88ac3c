/* The graph has WordNet's pointers, and a link from each synset to the words of its definition. */
#include "compare/methods/simon/wordnet.h"

#include "base/error.h"
#include "base/list.h"
#include "base/numbering.h"
#include "base/parallel.h"
#include "compare/methods/simon/words.h"

#include <stdlib.h>
#include <string.h>

static const char *const part_names[PART_COUNT] = {"noun", "verb", "adj", "adv"};

typedef struct {
    uint32_t a, b;
} edge;

typedef LIST(edge) edge_list;

enum { BLOCKS = 64 }; /* Of synsets, which threads take. */

typedef struct {
    lemma *lemma;          /* May be NULL. */
    uint32_t topic, sense; /* Of its last use. */
    uint32_t uses;
    char spelling[];
} gloss_word;

typedef struct {
    wordnet *net;
    LIST(char *) synsets;            /* The rest of each one's line, from the count of its words. */
    LIST(uint8_t) topics;            /* Each one's lexicographer's file. */
    uint32_t firsts[PART_COUNT + 1]; /* Of each part's synsets. */
    numbering numbers;               /* Of the synsets, by key_of. */
    edge_list edges[BLOCKS];
} reading;

/* Cuts off the text before `separator`. It is empty at the end. */
static char *cut(char **at, char separator) {
    char *piece = *at, *end = strchr(piece, separator);
    *at = end ? end + 1 : piece + strlen(piece);
    if (end) *end = 0;
    return piece;
}

static uint32_t cut_number(char **at, int base) { return strtoul(cut(at, ' '), NULL, base); }

static void skip_fields(char **at, size_t count) {
    while (count-- && **at) cut(at, ' ');
}

static uint32_t key_of(int part, uint32_t offset) { return (offset * PART_COUNT + part) * 2 + 1; }

static bool find_synset(uint32_t *out, const reading *r, int part, uint32_t offset) {
    const numbered *found = numbering_find(&r->numbers, key_of(part, offset));
    if (found->hash) *out = found->number;
    return found->hash;
}

static lemma *take_lemma(wordnet *w, char *spelling) {
    lemma *l = g_hash_table_lookup(w->lemmas, spelling);
    if (!l) g_hash_table_insert(w->lemmas, spelling, l = g_new0(lemma, 1));
    l->spelling = spelling;
    return l;
}

static void read_synset(reading *r, int part, char *line) {
    uint32_t key = key_of(part, cut_number(&line, 10));
    numbering_reserve(&r->numbers, 1);
    *numbering_find(&r->numbers, key) = (numbered){key, r->numbers.count++};
    *list_push(&r->topics) = cut_number(&line, 10);
    skip_fields(&line, 1);
    *list_push(&r->synsets) = line;
    r->firsts[part + 1] = r->synsets.count;
}

static void read_lemma(reading *r, int part, char *line) {
    char *spelling = cut(&line, ' ');
    if (strpbrk(spelling, "_-")) return;
    lemma *l = take_lemma(r->net, spelling);
    skip_fields(&line, 2);
    skip_fields(&line, (size_t)cut_number(&line, 10) + 1);
    uint32_t tagged = cut_number(&line, 10), count = 0;
    uint32_t *senses = g_new(uint32_t, strlen(line) / 2 + 1);
    g_ptr_array_add(r->net->owned, senses);
    while (*line) count += find_synset(&senses[count], r, part, cut_number(&line, 10));
    l->senses[part] = senses;
    l->sense_counts[part] = count;
    l->familiarity[part] = count ? count + 2 * tagged : 0;
}

static void read_irregular(reading *r, int part, char *line) {
    lemma *l = take_lemma(r->net, cut(&line, ' '));
    l->irregular[part] = cut(&line, ' ');
}

static akin_status read_lines(reading *r, const char *prefix, int part, const char *suffix,
                              void (*read_line)(reading *, int, char *), akin_error *err) {
    const char *folder = g_getenv("WNSEARCHDIR");
    g_autofree char *path = g_strconcat(folder ? folder : "/usr/share/wordnet", "/", prefix,
                                        part_names[part], suffix, NULL);
    g_autoptr(GError) error = NULL;
    char *text;
    if (!g_file_get_contents(path, &text, NULL, &error))
        return fail(err, AKIN_EIO,
                    "the method simon needs WordNet 3: install wordnet-base, or name its folder in "
                    "WNSEARCHDIR (%s)",
                    error->message);
    g_ptr_array_add(r->net->owned, text);
    while (*text) {
        char *line = cut(&text, '\n');
        if (*line > ' ') read_line(r, part, line);
    }
    return r->firsts[part + 1] ? AKIN_OK : fail(err, AKIN_EINVAL, "%s has no synsets", path);
}

/* The first sense on the topic of the definition that uses the word, or else its commonest. */
static uint32_t likeliest_sense(const reading *r, const lemma *l, uint32_t topic) {
    int commonest = commonest_part(l);
    for (uint32_t i = 0; i < l->sense_counts[commonest]; i++)
        if (r->topics.at[l->senses[commonest][i]] == topic) return l->senses[commonest][i];
    return l->senses[commonest][0];
}

/* Each thread keeps a set of the spellings of its gloss_words. */
static gloss_word *spelled(char *spelling) {
    return (gloss_word *)(spelling - offsetof(gloss_word, spelling));
}

static void count_uses(void *spelling) {
    g_autofree gloss_word *w = spelled(spelling);
    if (w->lemma) w->lemma->gloss_uses += w->uses;
}

static void *begin_linking(G_GNUC_UNUSED void *context) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, count_uses, NULL);
}

static void end_linking(void *glossed) { g_hash_table_unref(glossed); }

/* The definitions have a million words but few different ones, and come topic by topic. */
static const gloss_word *use_word(const reading *r, GHashTable *glossed, const char *word,
                                  uint32_t topic) {
    char *known = g_hash_table_lookup(glossed, word);
    gloss_word *w = known ? spelled(known) : g_malloc0(sizeof *w + strlen(word) + 1);
    if (!known) {
        w->lemma = (lemma *)base_form(r->net, word);
        g_hash_table_add(glossed, memcpy(w->spelling, word, strlen(word) + 1));
    }
    if (w->lemma && (!known || w->topic != topic)) w->sense = likeliest_sense(r, w->lemma, topic);
    w->topic = topic;
    w->uses++;
    return w;
}

static void link_synset(edge_list *out, const reading *r, GHashTable *glossed, uint32_t self) {
    char *gloss = r->synsets.at[self], *line = cut(&gloss, '|');
    skip_fields(&line, (size_t)2 * cut_number(&line, 16));
    for (uint32_t pointers = cut_number(&line, 10), other; pointers-- && *line;) {
        skip_fields(&line, 1);
        uint32_t offset = cut_number(&line, 10);
        char letter = *cut(&line, ' ');
        int part = letter == 'n' ? NOUN : letter == 'v' ? VERB : letter == 'r' ? ADVERB : ADJECTIVE;
        skip_fields(&line, 1);
        if (find_synset(&other, r, part, offset)) *list_push(out) = (edge){self, other};
    }
    const char *end = gloss + strcspn(gloss, "\""); /* Examples follow, in quotes. */
    char word[WORD_ROOM];
    for (word_span at = {gloss, gloss}; next_content_word(word, &at, end);) {
        const gloss_word *w = use_word(r, glossed, word, r->topics.at[self]);
        if (w->lemma) *list_push(out) = (edge){self, w->sense};
    }
}

static void link_block(void *context, void *glossed, size_t block) {
    reading *r = context;
    size_t count = r->synsets.count;
    edge_list edges = {0};
    for (size_t s = count * block / BLOCKS; s < count * (block + 1) / BLOCKS; s++)
        link_synset(&edges, r, glossed, s);
    r->edges[block] = edges;
}

static void add_uses(G_GNUC_UNUSED void *spelling, void *l, void *net) {
    ((wordnet *)net)->gloss_words += ((lemma *)l)->gloss_uses;
}

/* Two synsets are linked at most once, and none to itself. */
static void make_graph(wordnet *w, const edge_list blocks[BLOCKS]) {
    g_autofree uint32_t *ends = g_new0(uint32_t, w->synset_count + 1);
    for (const edge_list *l = blocks; l < blocks + BLOCKS; l++)
        for (size_t i = 0; i < l->count; i++) ends[l->at[i].a + 1]++, ends[l->at[i].b + 1]++;
    for (uint32_t s = 0; s < w->synset_count; s++) ends[s + 1] += ends[s];
    w->links = g_new0(uint32_t, ends[w->synset_count] + 1);
    for (const edge_list *l = blocks; l < blocks + BLOCKS; l++) {
        for (size_t i = 0; i < l->count; i++) {
            edge e = l->at[i];
            w->links[ends[e.a]++] = e.b;
            w->links[ends[e.b]++] = e.a;
        }
    }
    w->starts = g_new0(uint32_t, w->synset_count + 1);
    g_autofree uint32_t *seen_by = g_new0(uint32_t, w->synset_count);
    for (uint32_t s = 0, i = 0, kept = 0; s < w->synset_count; w->starts[++s] = kept) {
        for (seen_by[s] = s + 1; i < ends[s]; i++) {
            uint32_t other = w->links[i];
            if (seen_by[other] != s + 1) w->links[kept++] = other;
            seen_by[other] = s + 1;
        }
    }
}

akin_status wordnet_open(wordnet *out, const akin_options *options, akin_error *err) {
    *out = (wordnet){.lemmas = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
                     .owned = g_ptr_array_new_with_free_func(g_free)};
    reading r = {.net = out};
    numbering_reserve(&r.numbers, 1);
    akin_status status = AKIN_OK;
    for (int part = 0; !status && part < PART_COUNT; part++) {
        status = read_lines(&r, "data.", part, "", read_synset, err);
        if (!status) status = read_lines(&r, "index.", part, "", read_lemma, err);
        if (!status) status = read_lines(&r, "", part, ".exc", read_irregular, err);
    }
    out->synset_count = r.synsets.count;
    if (!status) {
        parallel_run(&(parallel_loop){NULL, BLOCKS, &r, link_block, begin_linking, end_linking},
                     options);
        g_hash_table_foreach(out->lemmas, add_uses, out);
        make_graph(out, r.edges);
    }
    g_free(r.synsets.at);
    g_free(r.topics.at);
    g_free(r.numbers.slots);
    for (size_t i = 0; i < BLOCKS; i++) g_free(r.edges[i].at);
    if (status) wordnet_close(out);
    return status;
}

void wordnet_close(wordnet *w) {
    if (w->lemmas) g_hash_table_unref(w->lemmas);
    if (w->owned) g_ptr_array_unref(w->owned);
    g_free(w->starts);
    g_free(w->links);
    *w = (wordnet){0};
}

typedef struct {
    const lemma *lemma;
    uint32_t familiarity;
} guess;

static void consider(guess *best, const lemma *l, int part) {
    if (l && l->familiarity[part] > best->familiarity) *best = (guess){l, l->familiarity[part]};
}

/* The endings are those of morphy(7), less the comparatives: a "parser" is not more "parse". */
static guess without_ending(const wordnet *w, const char *word) {
    enum { SHORTEST_BASE = 3 };
    static const struct {
        int part;
        const char *ending, *base;
    } rules[] = {
        {NOUN, "s", ""},      {NOUN, "ses", "s"}, {NOUN, "xes", "x"},   {NOUN, "ches", "ch"},
        {NOUN, "shes", "sh"}, {NOUN, "ies", "y"}, {VERB, "s", ""},      {VERB, "ies", "y"},
        {VERB, "es", ""},     {VERB, "ed", "e"},  {VERB, "ed", ""},     {VERB, "ing", "e"},
        {VERB, "ing", ""},    {NOUN, "zes", "z"}, {NOUN, "men", "man"},
    };
    guess best = {0};
    size_t length = strlen(word);
    if (length <= SHORTEST_BASE || length >= WORD_ROOM || !strchr("sdgn", word[length - 1]) ||
        strcmp(word + length - 2, "ss") == 0)
        return best;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (!g_str_has_suffix(word, rules[i].ending)) continue;
        char base[WORD_ROOM];
        size_t kept = length - strlen(rules[i].ending);
        g_strlcpy(base, word, sizeof base);
        if (kept + g_strlcpy(base + kept, rules[i].base, sizeof base - kept) >= SHORTEST_BASE)
            consider(&best, find_lemma(w, base), rules[i].part);
    }
    return best;
}

/* A participle goes to its verb, even if it is an adjective or a noun too. */
const lemma *base_form(const wordnet *w, const char *word) {
    guess shorter = without_ending(w, word), best = {0};
    if (shorter.lemma && g_str_has_suffix(word, "ing")) return shorter.lemma;
    const lemma *own = find_lemma(w, word);
    for (int part = 0; own && part < PART_COUNT; part++)
        if (part != ADJECTIVE || !shorter.lemma) consider(&best, own, part);
    for (int part = NOUN; own && part <= VERB; part++)
        if (own->irregular[part]) consider(&best, find_lemma(w, own->irregular[part]), part);
    return shorter.familiarity > best.familiarity ? shorter.lemma : best.lemma;
}
