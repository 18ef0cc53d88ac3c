#include "tools/train/corpus.h"

#include "base/order.h"
#include "base/parallel.h"
#include "compare/meaning/features.h"
#include "learn/course.h"
#include "syntax/functions.h"

#include <math.h>
#include <string.h>

enum {
    HELD_OUT = 20,       /* One group in so many is for validation. */
    LARGEST_BAG = 4000,  /* A larger program is mostly a library that it carries along. */
    LEAST_FEATURES = 40, /* Of a function with no doc comment. */
    LEAST_DOC_FEATURES = 6,
};

typedef struct {
    uint64_t group; /* A hash of its problem's name, or of its function's text. */
    example example;
} sample;

typedef struct {
    sample *at;
    size_t count, capacity;
    size_t too_large; /* Left out. */
} sample_list;

typedef struct {
    const akin_submission *submissions;
    const char *const *problems;
    sample_list *found; /* For each submission. */
} harvest;

typedef struct {
    program_reader *programs;
    syntax_reader *syntax;
} readers;

static void *new_readers(G_GNUC_UNUSED void *context) {
    readers made = {program_reader_new(NULL), syntax_reader_new()};
    return g_memdup2(&made, sizeof made);
}

static void free_readers(void *scratch) {
    readers *r = scratch;
    program_reader_free(r->programs);
    syntax_reader_free(r->syntax);
    g_free(r);
}

static example example_of_code(readers *r, const akin_submission *submission) {
    program p;
    const node *normal_form = program_read(&p, r->programs, submission);
    sightings found = sight_program(&p, normal_form);
    program_clear(&p);
    return (example){bag_from(&found), submission->files->language};
}

static example example_of_text(const char *text, size_t length) {
    sightings found = {0};
    sight_description(&found, text, length);
    return (example){bag_from(&found), NULL};
}

/* Takes the example. */
static bool keep(sample_list *list, uint64_t group, example e, uint32_t least_features) {
    bool useful = e.bag->count >= least_features && e.bag->count <= LARGEST_BAG;
    list->too_large += e.bag->count > LARGEST_BAG;
    if (useful) *list_push(list) = (sample){group, e};
    if (!useful) g_free(e.bag);
    return useful;
}

static void harvest_function(sample_list *list, readers *r, const akin_file *file,
                             function_span f) {
    g_autoptr(GString) code = g_string_new_len(file->text + f.start, f.end - f.start);
    if (f.doc_start >= f.start && f.doc_end <= f.end)
        g_string_erase(code, f.doc_start - f.start, f.doc_end - f.doc_start);
    uint64_t group = XXH3_64bits(code->str, code->len);
    if (!is_one_function(r->syntax, file->language, code))
        g_string_append(g_string_prepend(code, "class A {\n"), "\n}\n");
    example doc = example_of_text(file->text + f.doc_start, f.doc_end - f.doc_start);
    akin_file alone = {
        .path = file->path, .language = file->language, .text = code->str, .length = code->len};
    example body = example_of_code(r, &(akin_submission){.files = &alone, .file_count = 1});
    if (keep(list, group, body, doc.bag->count >= LEAST_DOC_FEATURES ? 1 : LEAST_FEATURES)) {
        keep(list, group, doc, LEAST_DOC_FEATURES);
    } else {
        g_free(doc.bag);
    }
}

static void harvest_submission(void *context, void *scratch, size_t index) {
    const harvest *h = context;
    readers *r = scratch;
    const akin_submission *s = &h->submissions[index];
    const char *problem = h->problems ? h->problems[index] : s->problem;
    sample_list *list = &h->found[index];
    if (s->file_count && (problem || s->description)) {
        const char *name = problem ? problem : s->name;
        uint64_t group = XXH3_64bits(name, strlen(name));
        /* The rows of a problem mostly stand together. */
        bool repeats =
            index && problem == s[-1].problem && g_strcmp0(s->description, s[-1].description) == 0;
        if (keep(list, group, example_of_code(r, s), 1) && s->description && !repeats)
            keep(list, group, example_of_text(s->description, strlen(s->description)), 1);
        return;
    }
    for (const akin_file *file = s->files; file < s->files + s->file_count; file++) {
        function_list functions = find_functions(r->syntax, file);
        for (size_t i = 0; i < functions.count; i++)
            harvest_function(list, r, file, functions.at[i]);
        g_free(functions.at);
    }
}

/* By group, and then by content, so that equal examples are neighbours. */
static int compare_samples(const void *left, const void *right) {
    const sample *a = left, *b = right;
    const bag *x = a->example.bag, *y = b->example.bag;
    int order = ORDER(a->group, b->group) ?: ORDER(x->count, y->count);
    return order ?: memcmp(x->features, y->features, x->count * sizeof(feature));
}

static source arrange(sample_list *all) {
    source s = {0};
    list_sort(all, compare_samples);
    const sample *kept = NULL;
    example_group *group = NULL;
    for (const sample *next = all->at; next < all->at + all->count; next++) {
        if (kept && compare_samples(kept, next) == 0) {
            g_free(next->example.bag);
            continue;
        }
        if (!kept || kept->group != next->group) {
            group_list *list = next->group % HELD_OUT ? &s.taught : &s.held_out;
            *(group = list_push(list)) = (example_group){s.examples.count, 0};
        }
        *list_push(&s.examples) = next->example;
        group->count++;
        s.share += next->example.bag->count;
        kept = next;
    }
    /* A large source counts for more but drowns no other, and so does one with large groups. */
    s.share = sqrt(s.share * (1 + log2(group_size_in(&s))));
    return s;
}

static void source_clear(source *s) {
    for (size_t i = 0; i < s->examples.count; i++) g_free(s->examples.at[i].bag);
    g_free(s->examples.at);
    g_free(s->taught.at);
    g_free(s->held_out.at);
}

bool corpus_add(corpus *c, size_t *too_large, const akin_collection *collection,
                const char *const *problems, const akin_options *options) {
    size_t count;
    harvest h = {akin_collection_submissions(collection, &count), problems, NULL};
    h.found = g_new0(sample_list, count);
    parallel_run(
        &(parallel_loop){"parsing", count, &h, harvest_submission, new_readers, free_readers},
        options);
    sample_list all = {0};
    for (sample_list *list = h.found; list < h.found + count; list++) {
        for (size_t i = 0; i < list->count; i++) *list_push(&all) = list->at[i];
        all.too_large += list->too_large;
        g_free(list->at);
    }
    g_free(h.found);
    *too_large = all.too_large;
    source s = arrange(&all);
    g_free(all.at);
    bool enough = s.taught.count >= LEAST_GROUPS_TO_TEACH;
    if (enough) *list_push(c) = s;
    if (!enough) source_clear(&s);
    return enough;
}

void corpus_clear(corpus *c) {
    for (size_t i = 0; i < c->count; i++) source_clear(&c->at[i]);
    g_free(c->at);
}
