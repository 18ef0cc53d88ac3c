#include "compare/meaning/described.h"

#include "compare/meaning/embed.h"
#include "compare/meaning/features.h"
#include "compare/meaning/gather.h"
#include "learn/logistic.h"
#include "shards/paging.h"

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
        if (own) paging_touch(own, strlen(own));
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
    const cells *code;
    bool stock_titles, stock_texts;
} placing;

/* NULL if there is none. The caller frees it. */
static char *description_at(const placing *job, uint32_t index) {
    const program_set *set = &job->cohort->sets[job->code->order[index]];
    return without_stock(description_of(job->cohort, set), job->stock_titles, job->stock_texts);
}

static point place_one(const void *context, part_reader *reader, uint32_t index) {
    const placing *job = context;
    g_autofree char *description = description_at(job, index);
    if (!description) return (point){0};
    const point *code = space_read(reader, &job->code->points, &(point_range){index, 1});
    return point_described(job->model, code, description, &learned_description_weights);
}

described_points find_described(const model *m, const cohort *c, const cells *code,
                                const akin_options *options) {
    placing job = {m, c, code, are_stock(m, c, true), are_stock(m, c, false)};
    described_points d = {.has_one = g_new(bool, c->set_count)};
    for (uint32_t p = 0; p < c->set_count; p++) {
        g_autofree char *description = description_at(&job, p);
        d.count += d.has_one[p] = description;
    }
    if (d.count > 1)
        d.points =
            space_from((point_source){c->set_count, &job, place_one, NULL}, "describing", options);
    return d;
}

void described_clear(described_points *d) {
    space_spend(&d->points);
    g_free(d->has_one);
}

stage *search_described(const described_points *d, const akin_options *options) {
    g_autofree uint32_t *members = g_new(uint32_t, d->count);
    size_t count = 0;
    for (uint32_t p = 0; p < d->points.count; p++)
        if (d->has_one[p]) members[count++] = p;
    search_request request = {NEIGHBOURS, .within = &d->points};
    return find_nearest_among(members, count, request, options);
}

/* A program is taken to have one partner, so the odds fall with the number of others. From MANY up
 * to a large collection, its partners are taken to grow too. */
void score_described(set_pair *pairs, const float *cosines, size_t count,
                     const described_points *d) {
    const description_weights *w = &learned_description_weights;
    float others = ((float)MIN(d->count, MANY) - 1) * MAX((float)d->count / SMALL_COLLECTION, 1);
    float base = w->base - logf(others);
    for (size_t i = 0; i < count; i++)
        if (d->has_one[pairs[i].a] && d->has_one[pairs[i].b])
            pairs[i].score = logistic(base + w->slope * cosines[i]);
}
