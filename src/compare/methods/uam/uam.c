/* UAM: a random forest over a lexical, six structural and a stylistic cosine. See
 * docs/published.md. */
#include "compare/methods/common/detector.h"
#include "compare/methods/uam/signatures.h"

#include <string.h>

enum { LEXICAL, STRUCTURAL, STYLISTIC = STRUCTURAL + SIGNATURE_PARTS, VIEWS };

enum {
    LINES,
    EMPTY_LINES,
    SPACES,
    TABS,
    CAPITALS,
    SMALL_LETTERS,
    UNDERSCORES,
    WORDS,
    WORD_LENGTH,
    RICHNESS,
    FUNCTIONS,
    TRAITS
};

static void count_characters(double traits[TRAITS], const char *text) {
    bool has_own = false, has_base = false;
    for (const char *at = text; *at; at++) {
        traits[SPACES] += *at == ' ';
        traits[TABS] += *at == '\t';
        traits[CAPITALS] += g_ascii_isupper(*at);
        traits[SMALL_LETTERS] += g_ascii_islower(*at);
        traits[UNDERSCORES] += *at == '_';
        has_base |= *at == TEXT_BREAK;
        has_own |= *at != TEXT_BREAK && !g_ascii_isspace(*at);
        if (*at != '\n' && at[1]) continue;
        traits[LINES] += has_own || !has_base;
        traits[EMPTY_LINES] += !has_own && !has_base;
        has_own = has_base = false;
    }
}

static void count_words(double traits[TRAITS], const char *text) {
    key_list keys = {0};
    for (const char *end = text, *word; (word = take_word(&end));) {
        *list_push(&keys) = folded_key(word, end);
        traits[WORD_LENGTH] += (double)g_utf8_strlen(word, end - word);
    }
    traits[WORDS] = (double)keys.count;
    term_list different = {0};
    count_and_free(&different, keys);
    traits[WORD_LENGTH] /= MAX(traits[WORDS], 1);
    traits[RICHNESS] = (double)different.count / MAX(traits[WORDS], 1);
    g_free(different.at);
}

static void describe(term_list *out, const program *p) {
    count_trigrams(&out[LEXICAL], p, 1 << TOKEN_KEYWORD);
    key_list parts[SIGNATURE_PARTS] = {0};
    double traits[TRAITS] = {[FUNCTIONS] = (double)read_signatures(parts, p)};
    for (size_t i = 0; i < SIGNATURE_PARTS; i++) count_and_free(&out[STRUCTURAL + i], parts[i]);
    g_autoptr(GString) text = own_text(p, 0);
    count_characters(traits, text->str);
    count_words(traits, text->str);
    for (uint32_t i = 0; i < TRAITS; i++)
        *list_push(&out[STYLISTIC]) = (term){i + 1, (float)traits[i]};
}

static const measure views = {describe, .count = VIEWS};
static const named_learner forest[] = {{"forest", learn_tuned_forest}, {0}};

const method uam_method =
    DETECTOR_METHOD("uam", "A forest over 3-grams, function signatures and style.", NULL,
                    MEASURES(&views), .learners = forest, .takes_all_pairs = true);
