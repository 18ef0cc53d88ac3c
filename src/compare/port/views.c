#include "compare/port/views.h"

#include "base/parallel.h"

enum { MOST_OPERANDS = 6 };

typedef struct {
    const trees *trees;
    sightings found;
} sighter;

static void see(sighter *s, feature_kind kind, uint64_t hash) { sight(&s->found, kind, hash, 0); }

/* What a step is to its parent. */
typedef struct {
    uint64_t head;  /* With a literal's value. */
    uint64_t shape; /* With the heads of its operands. */
    uint64_t whole; /* With all that is below it. */
} summary;

static summary see_step(sighter *s, const step *at, uint32_t parent) {
    const step *number = number_in(s->trees, at);
    uint64_t head = at->head;
    if (kind_of_step(at) == STEP_NAME) see(s, FEATURE_CALL, s->trees->names.at[at->label].spelling);
    if (number || kind_of_step(at) == STEP_STRING) {
        head = number ? mix(STEP_NUMBER, number->label) : mix(STEP_STRING, at->label);
        see(s, FEATURE_NUMBER, head);
    }
    see(s, FEATURE_STEP, at->head);
    see(s, FEATURE_CONTEXT, mix(parent, head));
    if (at->size == 1) return (summary){head, head, head};

    summary made = {head, head, head};
    uint64_t deeper = head;
    int count = 0;
    for (const step *c = at + 1; c < at + at->size; c += c->size) {
        summary operand = see_step(s, c, at->head);
        if (count++ >= MOST_OPERANDS) continue;
        made.shape = mix(made.shape, operand.head);
        made.whole = mix(made.whole, operand.whole);
        deeper = mix(deeper, operand.shape);
        if (c->size > 1) see(s, FEATURE_EXPRESSION, mix(at->head, operand.shape));
    }
    see(s, FEATURE_OPERATION, made.shape);
    if (deeper != made.shape) see(s, FEATURE_OPERATION, deeper);
    if (made.whole != deeper) see(s, FEATURE_OPERATION, made.whole);
    return made;
}

/* What a statement is, in brief: an assignment or a test with the head of its value. */
static uint64_t outline_of(const step *s) {
    if (s->size == 1 || kind_of_step(s) == STEP_NAME) return s->head;
    const step *last = s + 1;
    while (last + last->size < s + s->size) last += last->size;
    return mix(mix(s->head, s[1].head), last->head);
}

static bag *logic_of(const trees *t, const routine *r) {
    sighter s = {t, {0}};
    uint64_t previous = 0, outlines[2] = {0};
    see(&s, FEATURE_LETTER, r->parameters);
    for (size_t i = 0; i < r->statements.count; i++) {
        summary whole = see_step(&s, steps_of(r, i), 0);
        uint64_t outline = outline_of(steps_of(r, i));
        see(&s, FEATURE_LOOP, mix(outline, r->statements.at[i].control & 63));
        see(&s, FEATURE_STEPS, mix(previous, whole.shape));
        see(&s, FEATURE_FLOW, mix(outlines[0], outline));
        see(&s, FEATURE_FLOW, mix(mix(outlines[1], outlines[0]), outline));
        previous = whole.shape;
        outlines[1] = outlines[0];
        outlines[0] = outline;
    }
    see(&s, FEATURE_FLOW, mix(outlines[0], 0));
    return bag_from(&s.found);
}

typedef struct {
    const trees *trees;
    bag **bags;
} logic_job;

static void find_logic(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    const logic_job *job = context;
    job->bags[index] = logic_of(job->trees, &job->trees->routines.at[index]);
}

static term_table names_table(const trees *t, const akin_options *options) {
    size_t *starts = g_new0(size_t, t->routines.count + 1);
    g_autofree uint32_t *last_user = g_new0(uint32_t, t->names.count + 1);
    LIST(weighted) items = {0};
    list_reserve(&items, 1);
    for (uint32_t i = 0; i < t->routines.count; i++) {
        const routine *r = &t->routines.at[i];
        for (size_t k = 0; k < TITLE_COUNT + r->steps.count; k++) {
            const step *s = k < TITLE_COUNT ? NULL : &r->steps.at[k - TITLE_COUNT];
            if (s && kind_of_step(s) != STEP_NAME) continue;
            uint32_t id = s ? s->label : r->titles[k];
            if (last_user[id] != i + 1) *list_push(&items) = (weighted){id, 1};
            last_user[id] = i + 1;
        }
        starts[i + 1] = items.count;
    }
    return terms_from_rows(t, (run_table){starts, items.at}, t->names.count, false, options);
}

views views_of(const trees *t, const akin_options *options) {
    size_t count = t->routines.count;
    g_autofree bag **bags = g_new(bag *, count + 1);
    parallel_run(&(parallel_loop){NULL, count, &(logic_job){t, bags}, .each = find_logic}, options);
    views made = {.logic = terms_from_bags(t, bags, options)};
    for (size_t i = 0; i < count; i++) {
        g_free(bags[i]);
        bags[i] = t->routines.at[i].words;
    }
    made.words = terms_from_bags(t, bags, options);
    made.names = names_table(t, options);
    return made;
}

void views_clear(views *v) {
    terms_clear(&v->logic);
    terms_clear(&v->words);
    terms_clear(&v->names);
}
