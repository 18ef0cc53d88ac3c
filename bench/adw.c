/* Scores pairs of words or sentences by ADW, for bench/simon.py.
 *
 *     bench-adw cosine|overlap [nouns] < PAIRS
 *
 * A line starts with two texts, parted by tabs. With `nouns`, a word that can be a noun is one. */
#include "compare/methods/simon/adw.h"

#include "base/list.h"
#include "compare/methods/simon/words.h"

#include <string.h>

static void keep_nouns(G_GNUC_UNUSED void *key, void *value, G_GNUC_UNUSED void *unused) {
    lemma *l = value;
    for (int part = VERB; part < PART_COUNT && l->sense_counts[NOUN]; part++)
        l->sense_counts[part] = l->familiarity[part] = 0;
}

int main(int argc, char **argv) {
    akin_error err = {"name the measure: cosine or overlap"};
    g_auto(wordnet) net = {0};
    if (argc < 2 || wordnet_open(&net, NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    if (argc > 2) g_hash_table_foreach(net.lemmas, keep_nouns, NULL);
    adw *a = adw_new(&net);
    LIST(phrase) phrases = {0};
    for (char line[4096]; fgets(line, sizeof line, stdin);) {
        g_auto(GStrv) texts = g_strsplit(line, "\t", 0);
        for (size_t side = 0; side < 2 && texts[1]; side++) {
            g_autoptr(GPtrArray) words =
                lemmas_of(&net, texts[side], strlen(texts[side]), LONGEST_PHRASE);
            phrase made = {0};
            for (size_t i = 0; i < words->len; i++) adw_add(a, &made, words->pdata[i]);
            *list_push(&phrases) = made;
        }
    }
    adw_walk(a, NULL);
    adw_scratch *scratch = adw_scratch_new(a);
    adw_measure measure = strcmp(argv[1], "overlap") == 0 ? BY_OVERLAP : BY_COSINE;
    for (size_t i = 0; i + 1 < phrases.count; i += 2)
        printf("%g\n",
               adw_compare(&(alignment){0}, scratch, &phrases.at[i], &phrases.at[i + 1], measure));
    adw_scratch_free(scratch);
    adw_free(a);
    g_free(phrases.at);
    return 0;
}
