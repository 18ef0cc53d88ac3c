/* Trains each classifier on one table, and prints its verdicts on another: a line for each.
 * The line "splits" has the input and value of each of the Hoeffding tree's branches.
 *
 *     bench-classify WIDTH TRAIN TEST
 *
 * A table is raw floats: for each case, its inputs and then 1 or 0. */
#include "learn/classifier.h"

#include <stdio.h>
#include <stdlib.h>

static cases read_table(const char *path, size_t width) {
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_file_get_contents(path, &bytes, &size, NULL);
    size_t count = size / sizeof(float) / (width + 1);
    float *inputs = g_new(float, count *width);
    bool *truths = g_new(bool, count);
    const float *next = (const float *)bytes;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width; k++) inputs[i * width + k] = *next++;
        truths[i] = *next++;
    }
    return (cases){inputs, truths, NULL, count, width};
}

static void print_splits(const classifier *c) {
    printf("splits");
    for (const tree_node *n = c->nodes.at; n < c->nodes.at + c->nodes.count; n++)
        if (n->high) printf(" %u %.7f", n->input, n->value);
    putchar('\n');
}

int main(int argc, char **argv) {
    size_t width = argc == 4 ? strtoul(argv[1], NULL, 10) : 0;
    if (!width || width > MOST_INPUTS) return 2;
    cases train = read_table(argv[2], width), test = read_table(argv[3], width);
    const struct {
        const char *name;
        learner *learn;
    } learners[] = {{"threshold", learn_threshold},
                    {"forest", learn_random_forest},
                    {"hoeffding", learn_hoeffding_tree},
                    {"adaboost", learn_adaboost},
                    {"bayes", learn_naive_bayes}};
    for (size_t l = 0; train.count && l < G_N_ELEMENTS(learners); l++) {
        classifier c = learners[l].learn(train, 0, 0);
        printf("%s ", learners[l].name);
        for (size_t i = 0; i < test.count; i++)
            putchar(classify_one(&c, test.inputs + i * width) > c.cut ? '1' : '0');
        putchar('\n');
        if (learners[l].learn == learn_hoeffding_tree) print_splits(&c);
        classifier_clear(&c);
    }
    return train.count ? 0 : 2;
}
