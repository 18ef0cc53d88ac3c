#include "meaning/described.h"

#include "base/parallel.h"
#include "learn/logistic.h"
#include "meaning/embed.h"
#include "meaning/features.h"

#include <string.h>

enum { NEIGHBOURS = 40, MANY = 1000, LEAST_STOCK = 3, STOCK_SAMPLE = 200 };

/* Texts whose mean cosine reaches this tell no program from another. */
static const float STOCK_COSINE = 0.7F;

const description_weights learned_description_weights = {0.6F, -3.51F, 19.66F};

static void add_text(float *sum, const model *m, const char *text, size_t length, float weight) {
    sightings found = {0};
    list_reserve(&found, 1);
    sight_description(&found, text, length);
    g_autofree bag *words = bag_from(&found);
    float vector[VECTOR_WIDTH];
    embed(vector, m, words);
    make_unit(vector, VECTOR_WIDTH);
    for (size_t k = 0; k < VECTOR_WIDTH; k++) sum[k] += weight * vector[k];
}

point point_described(const model *m, const point *code, const char *description,
                      const description_weights *weights) {
    float sum[VECTOR_WIDTH];
    for (size_t k = 0; k < VECTOR_WIDTH; k++) sum[k] = (float)code->bytes[k] * code->scale;
    add_text(sum, m, description, strcspn(description, "\n"), weights->text);
    add_text(sum, m, description, strlen(description), weights->text);
    return point_from(sum);
}

/* Where its members have several, the first in alphabetical order stands for them. */
static const char *description_of(const cohort *c, const program_set *set) {
    const char *first = NULL;
    for (uint32_t m = 0; m < set->member_count; m++) {
        const char *own = c->programs[set->members[m]].submission->description;
        if (own && (!first || strcmp(own, first) < 0)) first = own;
    }
    return first;
}

/* Of the titles, or of what follows them: whether all are much the same, as a form's words are. */
static bool are_stock(const model *m, const cohort *c, bool of_titles) {
    float sum[VECTOR_WIDTH] = {0}, count = 0;
    for (uint32_t s = 0; s < c->set_count; s += 1 + c->set_count / STOCK_SAMPLE) {
        const char *text = description_of(c, &c->sets[s]);
        if (!text) continue;
        if (!of_titles) text += strcspn(text, "\n");
        if (!*text) continue;
        add_text(sum, m, text, of_titles ? strcspn(text, "\n") : strlen(text), 1);
        count++;
    }
    float length = make_unit(sum, VECTOR_WIDTH);
    return count >= LEAST_STOCK && length * length - count >= STOCK_COSINE * count * (count - 1);
}

/* NULL if nothing is left. The caller frees it. */
static char *without_stock(const char *description, bool titles, bool texts) {
    if (!description) return NULL;
    const char *text = description + strcspn(description, "\n");
    const char *start = titles ? text + (*text == '\n') : description;
    const char *end = texts ? text : text + strlen(text);
    return start < end ? g_strndup(start, end - start) : NULL;
}

typedef struct {
    const model *model;
    const cohort *cohort;
    char **descriptions; /* For each point. */
    const described_sets *found;
} placing;

static void place_one(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const placing *job = context;
    const cohort *c = job->cohort;
    const program_set *set = &c->sets[job->found->sets[index]];
    point made = point_described(job->model, c->representations[set->members[0]],
                                 job->descriptions[index], &learned_description_weights);
    space_put(&job->found->points, index, &made);
}

described_sets find_described(const model *m, const cohort *c, const akin_options *options) {
    described_sets d = {.sets = g_new(uint32_t, c->set_count),
                        .places = g_new(uint32_t, c->set_count)};
    uint32_t count = 0;
    bool stock_titles = are_stock(m, c, true), stock_texts = are_stock(m, c, false);
    g_auto(GStrv) texts = g_new0(char *, c->set_count + 1);
    for (uint32_t s = 0; s < c->set_count; s++) {
        d.sets[count] = s;
        texts[count] = without_stock(description_of(c, &c->sets[s]), stock_titles, stock_texts);
        d.places[s] = texts[count] ? count++ : NO_SET;
    }
    d.points = space_new(count);
    if (count)
        parallel_run(&(parallel_loop){NULL, count, &(placing){m, c, texts, &d}, .each = place_one},
                     options);
    return d;
}

void described_clear(described_sets *d) {
    space_clear(&d->points);
    g_free(d->sets);
    g_free(d->places);
}

void add_described_neighbours(set_pair_list *pairs, const described_sets *d,
                              const akin_options *options) {
    if (!d->points.count) return;
    set_pair_list near = space_nearest(&d->points, NEIGHBOURS, NULL, options);
    for (size_t i = 0; i < near.count; i++)
        *list_push(pairs) = (set_pair){d->sets[near.at[i].a], d->sets[near.at[i].b], 0};
    g_free(near.at);
}

/* A program is taken to have one partner, so the odds fall with the number of others. */
void score_described(set_pair *pairs, size_t count, const described_sets *d) {
    if (d->points.count < 2) return;
    const description_weights *w = &learned_description_weights;
    float base = w->base - logf((float)MIN(d->points.count, MANY) - 1);
    for (set_pair *p = pairs; p < pairs + count; p++) {
        set_pair points = {d->places[p->a], d->places[p->b], 0};
        if (points.a == NO_SET || points.b == NO_SET) continue;
        space_measure(&d->points, &points, 1, &(akin_options){.jobs = 1});
        p->score = logistic(base + w->slope * points.score);
    }
}
