/* Files are grouped by the shapes of their tokens after the imports. A group becomes a class if it
 * says what two classes or more did. */
#include "compare/fragments/files.h"

#include "base/label.h"
#include "compare/fragments/likeness.h"
#include "represent/source/errand.h"

typedef struct {
    stretch code;
    uint64_t shape;
    uint32_t group; /* The place of its first file, among the sorted ones. */
    uint32_t parts; /* For that file: the classes that the group would replace. */
} whole_file;

typedef LIST(whole_file) whole_files;

static int by_shape(const void *a, const void *b) {
    const whole_file *x = a, *y = b;
    return ORDER(x->shape, y->shape) ?: stretch_order(x->code, y->code);
}

/* A hash of a file's size, and of a sample of its shapes. */
static whole_file whole_file_of(const source_set *sources, uint32_t index) {
    enum { SAMPLE = 256 };
    const source *s = source_at(sources, index);
    whole_file f = {.code = {index, 0, s->count}};
    while (source_rule(s, f.code.first) == AKIN_QUIET_IMPORTS) f.code.first++;
    uint32_t length = stretch_length(f.code);
    f.shape = mix(g_str_hash(s->lang->about.family), length);
    for (uint32_t i = f.code.first; i < s->count; i += length / SAMPLE + 1)
        f.shape = mix(f.shape, shape_loosely(s->shapes[i]));
    return f;
}

static bool are_copies(const source_set *sources, const whole_file *a, const whole_file *b) {
    return a->shape == b->shape && stretches_renamed(sources, a->code, b->code) &&
           !stretch_quiet_rule(sources, a->code) && !stretch_quiet_rule(sources, b->code);
}

/* Of the sources that hold two copies or more. */
static void sample_files(void *held, const errand *e) {
    whole_files files = {0};
    for (uint32_t i = e->first; i < e->end; i++)
        if (((const uint8_t *)held)[i] > 1) *list_push(&files) = whole_file_of(e->sources, i);
    summarise_list(e->out, &files);
}

static void group_files(void *sampled, const errand *e) {
    const whole_files *all = sampled;
    whole_files files = {0};
    list_append(&files, all->at, all->count);
    list_sort(&files, by_shape);
    for (uint32_t i = 0, group = 0; i < files.count; i++) {
        if (i && !are_copies(e->sources, &files.at[group], &files.at[i])) group = i;
        files.at[i].group = group;
    }
    summarise_list(e->out, &files);
}

static bool list_files(whole_files *out, const findings *found, const shelf *from) {
    g_autofree uint8_t *held = g_new0(uint8_t, from->count);
    for (size_t i = 0; i < found->copies.count; i++) {
        uint8_t *count = &held[found->copies.at[i].where.source];
        *count += *count < 2;
    }
    whole_files sampled = {0};
    errand_plan sampling = {NULL, from->count, held, .each = sample_files};
    errand_plan grouping = {NULL, 1, &sampled, .each = group_files};
    bool is_done =
        errands_gather(&sampled, &sampling, from) && errands_gather(out, &grouping, from);
    work_release(from->options, list_bytes(&sampled));
    g_free(sampled.at);
    return is_done;
}

/* The first file of the group that holds all copies of a class, each in a file of its own. */
static whole_file *group_of(const whole_files *files, const uint32_t *places, const findings *found,
                            found_class class) {
    const found_copy *copies = found->copies.at + class.first;
    uint32_t first = places[copies->where.source];
    for (size_t i = 1; first && i < class.count; i++) {
        uint32_t in = copies[i].where.source, place = places[in];
        if (!place || files->at[place - 1].group != files->at[first - 1].group || place == first ||
            in == copies[i - 1].where.source)
            return NULL;
    }
    return first ? &files->at[files->at[first - 1].group] : NULL;
}

bool files_join(findings *found, const shelf *from) {
    whole_files files = {0};
    if (!found->classes.count) return true;
    if (!list_files(&files, found, from)) return false;
    if (!files.at) return true;
    g_autofree uint32_t *places = g_new0(uint32_t, from->count); /* Among the files, from 1. */
    for (uint32_t i = 0; i < files.count; i++) places[files.at[i].code.source] = i + 1;
    found_class *classes = found->classes.at, *end = classes + found->classes.count;
    for (const found_class *c = classes; c < end; c++) {
        whole_file *group = group_of(&files, places, found, *c);
        if (group) group->parts++;
    }
    for (found_class *c = classes; c < end; c++) {
        const whole_file *group = group_of(&files, places, found, *c);
        if (group && group->parts > 1) c->count = 0;
    }
    size_t first = found->copies.count;
    for (size_t i = 0; i < files.count; i++) {
        const whole_file *f = &files.at[i];
        if (files.at[f->group].parts > 1)
            *list_push(&found->copies) = (found_copy){f->code, .is_first = f->group == i};
    }
    add_classes(found, first);
    work_release(from->options, list_bytes(&files));
    g_free(files.at);
    return work_reserve(from->options, (found->copies.count - first) * sizeof(found_copy));
}
