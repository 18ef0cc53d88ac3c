#include "decide/gate/survey.h"

#include "base/order.h"
#include "base/parallel.h"
#include "decide/gate/root.h"

static void locate_file(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    survey *s = context;
    s->files[index].path = path_from_root(s->root, s->files[index].file->path);
}

/* The longer first, of two that start together. */
static int by_place(const void *left, const void *right, G_GNUC_UNUSED void *unused) {
    const surveyed_copy *a = *(surveyed_copy *const *)left, *b = *(surveyed_copy *const *)right;
    const akin_region *x = &a->clone->region, *y = &b->clone->region;
    return ORDER(a->in, b->in) ?: ORDER(x->start, y->start) ?: ORDER(y->end, x->end);
}

static int by_rank(const void *left, const void *right, G_GNUC_UNUSED void *unused) {
    const surveyed_copy *a = *(surveyed_copy *const *)left, *b = *(surveyed_copy *const *)right;
    return a->is_near_miss - b->is_near_miss ?: !b->container - !a->container;
}

static bool contains(const surveyed_copy *earlier, const surveyed_copy *c) {
    return earlier && earlier->in == c->in && c->clone->region.end <= earlier->clone->region.end;
}

/* Both sorts are stable. */
static void find_containers(survey *s) {
    g_qsort_with_data(s->order, (int)s->copies.count, sizeof *s->order, by_place, NULL);
    const surveyed_copy *outer = NULL, *outer_near_miss = NULL;
    for (size_t i = 0; i < s->copies.count; i++) {
        surveyed_copy *c = s->order[i];
        if (contains(outer, c))
            c->container = outer;
        else if (!c->is_near_miss)
            outer = c;
        else if (contains(outer_near_miss, c))
            c->container = outer_near_miss;
        else
            outer_near_miss = c;
    }
    g_qsort_with_data(s->order, (int)s->copies.count, sizeof *s->order, by_rank, NULL);
}

static void add_copies(survey *s, const akin_duplicates *found, bool are_near_misses,
                       GHashTable *by_file) {
    for (size_t i = 0; found && i < found->class_count; i++) {
        const akin_clone_class *class = &found->classes[i];
        for (const akin_clone *c = class->clones; c < class->clones + class->clone_count; c++)
            *list_push(&s->copies) = (surveyed_copy){
                class, c, are_near_misses, .in = g_hash_table_lookup(by_file, c->region.file)};
    }
}

survey survey_of(const akin_duplicates *found, const akin_duplicates *near_misses, const char *root,
                 unsigned jobs) {
    survey s = {g_new0(surveyed_file, found->file_count), found->file_count,
                g_hash_table_new(g_str_hash, g_str_equal), .root = root, .jobs = jobs};
    g_autoptr(GHashTable) by_file = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < s.file_count; i++) {
        s.files[i].file = found->files[i].file;
        g_hash_table_insert(by_file, (void *)s.files[i].file, &s.files[i]);
    }
    parallel_run(&(parallel_loop){.count = s.file_count, .context = &s, .each = locate_file},
                 &(akin_options){.jobs = jobs});
    for (size_t i = 0; i < s.file_count; i++)
        g_hash_table_insert(s.by_path, s.files[i].path, &s.files[i]);

    add_copies(&s, found, false, by_file);
    add_copies(&s, near_misses, true, by_file);
    s.order = g_new(surveyed_copy *, s.copies.count);
    for (size_t i = 0; i < s.copies.count; i++) s.order[i] = &s.copies.at[i];
    find_containers(&s);
    return s;
}

static void sample_file(void *context, G_GNUC_UNUSED void *scratch, size_t index) {
    surveyed_file *f = (surveyed_file *)context + index;
    if (f->wants_samples && !f->samples.count) f->samples = samples_of(f->file);
}

static void find_samples(surveyed_copy *c) {
    const sample_list *all = &c->in->samples;
    size_t first = FIRST_WHERE(i, 0, all->count, all->at[i].start >= c->clone->region.start);
    size_t end = first;
    while (end < all->count && all->at[end].end <= c->clone->region.end) end++;
    for (size_t i = first; i < end; i++) all->at[i].is_in_copy = true;
    c->samples = all->at + first;
    c->sample_count = end - first;
}

void survey_sample(survey *s) {
    parallel_run(&(parallel_loop){.count = s->file_count, .context = s->files, .each = sample_file},
                 &(akin_options){.jobs = s->jobs});
    for (size_t i = 0; i < s->copies.count; i++)
        if (s->copies.at[i].in->samples.count) find_samples(&s->copies.at[i]);
}

void survey_clear(survey *s) {
    for (size_t i = 0; i < s->file_count; i++) {
        g_free(s->files[i].path);
        g_free(s->files[i].samples.at);
    }
    g_free(s->files);
    g_clear_pointer(&s->by_path, g_hash_table_unref);
    g_free(s->copies.at);
    g_free(s->order);
}
