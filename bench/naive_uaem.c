/* Compares `uaem` with its naive version on the files that are named. Exits with 1 if they differ.
 */
#include "../tests/naive_uaem.h"

int main(int argc, char **argv) {
    g_autofree akin_input *inputs = g_new0(akin_input, argc);
    for (int i = 1; i < argc; i++) inputs[i - 1].path = argv[i];
    akin_collection *collection;
    akin_error err;
    if (akin_collection_read(&collection, inputs, argc - 1, NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    size_t count;
    const akin_submission *files = akin_collection_submissions(collection, &count);
    naive_table table = naive_distances(files, count);
    bool differs = false;
    for (int run = 1; run <= 2; run++) {
        naive_tally t = naive_compare(collection, table, run);
        printf(
            "Run %d on %zu programs: %zu pairs, %zu flagged; %zu scores and %zu verdicts differ\n",
            run, count, t.pairs, t.flagged, t.wrong_scores, t.wrong_verdicts);
        differs |= !t.pairs || t.wrong_scores || t.wrong_verdicts;
    }
    g_free(table.distances);
    akin_collection_free(collection);
    return differs;
}
