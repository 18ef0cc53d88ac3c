/* Runs the searches for functions and for fragments, and makes one result of what they found. */
#include "base/error.h"
#include "duplicates/files.h"
#include "duplicates/fragments.h"
#include "duplicates/left_out.h"
#include "functions/clones.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    akin_duplicates view; /* First, so that a pointer to it is a pointer to this. */
    akin_clone *clones;
    GStringChunk *texts;
} result;

static int by_containing(const void *key, const void *item) {
    stretch s = *(const stretch *)key, f = ((const named_function *)item)->where;
    return s.source == f.source && s.first >= f.first && s.first < f.end ? 0 : stretch_order(s, f);
}

static const char *function_around(const findings *found, stretch s) {
    if (!found->functions.count) return NULL;
    const named_function *f =
        bsearch(&s, found->functions.at, found->functions.count, sizeof *f, by_containing);
    return f && s.end <= f->where.end ? f->name : NULL;
}

static akin_clone_class make_class(akin_clone *clones, const source_set *sources,
                                   const findings *found, found_class class) {
    const found_copy *copies = found->copies.at + class.first;
    akin_clone_class made = {clones, class.count,
                             .lines_saved = lines_saved(sources, copies, class.count)};
    size_t outside_tests = 0;
    for (size_t i = 0; i < class.count; i++) {
        stretch s = copies[i].where;
        clones[i] = (akin_clone){
            .region = stretch_region(sources, s),
            .first_token = s.first,
            .tokens = stretch_length(s),
            .function = function_around(found, s),
            .fingerprint = stretch_fingerprint(sources, s),
            .kind = copies[i].kind,
            .score = copies[i].score,
        };
        made.kind = MAX(made.kind, copies[i].kind);
        outside_tests += !(sources->at[s.source].marks[s.end - 1] & MARK_TEST);
    }
    made.in_tests = outside_tests < 2;
    return made;
}

static int by_rank(const void *a, const void *b) {
    const akin_clone_class *x = a, *y = b;
    if (x->in_tests != y->in_tests) return x->in_tests - y->in_tests;
    if (x->lines_saved != y->lines_saved) return x->lines_saved > y->lines_saved ? -1 : 1;
    if (x->kind != y->kind) return (int)x->kind - (int)y->kind;
    const akin_region *r = &x->clones->region, *s = &y->clones->region;
    if (r->file != s->file) return strcmp(r->file->path, s->file->path);
    if (r->start != s->start) return r->start < s->start ? -1 : 1;
    return x->clones < y->clones ? -1 : 1;
}

static void make_classes(result *r, const source_set *sources, const findings *found,
                         size_t of_functions) {
    size_t count = 0;
    akin_clone_class *classes = g_new(akin_clone_class, found->classes.count + 1);
    r->clones = g_new(akin_clone, found->copies.count + 1);
    for (size_t i = 0; i < found->classes.count; i++) {
        found_class class = found->classes.at[i];
        if (!class.count) continue;
        classes[count] = make_class(r->clones + class.first, sources, found, class);
        classes[count++].unit = i < of_functions ? AKIN_UNIT_FUNCTION : AKIN_UNIT_FRAGMENT;
    }
    qsort(classes, count, sizeof *classes, by_rank);
    r->view.classes = classes;
    r->view.class_count = count;
}

/* Leaves the copies in the order of their places, and so in no classes. */
static akin_file_measures *measure_files(const source_set *sources, findings *found) {
    akin_file_measures *files = g_new(akin_file_measures, sources->count);
    for (size_t i = 0; i < sources->count; i++) {
        const source *s = &sources->at[i];
        files[i] = (akin_file_measures){s->file, s->line_count, s->count, .is_test = s->is_test};
    }
    if (found->copies.count)
        qsort(found->copies.at, found->copies.count, sizeof(found_copy), found_copy_order);
    uint32_t counted_tokens = 0, counted_lines = 0;
    for (size_t i = 0; i < found->copies.count; i++) {
        stretch s = found->copies.at[i].where;
        akin_file_measures *m = &files[s.source];
        if (!m->duplicated_tokens) counted_tokens = counted_lines = 0;
        if (s.end <= counted_tokens) continue;
        const source *in = &sources->at[s.source];
        uint32_t lines_before = source_line(in, in->starts[s.first]) - 1;
        uint32_t last_line = lines_before + stretch_lines(sources, s);
        m->duplicated_tokens += s.end - MAX(s.first, counted_tokens);
        m->duplicated_lines += last_line - MAX(lines_before, counted_lines);
        counted_tokens = s.end;
        counted_lines = last_line;
    }
    return files;
}

static result *make_result(const source_set *sources, findings *found, size_t of_functions,
                           bool explain) {
    result *r = g_new0(result, 1);
    make_classes(r, sources, found, of_functions);
    r->view.files = measure_files(sources, found);
    r->view.file_count = sources->count;
    r->view.notices = g_steal_pointer(&found->notices.at);
    r->view.notice_count = found->notices.count;
    r->view.model = found->model;
    r->texts = g_steal_pointer(&found->texts);
    left_out_list left_out = explain ? left_out_find(sources, found) : (left_out_list){0};
    r->view.left_out = left_out.at;
    r->view.left_out_count = left_out.count;
    return r;
}

static void findings_clear(findings *found) {
    g_free(found->copies.at);
    g_free(found->classes.at);
    g_free(found->functions.at);
    g_free(found->quiet.at);
    g_free(found->notices.at);
    if (found->texts) g_string_chunk_free(found->texts);
}

static void note_open_marks(findings *found, const source_set *sources) {
    for (const source *s = sources->at; s < sources->at + sources->count; s++)
        if (s->has_open_mark)
            *list_push(&found->notices) = (akin_notice){
                s->file->path,
                "a mark such as CPD-OFF has no end, so it hides the rest of the file", false};
}

static bool has_code(const source_set *sources) {
    for (size_t i = 0; i < sources->count; i++)
        if (sources->at[i].count) return true;
    return false;
}

akin_status akin_duplicates_find(akin_duplicates **out, const akin_collection *collection,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err) {
    *out = NULL;
    static const akin_duplicates_options defaults;
    if (!wanted) wanted = &defaults;
    unsigned units = wanted->units ? wanted->units : AKIN_UNIT_FUNCTION | AKIN_UNIT_FRAGMENT;
    source_set sources = sources_read(collection, wanted, options);
    findings found = {.texts = g_string_chunk_new(4096)};
    akin_status status =
        has_code(&sources) ? AKIN_OK : fail(err, AKIN_EEMPTY, "nothing to compare: found no code");
    if (!status && units & AKIN_UNIT_FUNCTION)
        status = function_clones_find(&found, &sources, wanted, options, err);
    size_t of_functions = found.classes.count;
    if (!status && units & AKIN_UNIT_FRAGMENT) {
        fragments_find(&found, &sources, wanted->list_left_out, options);
        if (found.classes.count) files_join(&found, &sources);
    }
    if (!status) {
        note_open_marks(&found, &sources);
        *out = &make_result(&sources, &found, of_functions, wanted->list_left_out)->view;
        (*out)->collection = collection;
    }
    findings_clear(&found);
    sources_free(&sources);
    return status;
}

void akin_duplicates_free(akin_duplicates *duplicates) {
    result *r = (result *)duplicates;
    if (!r) return;
    g_free((void *)duplicates->classes);
    g_free((void *)duplicates->files);
    g_free((void *)duplicates->notices);
    g_free((void *)duplicates->left_out);
    g_free(r->clones);
    g_string_chunk_free(r->texts);
    g_free(r);
}
