/* Runs the searches for functions and for fragments, and makes one result of what they found. */
#include "base/error.h"
#include "base/order.h"
#include "compare/fragments/fragments.h"
#include "compare/functions/clones.h"
#include "decide/duplicates/left_out.h"
#include "represent/source/errand.h"
#include "shards/paging.h"

typedef struct {
    akin_duplicates view; /* First, so that a pointer to it is a pointer to this. */
    akin_clone *clones;
    GStringChunk *names;
} result;

static int by_containing(const void *key, const void *item) {
    stretch s = *(const stretch *)key, f = ((const named_function *)item)->where;
    return s.source == f.source && s.first >= f.first && s.first < f.end ? 0 : stretch_order(s, f);
}

static const char *function_around(result *r, const findings *found, const akin_file *file,
                                   stretch s) {
    if (!found->functions.count) return NULL;
    const named_function *f =
        bsearch(&s, found->functions.at, found->functions.count, sizeof *f, by_containing);
    if (!f || s.end > f->where.end) return NULL;
    paging_touch(file->text + f->name_start, f->name_end - f->name_start);
    return g_string_chunk_insert_len(r->names, file->text + f->name_start,
                                     f->name_end - f->name_start);
}

/* What only its source can tell of a copy. */
typedef struct {
    uint32_t start, end, first_line, last_line, first_column, last_column;
    uint64_t fingerprint;
    uint32_t is_test;
} description;

typedef struct {
    const found_copy *copies;
    const uint32_t *order; /* By place. */
} describing;

static void describe_copies(void *context, const errand *e) {
    const describing *job = context;
    LIST(description) made = {0};
    for (size_t i = e->first; i < e->end; i++) {
        stretch s = job->copies[job->order[i]].where;
        akin_region r = stretch_region(e->sources, s);
        *list_push(&made) =
            (description){r.start,
                          r.end,
                          r.first_line,
                          r.last_line,
                          r.first_column,
                          r.last_column,
                          stretch_fingerprint(e->sources, s),
                          source_at(e->sources, s.source)->marks[s.end - 1] & MARK_TEST};
    }
    summarise_list(e->out, &made);
}

static int by_place(const void *a, const void *b, void *copies) {
    const found_copy *all = copies;
    return found_copy_order(&all[*(const uint32_t *)a], &all[*(const uint32_t *)b]);
}

/* Makes a clone of each copy, and says which lie in tests. */
static bool make_clones(result *r, bool *is_test, const findings *found, const uint32_t *order,
                        const shelf *from) {
    size_t count = found->copies.count;
    errand_plan plan = {NULL, count, &(describing){found->copies.at, order},
                        .each = describe_copies};
    g_autoptr(stage) described = errands_run(&plan, from);
    if (!described) return false;
    r->clones = g_new(akin_clone, count + 1);
    for (size_t i = 0, share = errand_share(count); i < count; i++) {
        description d = ((const description *)stage_summary(described, i / share).at)[i % share];
        found_copy copy = found->copies.at[order[i]];
        const akin_file *file = from->files[copy.where.source];
        is_test[order[i]] = d.is_test;
        r->clones[order[i]] = (akin_clone){
            .region = {file, d.start, d.end, .first_line = d.first_line, .last_line = d.last_line,
                       .first_column = d.first_column, .last_column = d.last_column},
            .first_token = copy.where.first,
            .tokens = stretch_length(copy.where),
            .function = function_around(r, found, file, copy.where),
            .fingerprint = d.fingerprint,
            .kind = copy.kind,
            .score = copy.score,
        };
    }
    return true;
}

static akin_clone_class make_class(const akin_clone *clones, const bool *is_test, size_t count) {
    akin_clone_class made = {clones, .clone_count = count};
    uint32_t outside_tests = 0, longest = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t lines = clones[i].region.last_line + 1 - clones[i].region.first_line;
        made.lines_saved += MIN(longest, lines);
        longest = MAX(longest, lines);
        made.kind = MAX(made.kind, clones[i].kind);
        outside_tests += !is_test[i];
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
    return ORDER(r->start, s->start) ?: ORDER(x->clones, y->clones);
}

static void make_classes(result *r, const bool *is_test, const findings *found,
                         size_t of_functions) {
    size_t count = 0;
    akin_clone_class *classes = g_new(akin_clone_class, found->classes.count + 1);
    for (size_t i = 0; i < found->classes.count; i++) {
        found_class class = found->classes.at[i];
        if (!class.count) continue;
        classes[count] = make_class(r->clones + class.first, is_test + class.first, class.count);
        classes[count++].unit = i < of_functions ? AKIN_UNIT_FUNCTION : AKIN_UNIT_FRAGMENT;
    }
    qsort(classes, count, sizeof *classes, by_rank);
    r->view.classes = classes;
    r->view.class_count = count;
}

static akin_file_measures *measure_files(const result *r, const findings *found,
                                         const uint32_t *order, const shelf *from) {
    akin_file_measures *files = g_new(akin_file_measures, from->count);
    for (size_t i = 0; i < from->count; i++) {
        source_card card = from->cards[i];
        files[i] = (akin_file_measures){from->files[i], card.line_count, card.count,
                                        .is_test = card.is_test};
    }
    uint32_t counted_tokens = 0, counted_lines = 0;
    for (size_t i = 0; i < found->copies.count; i++) {
        stretch s = found->copies.at[order[i]].where;
        const akin_region *region = &r->clones[order[i]].region;
        akin_file_measures *m = &files[s.source];
        if (!m->duplicated_tokens) counted_tokens = counted_lines = 0;
        if (s.end <= counted_tokens) continue;
        m->duplicated_tokens += s.end - MAX(s.first, counted_tokens);
        m->duplicated_lines += region->last_line - MAX(region->first_line - 1, counted_lines);
        counted_tokens = s.end;
        counted_lines = region->last_line;
    }
    return files;
}

/* False if the work has failed. */
static bool fill_result(result *r, findings *found, const shelf *from, size_t of_functions) {
    enum { BYTES_A_NAME = 32 };
    size_t count = found->copies.count;
    size_t needed = count * (sizeof(akin_clone) + sizeof(description) + BYTES_A_NAME) +
                    found->classes.count * sizeof(akin_clone_class) +
                    from->count * sizeof(akin_file_measures);
    if (!work_reserve(from->options, needed)) return false;
    g_autofree uint32_t *order = indices_new(count);
    g_qsort_with_data(order, (int)count, sizeof *order, by_place, found->copies.at);
    g_autofree bool *is_test = g_new(bool, count + 1);
    if (!make_clones(r, is_test, found, order, from)) return false;
    make_classes(r, is_test, found, of_functions);
    r->view.files = measure_files(r, found, order, from);
    r->view.file_count = from->count;
    r->view.notices = g_steal_pointer(&found->notices.at);
    r->view.notice_count = found->notices.count;
    r->view.model = found->model;
    return true;
}

/* Leaves the copies in the order of their places, and so in no classes. */
static void add_left_out(result *r, findings *found, const shelf *from) {
    left_out_list left_out = {0};
    list_sort(&found->copies, found_copy_order);
    left_out_find(&left_out, found, from);
    r->view.left_out = left_out.at;
    r->view.left_out_count = left_out.count;
}

static void findings_clear(findings *found) {
    g_free(found->copies.at);
    g_free(found->classes.at);
    g_free(found->functions.at);
    g_free(found->quiet.at);
    g_free(found->notices.at);
}

static void note_open_marks(findings *found, const shelf *from) {
    for (size_t i = 0; i < from->count; i++)
        if (from->cards[i].has_open_mark)
            *list_push(&found->notices) = (akin_notice){
                from->files[i]->path,
                .reason = "a mark such as CPD-OFF has no end, so it hides the rest of the file"};
}

static akin_status search(result *r, findings *found, const shelf *from,
                          const akin_duplicates_options *wanted, akin_error *err) {
    if (!from->tokens) return fail(err, AKIN_EEMPTY, "nothing to compare: found no code");
    unsigned units = wanted->units ?: AKIN_UNIT_FUNCTION | AKIN_UNIT_FRAGMENT;
    akin_status status = AKIN_OK;
    if (units & AKIN_UNIT_FUNCTION) status = function_clones_find(found, from, wanted->cache, err);
    if (status) return status;
    size_t of_functions = found->classes.count;
    if (units & AKIN_UNIT_FRAGMENT) fragments_find(found, from, wanted->list_left_out);
    note_open_marks(found, from);
    if (fill_result(r, found, from, of_functions) && wanted->list_left_out)
        add_left_out(r, found, from);
    return work_status(from->options, err);
}

akin_status akin_duplicates_find(akin_duplicates **out, const akin_collection *collection,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err) {
    static const akin_duplicates_options defaults;
    if (!wanted) wanted = &defaults;
    result *r = g_new0(result, 1);
    r->view.collection = collection;
    r->names = g_string_chunk_new(4096);
    findings found = {0};
    g_auto(shelf) sources = {0};
    akin_status status = shelf_read(&sources, collection, wanted, options)
                             ? search(r, &found, &sources, wanted, err)
                             : work_status(options, err);
    findings_clear(&found);
    if (status) akin_duplicates_free(&r->view);
    *out = status ? NULL : &r->view;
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
    g_string_chunk_free(r->names);
    g_free(r);
}
