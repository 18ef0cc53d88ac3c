/* Lets fit.py try weights on the library's own verdict, without parsing the classes each time.
 *
 *     bench-verdicts CLASS.jsonl...
 *
 * For each class it writes the counts of submissions and pairs, each submission's set, whether each
 * is too short, and the pairs of sets. Then it answers each vector of weights on standard input
 * with the log odds of all pairs. Every number has four bytes, in the machine's order. */
#include "base/parallel.h"
#include "compare/copied/findings.h"
#include "compare/copied/levels.h"
#include "compare/copied/verdict.h"

/* The pairs of the first round, which no weight has a part in choosing. */
typedef struct {
    cohort cohort;
    LIST(find) finds;
    float *odds;
} course;

typedef struct {
    course *classes;
    verdict_weights weights;
} trial;

static void put(uint32_t number) { fwrite(&number, sizeof number, 1, stdout); }

static void read_class(course *out, const char *path) {
    akin_collection *collection;
    akin_error err;
    if (akin_collection_read(&collection, &(akin_input){.path = path}, 1, NULL, &err))
        g_error("%s", err.message);
    cohort *c = &out->cohort;
    cohort_read(c, collection, copied_method.rules, NULL, NULL);
    g_auto(findings) found;
    gather_findings(&found, c, &(set_pair_list){0}, NULL);
    g_auto(part_reader) reader = {0};
    for (size_t block = 0, count; block < found.layout.block_count; block++) {
        const find *finds = read_finds(&count, &reader, &found, block);
        list_append(&out->finds, finds, count);
    }
    out->odds = g_new(float, out->finds.count);
    put(c->count);
    put(out->finds.count);
    for (size_t i = 0; i < c->count; i++) put(c->set_of[i]);
    for (size_t i = 0; i < c->count; i++) put(c->standings[i] == AKIN_TOO_SHORT);
    for (find *f = out->finds.at; f < out->finds.at + out->finds.count; f++) {
        f->facts = with_level(f->facts, c, found.levels, f->a, f->b);
        put(f->a);
        put(f->b);
    }
}

static void judge_class(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const trial *t = context;
    const course *c = &t->classes[index];
    g_autofree lead *leads = g_new(lead, c->finds.count);
    set_pair_list links = {0};
    for (size_t i = 0; i < c->finds.count; i++) {
        const find *f = &c->finds.at[i];
        leads[i] = judge_alone(f->a, f->b, &f->facts, &t->weights);
        if (is_link(&c->cohort, leads[i].pair)) *list_push(&links) = leads[i].pair;
    }
    climate *class = climate_new(&links, &c->cohort, &t->weights);
    for (size_t i = 0; i < c->finds.count; i++) c->odds[i] = judge_in_class(&leads[i], class);
    climate_free(class);
    g_free(links.at);
}

int main(int argc, char **argv) {
    size_t count = (size_t)argc - 1;
    static trial t;
    t.classes = g_new0(course, count);
    for (size_t i = 0; i < count; i++) read_class(&t.classes[i], argv[i + 1]);
    while (fflush(stdout) == 0 && fread(&t.weights, sizeof t.weights, 1, stdin) == 1) {
        parallel_run(&(parallel_loop){NULL, count, &t, .each = judge_class}, NULL);
        for (const course *c = t.classes; c < t.classes + count; c++)
            fwrite(c->odds, sizeof(float), c->finds.count, stdout);
    }
    return 0;
}
