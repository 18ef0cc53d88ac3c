/* Words count the same in a name, a string, a comment and a description. */
#include "compare/meaning/features.h"

enum {
    PREFIX_LETTERS = 4,
    MOST_WORDS = 60,  /* Of one description, comment or string. */
    LONGEST_GAP = 30, /* More tokens than this with no step among them are code that never runs. */
};

static bool is_letter(char c) { return g_ascii_isalpha(c) || c & 0x80; }

/* `parseHTMLText` has three words. */
static const char *word_end(const char *at, const char *end) {
    for (at++; at < end && is_letter(*at); at++) {
        bool before_lower = at + 1 < end && g_ascii_islower(at[1]);
        if (g_ascii_isupper(*at) && (g_ascii_islower(at[-1]) || before_lower)) break;
    }
    return at;
}

static uint64_t hash_letters(const char *at, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) hash = mix(hash, (uint8_t)at[i] | ' ');
    return hash;
}

static void sight_text(sightings *out, const char *at, const char *end, uint32_t place) {
    uint64_t previous = 0;
    for (int words = 0; at < end && words < MOST_WORDS;) {
        if (!is_letter(*at)) {
            at += *at == '\\' ? 2 : 1;
            continue;
        }
        const char *start = at;
        at = word_end(at, end);
        size_t length = at - start;
        if (length == 1) continue;
        length -= length > 3 && at[-1] == 's' && at[-2] != 's';
        uint64_t word = hash_letters(start, length);
        sight(out, FEATURE_WORD, word, place);
        if (length >= PREFIX_LETTERS)
            sight(out, FEATURE_PREFIX, hash_letters(start, PREFIX_LETTERS), place);
        if (words++) sight(out, FEATURE_PHRASE, mix(previous, word), place);
        previous = word;
    }
}

void sight_description(sightings *out, const char *text, size_t length) {
    sight_text(out, text, text + length, 0);
}

/* Names of one letter mean nothing as words, but often follow the task: `n`, then `k`. */
static void sight_short_name(sightings *out, const char *name, uint32_t place, uint64_t *previous) {
    uint64_t letters = hash_letters(name, 1);
    sight(out, FEATURE_LETTER, letters, place);
    sight(out, FEATURE_LETTER, mix(*previous, letters), place);
    *previous = letters;
}

static void sight_tokens(sightings *out, const program *p, uint32_t from, uint32_t to,
                         uint64_t *short_name) {
    for (uint32_t i = from; i < to; i++) {
        const program_token *t = &p->tokens.at[i];
        if (t->in_base || t->kind == TOKEN_SYMBOL || t->kind == TOKEN_NUMBER) continue;
        if (t->kind == TOKEN_IMPORT && p->own_tokens > 4 * LONGEST_GAP) continue;
        const char *text = p->submission->files[program_file_of(p, i)].text;
        sight_text(out, text + t->start, text + t->end, i);
        if (t->kind == TOKEN_NAME && !t->last_use && t->end - t->start == 1)
            sight_short_name(out, text + t->start, i, short_name);
    }
}

void sight_words(sightings *out, const program *p) {
    g_autofree bool *has_step = g_new0(bool, p->tokens.count + 1);
    for (size_t i = 0; i < out->count; i++) has_step[out->at[i].token] = true;
    /* In a snippet, or in declarations alone, all is of use. */
    bool keeps_all = p->own_tokens <= 4 * LONGEST_GAP || !out->count;
    uint32_t from = 0, gap = 0;
    uint64_t short_name = 0;
    for (uint32_t i = 0; i < p->tokens.count; i++) {
        if (!has_step[i]) {
            gap += token_is_code(p->tokens.at[i].kind);
            continue;
        }
        sight_tokens(out, p, keeps_all || gap <= LONGEST_GAP ? from : i - LONGEST_GAP / 3, i + 1,
                     &short_name);
        from = i + 1;
        gap = 0;
    }
    if (keeps_all || gap <= LONGEST_GAP) sight_tokens(out, p, from, p->tokens.count, &short_name);
}
