/* Lists the flagged pairs in a folder: `alike copied FOLDER` or `alike same FOLDER`. */
#include <akin/akin.h>

#include <string.h>

static void print_pairs(const akin_collection *collection, const akin_result *result) {
    size_t count;
    const akin_submission *submissions = akin_collection_submissions(collection, &count);
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);)
        printf("%s\t%s\t%.2f\n", submissions[pair.a].name, submissions[pair.b].name, pair.score);
}

int main(int argc, char **argv) {
    bool same = argc == 3 && strcmp(argv[1], "same") == 0;
    if (argc != 3 || (!same && strcmp(argv[1], "copied") != 0)) {
        fputs("usage: alike copied|same FOLDER\n", stderr);
        return 2;
    }
    akin_input input = {.role = same ? AKIN_INPUT_FILES : AKIN_INPUT_SUBMISSIONS, .path = argv[2]};
    akin_options options = {.question = same ? AKIN_DOES_IT_DO_THE_SAME : AKIN_WAS_IT_COPIED};

    akin_error err;
    akin_collection *collection = NULL;
    akin_result *result = NULL;
    akin_status status = akin_collection_read(&collection, &input, 1, &options, &err);
    if (!status) status = akin_check(&result, collection, &options, &err);
    if (collection) akin_notices_write(collection, result, stderr); /* What was not compared. */
    if (status)
        fprintf(stderr, "%s\n", err.message);
    else
        print_pairs(collection, result);
    akin_result_free(result);
    akin_collection_free(collection);
    return status ? 2 : 0;
}
