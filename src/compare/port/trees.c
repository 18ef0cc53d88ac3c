#include "compare/port/trees.h"

#include "base/parallel.h"
#include "compare/port/reading.h"
#include "input/within.h"

typedef struct {
    const akin_submission *const *sides;
    const model *model;
    source *sources;
    reading *readings;
} job;

static void *new_reader(G_GNUC_UNUSED void *context) { return syntax_reader_new(); }

static void free_reader(void *reader) { syntax_reader_free(reader); }

static void read_one(void *context, void *reader, size_t index) {
    const job *j = context;
    size_t first_count = j->sides[0]->file_count;
    const akin_submission *side = j->sides[index >= first_count];
    const akin_file *file = &side->files[index >= first_count ? index - first_count : index];
    const char *path = path_within(side, file);
    g_autofree char *alone = *path ? NULL : g_path_get_basename(file->path);
    j->sources[index] = source_read(file, alone ? alone : path);
    j->readings[index] = read_for_port(reader, &j->sources[index], alone ? alone : path, j->model);
}

static uint32_t number_of(GHashTable *numbers, uint32_t label) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(label))) - 1;
}

/* A name stands for a number if all that define it give it that one, and nothing changes it. */
static void take_mention(trees *t, GHashTable *numbers, const mention *m, const source *in) {
    uint32_t number = number_of(numbers, m->label);
    if (number == NONE) {
        number = t->names.count;
        *list_push(&t->names) = (name){.spelling = m->spelling};
        g_hash_table_insert(numbers, GUINT_TO_POINTER(m->label), GUINT_TO_POINTER(number + 1));
    }
    name *n = &t->names.at[number];
    if (m->kind == NAME_READ) return;
    if (!n->writes++) {
        n->value = m->value;
        n->source = in;
    } else if (!m->value.head || m->value.label != n->value.label) {
        n->value.head = 0;
    }
}

static void take_side(trees *t, reading *readings, size_t count) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (const reading *f = readings; f < readings + count; f++) {
        for (size_t i = 0; i < f->mentions.count; i++)
            take_mention(t, numbers, &f->mentions.at[i], f->source);
        for (size_t i = 0; i < f->routines.count; i++) {
            routine *r = list_push(&t->routines);
            *r = f->routines.at[i];
            for (int k = 0; k < TITLE_COUNT; k++) r->titles[k] = number_of(numbers, r->titles[k]);
            t->names.at[r->titles[TITLE_OWN]].bearers++;
            for (step *s = r->steps.at; s < r->steps.at + r->steps.count; s++)
                if (kind_of_step(s) == STEP_NAME) s->label = number_of(numbers, s->label);
        }
        if (f->flaw) *list_push(&t->notices) = (akin_notice){f->source->file->path, f->flaw, true};
        g_free(f->mentions.at);
        g_free(f->routines.at);
    }
}

static bool has_only_tests(const routine *first, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!first[i].about.is_test) return false;
    return true;
}

/* Whoever compares two suites of tests wants them judged as code. */
static void take_suites_for_code(trees *t) {
    if (!t->split || t->split == t->routines.count) return;
    if (has_only_tests(t->routines.at, t->split) ||
        has_only_tests(t->routines.at + t->split, t->routines.count - t->split))
        for (size_t i = 0; i < t->routines.count; i++) t->routines.at[i].about.is_test = false;
}

void trees_read(trees *out, const akin_submission *const sides[2], const model *m,
                const akin_options *options) {
    *out = (trees){0};
    size_t count = sides[0]->file_count + sides[1]->file_count;
    g_autofree reading *readings = g_new0(reading, count + 1);
    out->sources = (source_set){.at = g_new0(source, count + 1), .count = count};
    job j = {sides, m, out->sources.at, readings};
    parallel_run(&(parallel_loop){"parsing", count, &j, read_one, new_reader, free_reader},
                 options);
    take_side(out, readings, sides[0]->file_count);
    out->split = out->routines.count;
    take_side(out, readings + sides[0]->file_count, sides[1]->file_count);
    take_suites_for_code(out);
}

void trees_clear(trees *t) {
    for (size_t i = 0; i < t->routines.count; i++) {
        routine *r = &t->routines.at[i];
        g_free((char *)r->about.name);
        g_free((char *)r->about.owner);
        g_free(r->steps.at);
        g_free(r->statements.at);
        for (int k = 0; k < TITLE_COUNT; k++) g_free(r->title_words[k]);
        g_free(r->words);
        g_free(r->meaning);
    }
    g_free(t->routines.at);
    g_free(t->names.at);
    for (size_t i = 0; i < t->sources.count; i++) source_clear(&t->sources.at[i]);
    g_free(t->sources.at);
    g_free(t->notices.at);
}
