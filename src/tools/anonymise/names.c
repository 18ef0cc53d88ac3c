#include "tools/anonymise/names.h"

#include "base/counts.h"
#include "base/english.h"
#include "input/collection.h"
#include "input/person.h"
#include "tools/anonymise/texts.h"

#include <string.h>

enum { SHORTEST_NAME = 3, SHORTEST_NUMBER = 5, MOST_WORDS_OF_AUTHORS = 12 };
enum { LONGEST_LOGIN = 40, MOST_IDEOGRAPHS = 4 };

GHashTable *names_new(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

static char *plain_spelling(word_span word) {
    g_autofree char *lower = g_ascii_strdown(word.start, word.end - word.start);
    if (g_str_is_ascii(lower)) return g_steal_pointer(&lower);
    g_autofree char *valid = g_utf8_make_valid(lower, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    char *ascii = g_str_to_ascii(folded, "C");
    if (!strchr(ascii, '?')) return ascii;
    g_free(ascii);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_ALL_COMPOSE);
}

typedef enum { SEPARATOR, DIGIT, LETTER, IDEOGRAPH } letter_class;

/* Reads one character, and moves past it. A path may hold bytes that are not UTF-8. */
static letter_class next_class(const char **at, const char *end) {
    if (!(**at & 0x80)) return g_ascii_isdigit(*(*at)++) ? DIGIT : LETTER;
    gunichar c = g_utf8_get_char_validated(*at, end - *at);
    *at = c > 0x10ffff ? *at + 1 : g_utf8_next_char(*at);
    if (c > 0x10ffff || g_unichar_ismark(c)) return LETTER;
    return !g_unichar_isalnum(c) ? SEPARATOR : g_unichar_iswide(c) ? IDEOGRAPH : LETTER;
}

/* Moves to the next run of one class within a word, which ends at `end`. */
static letter_class next_part(word_span *part, const char *end) {
    part->start = part->end;
    letter_class class = next_class(&part->end, end);
    for (const char *at = part->end; at < end; part->end = at) {
        bool starts_anew = g_ascii_isupper(*at) && at + 1 < end && g_ascii_islower(at[1]);
        if (starts_anew || next_class(&at, end) != class) break;
    }
    return class;
}

typedef struct {
    GHashTable *names;
    name_visitor *visit;
    void *context;
} search;

static bool visit_if_known(const search *s, word_span word) {
    g_autofree char *plain = plain_spelling(word);
    naming how = GPOINTER_TO_UINT(g_hash_table_lookup(s->names, plain));
    if (how) s->visit(s->context, word, how);
    return how == NAMES_SOMEONE;
}

/* These are written without spaces. */
static void search_ideographs(const search *s, word_span run) {
    for (const char *from = run.start; from < run.end;) {
        word_span w = {from, from};
        bool found = false;
        for (int n = 0; !found && n < MOST_IDEOGRAPHS && w.end < run.end; n++) {
            next_class(&w.end, run.end);
            found = visit_if_known(s, w);
        }
        if (found)
            from = w.end;
        else
            next_class(&from, run.end);
    }
}

void each_name(GHashTable *names, word_span text, name_visitor *visit, void *context) {
    search s = {names, visit, context};
    for (word_span w = {.end = text.start}; next_word(&w, text.end);) {
        if (visit_if_known(&s, w)) continue;
        for (word_span part = {.end = w.start}; part.end < w.end;) {
            if (next_part(&part, w.end) == IDEOGRAPH)
                search_ideographs(&s, part);
            else if (part.start != w.start || part.end != w.end)
                visit_if_known(&s, part);
        }
    }
}

/* Takes `word`. */
static void add(GHashTable *names, char *word, naming how) {
    naming known = GPOINTER_TO_UINT(g_hash_table_lookup(names, word));
    g_hash_table_insert(names, word, GUINT_TO_POINTER(MAX(how, known)));
}

static void add_span(GHashTable *names, word_span w) {
    size_t length = w.end - w.start, digits = 0;
    while (digits < length && g_ascii_isdigit(w.start[digits])) digits++;
    if (length >= (digits == length ? SHORTEST_NUMBER : SHORTEST_NAME))
        add(names, plain_spelling(w), NAMES_SOMEONE);
}

static void add_word(GHashTable *names, word_span w) {
    add_span(names, w);
    for (word_span part = {.end = w.start}; part.end < w.end;)
        if (next_part(&part, w.end) != SEPARATOR) add_span(names, part);
}

static void add_words(GHashTable *names, const char *text) {
    const char *end = text ? strchr(text, '\0') : NULL;
    for (word_span w = {.end = text}; text && next_word(&w, end);) {
        add_word(names, w);
        if (w.end - w.start == 2 && g_ascii_isupper(*w.start) && g_ascii_isalpha(w.start[1]))
            add(names, plain_spelling(w), MAY_NAME);
    }
}

static void add_piece(GHashTable *names, const char *piece, size_t length) {
    if (length > SHORTEST_NAME || !is_english(piece, length))
        add(names, g_strndup(piece, length), MAY_NAME);
}

/* A login such as "doejane" or "jdoe" starts or ends with a name. */
static void add_pieces(GHashTable *names, const char *word) {
    size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    if (word[length] || length > LONGEST_LOGIN || is_english(word, length)) return;
    for (size_t n = SHORTEST_NAME; n < length; n++) {
        add_piece(names, word, n);
        add_piece(names, word + length - n, n);
    }
}

/* Amid the code, "created by malloc" names no one. */
static void add_authors(void *names, text_role role, const char *start, const char *end) {
    for (const char *line = start, *stop; role >= TEXT_COMMENT && line < end; line = stop + 1) {
        if (!(stop = memchr(line, '\n', end - line))) stop = end;
        word_span w = {.end = role == TEXT_SIGNATURE ? line : after_author_label(line, stop)};
        for (int i = 0; w.end && i < MOST_WORDS_OF_AUTHORS && next_word(&w, stop); i++)
            if (!is_english(w.start, w.end - w.start) &&
                (role != TEXT_COMMENT || !g_ascii_islower(w.start[0]) ||
                 g_ascii_isdigit(w.end[-1])))
                add_word(names, w);
    }
}

/* Counts one more holder of each word in `own`. */
static void tally(GHashTable *holders, GHashTable *own) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, own);
    for (void *word; g_hash_table_iter_next(&each, &word, NULL);)
        count_one(holders, g_strdup(word));
}

/* A word that a third of the class has, such as "submission" or "hw1", names no one. */
static void learn_people(GHashTable *names, const akin_collection *collection) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    g_autoptr(GHashTable) holders = names_new(), found = names_new();
    for (const akin_submission *s = all; s < all + count; s++) {
        g_autoptr(GHashTable) own = names_new();
        g_autofree char *name = name_without_extension(s, collection_relative(collection, s->name));
        char *remark = s->student ? strstr(name, " (") : NULL; /* An attempt, or its download. */
        if (remark) *remark = '\0';
        add_words(own, name);
        add_words(own, s->student);
        add_words(names, s->full_name);
        for (size_t i = 0; i < s->file_count; i++) each_text(&s->files[i], add_authors, own);
        tally(holders, own);
        GHashTableIter each;
        g_hash_table_iter_init(&each, own);
        for (void *word, *how; g_hash_table_iter_next(&each, &word, &how);)
            add(found, g_strdup(word), GPOINTER_TO_UINT(how));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, found);
    for (void *word, *how; g_hash_table_iter_next(&each, &word, &how);) {
        size_t held = count_of(holders, word);
        if (held >= MAX(count / 3, 8) || (held == count && count >= 3)) continue;
        add(names, g_strdup(word), GPOINTER_TO_UINT(how));
        add_pieces(names, word);
    }
}

static void add_found(void *own, word_span name, naming how) {
    add(own, plain_spelling(name), how);
}

static void search_code(void *context, text_role role, const char *start, const char *end) {
    const search *s = context;
    if (role == TEXT_CODE) each_name(s->names, (word_span){start, end}, s->visit, s->context);
}

/* Someone may be called Len, or thank numpy in an author line. */
static void spare_common_code(GHashTable *names, const akin_collection *collection) {
    enum { LEAST_HOLDERS = 4 };
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    g_autoptr(GHashTable) holders = names_new();
    for (const akin_submission *s = all; s < all + count; s++) {
        g_autoptr(GHashTable) own = names_new();
        for (size_t i = 0; i < s->file_count; i++)
            each_text(&s->files[i], search_code, &(search){names, add_found, own});
        tally(holders, own);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, holders);
    for (void *word, *held; g_hash_table_iter_next(&each, &word, &held);)
        if (GPOINTER_TO_SIZE(held) >= MAX(count / 2 + 1, LEAST_HOLDERS))
            g_hash_table_insert(names, g_strdup(word), GUINT_TO_POINTER(MAY_NAME));
}

void names_learn(GHashTable *names, const akin_collection *collection) {
    learn_people(names, collection);
    spare_common_code(names, collection);
}
