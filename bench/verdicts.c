/* Lets fit.py try weights on the library's own verdict, without parsing the classes each time.
 *
 *     bench-verdicts CLASS.jsonl...
 *
 * For each class it writes the counts of submissions and pairs, each submission's set, whether each
 * is too short, and the pairs of sets. Then it answers each vector of weights on standard input
 * with the log odds of all pairs. Every number has four bytes, in the machine's order. */
#include "base/parallel.h"
#include "copied/verdict.h"

typedef struct {
    findings *classes;
    verdict_weights weights;
} trial;

static void put(uint32_t number) { fwrite(&number, sizeof number, 1, stdout); }

static findings read_class(const char *path) {
    akin_collection *collection;
    akin_error err;
    if (akin_collection_read(&collection, &(akin_input){.path = path}, 1, NULL, &err))
        g_error("%s", err.message);
    cohort *c = g_new(cohort, 1);
    cohort_read(c, collection, copied_method.rules, NULL, NULL);
    findings found = gather_findings(c, &(set_pair_list){0}, NULL);
    put(c->count);
    put(found.pairs.count);
    for (size_t i = 0; i < c->count; i++) put(c->set_of[i]);
    for (size_t i = 0; i < c->count; i++) put(c->standings[i] == AKIN_TOO_SHORT);
    for (size_t i = 0; i < found.pairs.count; i++) {
        put(found.pairs.at[i].a);
        put(found.pairs.at[i].b);
    }
    return found;
}

static void judge_class(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    trial *t = context;
    judge(&t->classes[index], &t->weights);
}

int main(int argc, char **argv) {
    size_t count = (size_t)argc - 1;
    static trial t;
    t.classes = g_new(findings, count);
    for (size_t i = 0; i < count; i++) t.classes[i] = read_class(argv[i + 1]);
    g_autoptr(GArray) odds = g_array_new(false, false, sizeof(float));
    while (fflush(stdout) == 0 && fread(&t.weights, sizeof t.weights, 1, stdin) == 1) {
        parallel_run(&(parallel_loop){NULL, count, &t, .each = judge_class}, NULL);
        g_array_set_size(odds, 0);
        for (const findings *f = t.classes; f < t.classes + count; f++)
            for (size_t i = 0; i < f->pairs.count; i++)
                g_array_append_val(odds, f->pairs.at[i].score);
        fwrite(odds->data, sizeof(float), odds->len, stdout);
    }
    return 0;
}
