/* Learns the weights in src/compare/meaning/described.c, and prints them.
 *
 *     bench-described so-python-threads.jsonl.xz
 *
 * It takes the questions that the model's training held out. No two of them ask the same, so each
 * is made into two: its first and its last answer each get half of its sentences. */
#include "compare/meaning/described.h"
#include "compare/meaning/features.h"
#include "learn/logistic.h"

#include <string.h>

enum { HELD_OUT = 20, OTHERS = 100, STEPS = 10 };

typedef struct {
    point code[2];
    char *descriptions[2];
} question;

typedef LIST(question) question_list;

static point point_of_code(const model *m, program_reader *reader, const akin_submission *s) {
    program p;
    const node *normal_form = program_read(&p, reader, s);
    sightings found = sight_program(&p, normal_form);
    program_clear(&p);
    g_autofree bag *features = bag_from(&found);
    return point_of_bag(m, features);
}

/* The sentences are dealt out in turn, after the title. Each half's first one is its title. */
static bool halve(char *halves[2], const char *description) {
    g_auto(GStrv) sentences = g_regex_split_simple("\n|(?<=[.?!:]) ", description, 0, 0);
    if (g_strv_length(sentences) < 4) return false;
    GString *made[] = {g_string_new(NULL), g_string_new(NULL)};
    for (size_t i = 0; sentences[i]; i++)
        g_string_append_c(g_string_append(made[i % 2], sentences[i]), i < 2 ? '\n' : ' ');
    for (size_t side = 0; side < 2; side++) halves[side] = g_string_free(made[side], FALSE);
    return true;
}

static question_list read_questions(const model *m, const akin_collection *collection) {
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    program_reader *reader = program_reader_new(NULL);
    question_list questions = {0};
    for (const akin_submission *first = all, *last = all; first < all + count; first = ++last) {
        while (last + 1 < all + count && last[1].problem == first->problem) last++;
        question q;
        if (first == last || !first->problem || !first->description ||
            XXH3_64bits(first->problem, strlen(first->problem)) % HELD_OUT ||
            !halve(q.descriptions, first->description))
            continue;
        q.code[0] = point_of_code(m, reader, first);
        q.code[1] = point_of_code(m, reader, last);
        *list_push(&questions) = q;
    }
    program_reader_free(reader);
    return questions;
}

/* Fits the base and the slope, and returns the loss. A half is to find its partner among OTHERS. */
static double fit(description_weights *w, const model *m, const question_list *questions) {
    size_t n = questions->count, count = n * OTHERS;
    g_autofree point *points = g_new(point, 2 * n);
    for (size_t i = 0; i < 2 * n; i++) {
        const question *q = &questions->at[i / 2];
        points[i] = point_described(m, &q->code[i % 2], q->descriptions[i % 2], w);
    }
    g_autofree float *inputs = g_new(float, 2 * count), *counts = g_new(float, count);
    g_autofree bool *truths = g_new(bool, count);
    for (size_t i = 0; i < count; i++) {
        size_t a = i / OTHERS * 2, b = (i / OTHERS + i % OTHERS) % n * 2 + 1;
        inputs[2 * i] = counts[i] = 1;
        inputs[2 * i + 1] = cosine_of_points(&points[a], &points[b]);
        truths[i] = i % OTHERS == 0;
    }
    float weights[2] = {0};
    fit_logistic(weights, (cases){inputs, truths, counts, count, 2}, 1e-3);
    w->base = weights[0] + logf(OTHERS - 1);
    w->slope = weights[1];
    double loss = 0;
    for (size_t i = 0; i < count; i++)
        loss += log1p(exp((truths[i] ? -1. : 1.) * (weights[0] + weights[1] * inputs[2 * i + 1])));
    return loss / (double)n;
}

int main(int argc, char **argv) {
    akin_error err = {"name the file of described answers"};
    akin_collection *collection;
    model m;
    if (argc != 2 || model_open(&m, NULL, &err) ||
        akin_collection_read(&collection, &(akin_input){.path = argv[1]}, 1, NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    question_list questions = read_questions(&m, collection);
    printf("%zu questions\n", questions.count);
    description_weights best = {0};
    double least = INFINITY;
    for (int step = 0; step <= STEPS && questions.count >= OTHERS; step++) {
        description_weights w = {.text = (float)step / STEPS};
        double loss = fit(&w, &m, &questions);
        printf("text %.1f: loss %.4f\n", w.text, loss);
        if (loss < least) least = loss, best = w;
    }
    printf("{%.1fF, %.2fF, %.2fF}\n", best.text, best.base, best.slope);
    for (size_t i = 0; i < 2 * questions.count; i++)
        g_free(questions.at[i / 2].descriptions[i % 2]);
    g_free(questions.at);
    akin_collection_free(collection);
    model_close(&m);
    return 0;
}
