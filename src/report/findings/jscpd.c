/* jscpd's JSON, which knows only pairs: each copy is paired with the first of its class. */
#include "report/findings/listing.h"
#include "report/json_parts.h"
#include "shards/paging.h"

#include <string.h>

typedef struct {
    size_t sources, lines, tokens, duplicated_lines, duplicated_tokens;
    size_t clones, new_clones, new_lines;
} counters;

typedef struct {
    counters total;
    GTree *languages; /* From a name to its counters. */
} statistics;

static counters *counters_of(statistics *s, const akin_file *file) {
    counters *c = g_tree_lookup(s->languages, file->language->name);
    if (!c) g_tree_insert(s->languages, (void *)file->language->name, c = g_new0(counters, 1));
    return c;
}

static void count_file(counters *c, const akin_file_measures *m) {
    c->sources++;
    c->lines += m->lines;
    c->tokens += m->tokens;
    c->duplicated_lines += m->duplicated_lines;
    c->duplicated_tokens += m->duplicated_tokens;
}

static void count_pair(counters *c, bool is_new, uint32_t lines) {
    c->clones++;
    c->new_clones += is_new;
    c->new_lines += is_new ? lines : 0;
}

static json_t *counters_json(const counters *c) {
    return json_pack("{so so so so so so sf sf so so}", "sources", count_json(c->sources), "lines",
                     count_json(c->lines), "tokens", count_json(c->tokens), "clones",
                     count_json(c->clones), "duplicatedLines", count_json(c->duplicated_lines),
                     "duplicatedTokens", count_json(c->duplicated_tokens), "percentage",
                     share_of(c->duplicated_lines, c->lines), "percentageTokens",
                     share_of(c->duplicated_tokens, c->tokens), "newClones",
                     count_json(c->new_clones), "newDuplicatedLines", count_json(c->new_lines));
}

static gboolean add_language(void *name, void *c, void *object) {
    json_object_set_new(object, name, counters_json(c));
    return FALSE;
}

static json_t *point_json(uint32_t line, uint32_t column, uint32_t position) {
    return json_pack("{so so so}", "line", count_json(line), "column", count_json(column),
                     "position", count_json(position));
}

/* Columns count from 0, and an end lies past the last character. */
static json_t *side_json(listing *l, const akin_region *r) {
    return json_pack("{so so so so so}", "name", name_json(listing_path(l, r->file)), "start",
                     count_json(r->first_line), "end", count_json(r->last_line), "startLoc",
                     point_json(r->first_line, r->first_column - 1, r->start), "endLoc",
                     point_json(r->last_line, r->last_column, r->end));
}

/* The whole lines, unless they run on as in a minified file. */
static json_t *fragment_json(const akin_region *r) {
    enum { MOST_CONTEXT = 200 };
    const char *text = r->file->text, *start = text + r->start, *end = text + r->end;
    paging_touch(start, end - start);
    for (int n = 0; n < MOST_CONTEXT && start > text && start[-1] != '\n'; n++)
        start = g_utf8_prev_char(start);
    for (int n = 0; n < MOST_CONTEXT && *end && *end != '\n'; n++) end = g_utf8_next_char(end);
    return json_stringn(start, end - start);
}

static json_t *pair_json(listing *l, const akin_clone *first, const akin_clone *c, bool is_new) {
    static const char *const kinds[] = {"exact", "renamed", "similar", "semantic"};
    const akin_region *r = &first->region;
    return json_pack("{ss so so so so so sb ss so*}", "format", r->file->language->name, "lines",
                     count_json(lines_of(r)), "tokens", count_json(first->tokens), "fragment",
                     fragment_json(r), "firstFile", side_json(l, r), "secondFile",
                     side_json(l, &c->region), "isNew", is_new, "kind", kinds[c->kind],
                     "similarity", c->kind >= AKIN_CLONE_EDITED ? score_json(c->score) : NULL);
}

static void write_pairs(listing *l, statistics *s, finding f) {
    const akin_clone *first = f.class->clones;
    bool others_are_new = false;
    for (size_t i = 1; i < f.class->clone_count; i++) others_are_new |= f.note->clones[i].is_new;
    for (size_t i = 1; i < f.class->clone_count; i++) {
        /* A new first copy makes one pair new, not all. */
        bool is_new = others_are_new ? f.note->clones[i].is_new : f.note->is_new && i == 1;
        write_element(&l->report, s->total.clones, pair_json(l, first, &first[i], is_new));
        count_pair(&s->total, is_new, lines_of(&first->region));
        count_pair(counters_of(s, first->region.file), is_new, lines_of(&first->region));
    }
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *unused) {
    return strcmp(a, b);
}

void list_jscpd(listing *l) {
    report *r = &l->report;
    g_autoptr(GTree) languages = g_tree_new_full(compare_names, NULL, NULL, g_free);
    statistics s = {.languages = languages};
    for (size_t i = 0; i < l->found->file_count; i++) {
        count_file(&s.total, &l->found->files[i]);
        count_file(counters_of(&s, l->found->files[i].file), &l->found->files[i]);
    }
    g_string_append(r->out, "{\n  \"duplicates\": [");
    for (size_t i = 0; i < listing_count(l); i++)
        if (l->review->notes[i].drift != AKIN_DRIFT_APART) write_pairs(l, &s, finding_at(l, i));
    end_list(r, s.total.clones);

    json_t *formats = json_object();
    g_tree_foreach(languages, add_language, formats);
    g_string_append(r->out, ",\n  \"statistics\": ");
    write_value(r, json_pack("{ss so so}", "detectionDate", NO_TIME, "formats", formats, "total",
                             counters_json(&s.total)));
    end_object(r);
}
