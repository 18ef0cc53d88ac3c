/* A batch is a few programs of each of a few problems, and its pairs are drawn among those. So a
 * program is encoded once for many pairs. */
#include "compare/methods/onespace/syllabus.h"

#include "base/order.h"
#include "learn/dice.h"

enum {
    HELD_OUT = 12, /* One problem in so many. */
    LEAST_HELD_OUT = 4,
    PROBLEMS_A_BATCH = 16,
    PROGRAMS_EACH = 4,
    PAIRS_AN_EPOCH = 25,
    TESTED_PROBLEMS = 100,
    TESTED_EACH = 10,
    USUAL_LENGTH = 150, /* A longer program is drawn that much less often, so all cost alike. */
    LONGEST = 50000,
};

typedef struct {
    uint64_t problem, content;
    const reading *reading;
} entry;

static int by_problem(const void *a, const void *b) {
    const entry *x = a, *y = b;
    return ORDER(x->problem, y->problem) ?: ORDER(x->content, y->content);
}

static uint64_t hash_of_reading(const reading *r) {
    uint64_t seed = mix(g_str_hash(r->language->name), XXH3_64bits(r->metrics, sizeof r->metrics));
    return XXH3_64bits_withSeed(r->rows, r->length * sizeof *r->rows, seed);
}

static bool has_two_languages(const syllabus *s, problem p) {
    for (uint32_t i = 1; i < p.count; i++)
        if (s->programs[p.first + i]->language != s->programs[p.first]->language) return true;
    return false;
}

syllabus syllabus_new(reading *const *readings, const char *const *problems, size_t count) {
    syllabus s = {.programs = g_new(const reading *, count + 1)};
    g_autofree entry *entries = g_new(entry, count + 1);
    for (size_t i = 0; i < count; i++) {
        if (!readings[i] || !problems[i]) continue;
        s.too_large += readings[i]->length > LONGEST;
        if (readings[i]->length <= LONGEST)
            entries[s.program_count++] = (entry){XXH3_64bits(problems[i], strlen(problems[i])),
                                                 hash_of_reading(readings[i]), readings[i]};
    }
    qsort(entries, s.program_count, sizeof *entries, by_problem);
    problem_list all = {0};
    for (uint32_t i = 0; i < s.program_count; i++) {
        if (!i || entries[i].problem != entries[i - 1].problem) *list_push(&all) = (problem){i, 0};
        all.at[all.count - 1].count++;
        s.programs[i] = entries[i].reading;
        s.fingerprint = mix(mix(s.fingerprint, entries[i].problem), entries[i].content);
    }
    size_t mixed = 0, paired = 0;
    for (size_t i = 0; i < all.count; i++) {
        mixed += has_two_languages(&s, all.at[i]);
        paired += all.at[i].count > 1;
    }
    s.is_across = 2 * mixed > paired;
    bool can_spare = (s.is_across ? mixed : paired) >= (size_t)HELD_OUT * LEAST_HELD_OUT;
    for (size_t i = 0, place = 0; i < all.count; i++) {
        if (s.is_across ? !has_two_languages(&s, all.at[i]) : all.at[i].count < 2) continue;
        problem_list *list = can_spare && ++place % HELD_OUT == 0 ? &s.held_out : &s.taught;
        *list_push(list) = all.at[i];
    }
    g_free(all.at);
    return s;
}

void syllabus_clear(syllabus *s) {
    g_free(s->programs);
    g_free(s->taught.at);
    g_free(s->held_out.at);
}

size_t steps_in_epoch(const syllabus *s) {
    size_t a_step = PROBLEMS_A_BATCH * PROGRAMS_EACH * (PROGRAMS_EACH - 1) / 2;
    return s->taught.count * PAIRS_AN_EPOCH / a_step + 1;
}

/* Draws without putting back. A language that is drawn already is far less likely. */
static void draw_programs(drawing *d, const syllabus *s, problem p, size_t most, bool by_length,
                          dice *random) {
    const reading *const *programs = s->programs + p.first;
    g_autofree double *chances = g_new(double, p.count);
    for (uint32_t i = 0; i < p.count; i++)
        chances[i] = by_length ? MIN(1, (double)USUAL_LENGTH / programs[i]->length) : 1;
    for (size_t drawn = 0; drawn < MIN(most, p.count); drawn++) {
        double sum = 0;
        uint32_t pick = 0;
        for (uint32_t i = 0; i < p.count; i++)
            if (chances[i] > 0 && dice_share(random) * (sum += chances[i]) < chances[i]) pick = i;
        *list_push(&d->programs) = programs[pick];
        *list_push(&d->problems) = p.first;
        chances[pick] = 0;
        for (uint32_t i = 0; i < p.count; i++)
            if (programs[i]->language == programs[pick]->language) chances[i] /= 100;
    }
}

static void pair_up(drawing *d, const syllabus *s, unsigned ratio) {
    size_t counts[2] = {0};
    for (uint32_t a = 0; a < d->programs.count; a++) {
        for (uint32_t b = a + 1; b < d->programs.count; b++) {
            if (s->is_across && d->programs.at[a]->language == d->programs.at[b]->language)
                continue;
            bool is_true = d->problems.at[a] == d->problems.at[b];
            *list_push(&d->pairs) = (siamese_pair){a, b, is_true, 0};
            counts[is_true]++;
        }
    }
    for (size_t i = 0; i < d->pairs.count; i++) {
        siamese_pair *p = &d->pairs.at[i];
        p->weight = (float)(p->is_true ? 1 : ratio) / (float)((1 + ratio) * counts[p->is_true]);
    }
}

drawing draw_to_learn(const syllabus *s, unsigned ratio, uint64_t seed) {
    drawing d = {0};
    dice random = dice_for(seed, 0);
    size_t wanted = PROBLEMS_A_BATCH;
    for (size_t i = 0; i < s->taught.count; i++) {
        if (dice_below(&random, s->taught.count - i) >= wanted) continue;
        draw_programs(&d, s, s->taught.at[i], PROGRAMS_EACH, true, &random);
        wanted--;
    }
    pair_up(&d, s, ratio);
    return d;
}

drawing draw_to_test(const syllabus *s, unsigned ratio) {
    drawing d = {0};
    dice random = dice_for(0, 0);
    for (size_t i = 0; i < MIN(s->held_out.count, TESTED_PROBLEMS); i++)
        draw_programs(&d, s, s->held_out.at[i], TESTED_EACH, false, &random);
    pair_up(&d, s, ratio);
    return d;
}

void drawing_clear(drawing *d) {
    g_free(d->programs.at);
    g_free(d->problems.at);
    g_free(d->pairs.at);
}
