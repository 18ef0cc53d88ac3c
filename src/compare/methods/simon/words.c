#include "compare/methods/simon/words.h"

#include <string.h>

static const char stop_words[] =
    "about above after again against all almost also although always am among an and another any "
    "anybody anyone anything are aren around as at be because been before being below best better "
    "between both but by can cannot could couldn did didn do does doesn doing don done down during "
    "each eg either else enough especially etc even ever every few for from further get getting "
    "had has hasn have haven having he hello her here hers herself hi him himself his how however "
    "ie if in into is isn it its itself just let like ll many may me might more most much must my "
    "myself need neither no nor not now of off often on once one only onto or other others our "
    "ours out over own per perhaps please possible quite rather re really same several shall she "
    "should shouldn since so some somebody somehow someone something still such than thank thanks "
    "that the their theirs them themselves then there therefore these they this those though "
    "through thus to too toward towards under until up upon us use used using usually ve very via "
    "want was wasn way we well were what whatever when where whether which while who whom whose "
    "why will with within without won would wouldn yet you your yours yourself "
    /* Programming languages. */
    "actionscript ada applescript awk bash clojure cobol coffeescript cpp csharp dart delphi "
    "elixir erlang fortran fsharp golang groovy haskell java javascript js julia kotlin lisp lua "
    "matlab nim objective ocaml pascal perl php powershell prolog py python pythonic ruby rust "
    "scala smalltalk swift tcl typescript vb vba vbscript verilog vhdl zig zsh";

static void *make_stop_set(G_GNUC_UNUSED void *unused) {
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char **words = g_strsplit(stop_words, " ", 0);
    for (char **word = words; *word; word++) g_hash_table_add(set, *word);
    return set;
}

bool next_content_word(char out[WORD_ROOM], word_span *word, const char *end) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *stops = g_once(&once, make_stop_set, NULL);
    for (bool follows_java = false; next_word(word, end);) {
        size_t length = word->end - word->start;
        if (length < 2 || length >= WORD_ROOM || g_ascii_isdigit(*word->start)) continue;
        for (size_t i = 0; i < length; i++) out[i] = g_ascii_tolower(word->start[i]);
        out[length] = 0;
        if (!g_hash_table_contains(stops, out) && !(follows_java && strcmp(out, "script") == 0))
            return true;
        follows_java = strcmp(out, "java") == 0;
    }
    return false;
}

GPtrArray *lemmas_of(const wordnet *w, const char *text, size_t length, size_t most) {
    GPtrArray *lemmas = g_ptr_array_new_with_free_func(g_free);
    char word[WORD_ROOM];
    for (word_span at = {text, text};
         lemmas->len < most && next_content_word(word, &at, text + length);) {
        const lemma *known = base_form(w, word);
        size_t last = strlen(word) - 1;
        if (!known && last > 3 && word[last] == 's' && !strchr("isu", word[last - 1]))
            word[last] = 0; /* "tuples" */
        g_ptr_array_add(lemmas, g_strdup(known ? known->spelling : word));
    }
    return lemmas;
}
