#include "base/english.h"

#include <glib.h>
#include <string.h>

/* Sorted words in lower case, each on a line. */
extern const char english_words[];
extern const size_t english_words_size;

bool is_english(const char *word, size_t length) {
    for (const char *low = english_words, *high = low + english_words_size; low < high;) {
        const char *line = low + (high - low) / 2;
        while (line > low && line[-1] != '\n') line--;
        int order = g_ascii_strncasecmp(word, line, length);
        if (!order && line[length] == '\n') return true;
        if (order <= 0)
            high = line;
        else
            low = strchr(line, '\n') + 1;
    }
    return false;
}
