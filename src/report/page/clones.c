/* The report of duplicates: files, classes, and the code of their copies. */
#include "report/credit.h"
#include "report/findings/prose.h"
#include "report/page/source.h"
#include "report/skips.h"

#include <string.h>

/* docs/limits.md states these. The best classes are served first. */
enum { MOST_CODE = 48 << 20, MOST_SHOWN = 50, CONTEXT_LINES = 2 };

/* A copy whose code the report holds, with some lines around it. */
typedef struct {
    const akin_region *region;
    uint32_t start, end, first_line;
    size_t class, clone;
} excerpt;

typedef LIST(excerpt) excerpt_list;

typedef struct {
    const akin_duplicates *duplicates;
    GHashTable *places;     /* From an akin_file to its place in `duplicates->files`. */
    excerpt_list *excerpts; /* For each of those files. */
} tree;

static size_t place_of(const tree *t, const akin_clone *clone) {
    return GPOINTER_TO_SIZE(g_hash_table_lookup(t->places, clone->region.file));
}

static excerpt excerpt_of(const akin_region *r) {
    const char *text = r->file->text;
    excerpt e = {.region = r, .start = r->start, .end = r->end, .first_line = r->first_line};
    for (; e.start; e.start--) {
        if (text[e.start - 1] != '\n') continue;
        if (r->first_line - e.first_line == CONTEXT_LINES) break;
        e.first_line--;
    }
    for (int ends = 0; text[e.end]; e.end++)
        if (text[e.end] == '\n' && ends++ == CONTEXT_LINES) break;
    return e;
}

/* Every class gets two copies before any gets a third. */
static void choose_excerpts(tree *t) {
    const akin_duplicates *d = t->duplicates;
    size_t code = 0;
    for (int round = 0; round < 2; round++) {
        for (size_t c = 0; c < d->class_count && code < MOST_CODE; c++) {
            size_t end = MIN(d->classes[c].clone_count, round ? MOST_SHOWN : 2);
            for (size_t i = round ? 2 : 0; i < end; i++) {
                const akin_clone *clone = &d->classes[c].clones[i];
                excerpt e = excerpt_of(&clone->region);
                e.class = c;
                e.clone = i;
                *list_push(&t->excerpts[place_of(t, clone)]) = e;
                code += e.end - e.start;
            }
        }
    }
}

/* A file's excerpts, by "CLASS-COPY". */
static json_t *make_excerpts(void *context, size_t place) {
    const tree *t = context;
    const excerpt_list *list = &t->excerpts[place];
    if (!list->count) return NULL;
    const akin_file *file = t->duplicates->files[place].file;
    token_list tokens = source_tokens(file);
    json_t *excerpts = json_object();
    for (const excerpt *e = list->at; e < list->at + list->count; e++) {
        json_t *record = source_record(file, &tokens, e->start, e->end);
        json_object_update_new(record, json_pack("{si si si}", "firstLine", (int)e->first_line,
                                                 "start", (int)(e->region->start - e->start), "end",
                                                 (int)(e->region->end - e->start)));
        g_autofree char *key = g_strdup_printf("%zu-%zu", e->class, e->clone);
        json_object_set_new(excerpts, key, record);
    }
    g_free(tokens.at);
    return excerpts;
}

static json_t *file_rows(const akin_duplicates *d) {
    json_t *list = json_array();
    for (const akin_file_measures *f = d->files; f < d->files + d->file_count; f++) {
        g_autofree char *credit = credit_text(d->collection, f->file);
        json_array_append_new(
            list, json_pack("[oiiio*]", escaped_json(f->file ? f->file->path : ""), (int)f->lines,
                            (int)f->duplicated_lines, f->is_test, escaped_json(credit)));
    }
    return list;
}

static json_t *class_row(const tree *t, finding f) {
    const akin_clone_class *class = f.class;
    json_t *copies = json_array();
    for (const akin_clone *c = class->clones; c < class->clones + class->clone_count; c++) {
        g_autofree char *news = news_of(f, c - class->clones);
        json_array_append_new(copies, json_pack("[iiiiso*]", (int)place_of(t, c),
                                                (int)c->region.first_line, (int)c->region.last_line,
                                                (int)c->kind, news, escaped_json(c->function)));
    }
    return json_pack("[iiiios*]", (int)class->kind, class->unit == AKIN_UNIT_FUNCTION,
                     (int)class->lines_saved, class->in_tests, copies, alert_of(f));
}

akin_status akin_page_write_duplicates(const akin_review *review, FILE *stream,
                                       const akin_page_options *options, akin_error *err) {
    const akin_duplicates *duplicates = &review->duplicates;
    size_t count = duplicates->file_count, skipped_count;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(places, (void *)duplicates->files[i].file, GSIZE_TO_POINTER(i));
    tree t = {duplicates, places, g_new0(excerpt_list, count + 1)};
    choose_excerpts(&t);
    document d = document_begin(stream, options);
    document_add_records(&d, "excerpts", count, make_excerpts, &t);
    for (size_t i = 0; i < count; i++) g_free(t.excerpts[i].at);
    g_free(t.excerpts);

    json_t *classes = json_array();
    for (size_t i = 0; i < duplicates->class_count; i++)
        json_array_append_new(
            classes, class_row(&t, (finding){i + 1, &duplicates->classes[i], &review->notes[i]}));
    g_autofree akin_notice *skipped =
        skips_by_weight(duplicates->collection, &skipped_count, &(size_t){0});
    return document_end(
        &d,
        json_pack("{s{so* si so so so so}}", "tree", "since", escaped_json(review->since),
                  "accepted", (int)review->accepted_count, "files", file_rows(duplicates),
                  "classes", classes, "skipped", page_notices(skipped, skipped_count), "notices",
                  page_notices(duplicates->notices, duplicates->notice_count)),
        err);
}
