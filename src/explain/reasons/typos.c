/* The slips are those of typing and of spelling by ear: two letters swapped, one doubled or left
 * out, or a wrong vowel. The ends of a word are left alone, as programmers shorten and prefix. */
#include "explain/reasons/typos.h"

#include "base/english.h"

#include <glib.h>
#include <string.h>

/* `word` with `count` letters from `at` replaced, if that is English. */
static char *try_edit(const char *word, size_t at, size_t count, char first, char second) {
    char edited[LONGEST_TYPO + 2];
    char *end = (char *)memcpy(edited, word, at) + at;
    if (first) *end++ = first;
    if (second) *end++ = second;
    g_strlcpy(end, word + at + count, edited + sizeof edited - end);
    return is_english(edited, strlen(edited)) ? g_strdup(edited) : NULL;
}

char *word_meant_by(const char *word, size_t length) {
    static const char vowels[] = "aeiou";
    if (length < SHORTEST_TYPO || length > LONGEST_TYPO) return NULL;
    g_autofree char *w = g_ascii_strdown(word, (gssize)length);
    if (strspn(w, "abcdefghijklmnopqrstuvwxyz") < length || is_english(w, length)) return NULL;
    char *meant = NULL;
    for (size_t i = 1; !meant && i + 1 < length; i++) {
        meant = try_edit(w, i, 2, w[i + 1], w[i]);
        if (!meant && w[i] == w[i + 1]) meant = try_edit(w, i, 1, 0, 0);
        if (!meant) meant = try_edit(w, i, 0, w[i], 0);
    }
    /* These two slips lead from almost any short word to some English one. */
    for (size_t i = 1; !meant && i + 1 < length && length > SHORTEST_TYPO; i++) {
        for (const char *v = vowels; !meant && *v && strchr(vowels, w[i]); v++)
            meant = try_edit(w, i, 1, *v, 0);
        for (char c = 'a'; !meant && c <= 'z'; c++) meant = try_edit(w, i + 1, 0, c, 0);
    }
    return meant;
}
