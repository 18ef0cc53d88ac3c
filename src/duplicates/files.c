/* Files are grouped by the shapes of their tokens after the imports. A group becomes a class if it
 * says what two classes or more did. */
#include "duplicates/files.h"

#include "base/label.h"
#include "duplicates/likeness.h"

#include <stdlib.h>

typedef struct {
    stretch code;
    uint64_t shape;
    uint32_t group; /* The place of its first file, among the sorted ones. */
    uint32_t parts; /* For that file: the classes that the group would replace. */
} whole_file;

typedef LIST(whole_file) file_list;

static int by_shape(const void *a, const void *b) {
    const whole_file *x = a, *y = b;
    if (x->shape != y->shape) return x->shape < y->shape ? -1 : 1;
    return stretch_order(x->code, y->code);
}

/* A hash of a file's size, and of a sample of its shapes. */
static whole_file whole_file_of(const source_set *sources, uint32_t index) {
    enum { SAMPLE = 256 };
    const source *s = &sources->at[index];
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

/* Those that hold two copies or more. `places` gets the place of each, from 1. */
static file_list group_files(uint32_t *places, const findings *found, const source_set *sources) {
    g_autofree uint32_t *held = g_new0(uint32_t, sources->count);
    for (size_t i = 0; i < found->copies.count; i++) held[found->copies.at[i].where.source]++;
    file_list files = {0};
    for (uint32_t i = 0; i < sources->count; i++)
        if (held[i] > 1) *list_push(&files) = whole_file_of(sources, i);
    if (files.count) qsort(files.at, files.count, sizeof *files.at, by_shape);
    for (uint32_t i = 0, group = 0; i < files.count; i++) {
        if (i && !are_copies(sources, &files.at[group], &files.at[i])) group = i;
        files.at[i].group = group;
        places[files.at[i].code.source] = i + 1;
    }
    return files;
}

/* The first file of the group that holds all copies of a class, each in a file of its own. */
static whole_file *group_of(const file_list *files, const uint32_t *places, const findings *found,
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

void files_join(findings *found, const source_set *sources) {
    g_autofree uint32_t *places = g_new0(uint32_t, sources->count);
    file_list files = group_files(places, found, sources);
    if (!files.at) return;
    found_class *classes = found->classes.at, *end = classes + found->classes.count;
    for (const found_class *c = classes; c < end; c++) {
        whole_file *group = group_of(&files, places, found, *c);
        if (group) group->parts++;
    }
    for (found_class *c = classes; c < end; c++) {
        const whole_file *group = group_of(&files, places, found, *c);
        if (group && group->parts > 1) c->count = 0;
    }
    for (size_t i = 0; i < files.count; i++) {
        const whole_file *f = &files.at[i], *group = &files.at[f->group];
        if (group->parts < 2) continue;
        if (f == group) *list_push(&found->classes) = (found_class){found->copies.count, 0};
        *list_push(&found->copies) = copy_of(sources, group->code, f->code);
        found->classes.at[found->classes.count - 1].count++;
    }
    g_free(files.at);
}
