/* Turns stars of forms into classes of functions. */
#include "functions/clones.h"

#include "duplicates/likeness.h"
#include "functions/copies.h"
#include "functions/score.h"
#include "functions/search.h"

#include <stdlib.h>

typedef struct {
    findings *out;
    const catalogue *catalogue;
    float threshold;
    bool *is_listed; /* For each form. */
    size_t first;    /* The first copy of the class that is being made. */
} assembler;

static void add_copy(assembler *as, const function_entry *f, float score, bool is_twin) {
    findings *out = as->out;
    found_copy made = {f->where, AKIN_CLONE_EXACT, 1};
    if (out->copies.count > as->first)
        made = is_twin ? (found_copy){f->where, AKIN_CLONE_SAME_BEHAVIOUR, score}
                       : copy_of(as->catalogue->sources, out->copies.at[as->first].where, f->where);
    if (made.kind == AKIN_CLONE_EDITED) made.score = MIN(score, NOT_EXACT);
    *list_push(&out->copies) = made;
}

/* A function can be alike to one inside it. */
static void end_class(assembler *as) {
    findings *out = as->out;
    found_copy *copies = out->copies.at + as->first;
    size_t count = out->copies.count - as->first, kept = 1;
    qsort(copies + 1, count - 1, sizeof *copies, found_copy_order);
    for (size_t i = 1; i < count; i++) {
        if (stretches_overlap(copies[i].where, copies->where)) continue;
        if (!stretches_overlap(copies[i].where, copies[kept - 1].where)) {
            copies[kept++] = copies[i];
        } else if (copies[i].score > copies[kept - 1].score) {
            copies[kept - 1] = copies[i];
        }
    }
    if (kept > 1) *list_push(&out->classes) = (found_class){as->first, kept};
    out->copies.count = as->first += kept > 1 ? kept : 0;
}

/* A form that has a class already is there with one function only. */
static void add_stars(assembler *as, const star_list *stars, bool are_twins) {
    for (const star *s = stars->at; s < stars->at + stars->count; s++) {
        for (const ray *r = s->at; r < s->at + s->count; r++) {
            size_t count = as->is_listed[r->item] ? 1 : as->catalogue->forms.at[r->item].count;
            as->is_listed[r->item] = true;
            for (size_t i = 0; i < count; i++)
                add_copy(as, form_first(as->catalogue, r->item) + i, r->score, are_twins);
        }
        end_class(as);
    }
}

/* Of a form that is too slight for a likeness to count, only exact copies are a class. */
static void add_other_forms(assembler *as) {
    const catalogue *c = as->catalogue;
    aligner *al = aligner_new();
    for (uint32_t i = 0; i < c->forms.count; i++) {
        const function_entry *first = form_first(c, i), *last = first + c->forms.at[i].count - 1;
        bool is_wanted = !as->is_listed[i] && first != last && !first->is_small;
        as->is_listed[i] = true;
        if (!is_wanted) continue;
        bool is_one_class = copy_score(al, c, first, last) >= as->threshold;
        for (const function_entry *f = first; f <= last; f++) {
            add_copy(as, f, 1, false);
            if (f == last || (!is_one_class && f[1].fingerprint != f->fingerprint)) end_class(as);
        }
    }
    aligner_free(al);
}

typedef struct {
    found_copy copy; /* First, for found_copy_order. */
    uint32_t class;
} member;

/* Drops each class whose functions all lie within those of one other. */
static void drop_inner_classes(findings *out) {
    enum { UNSEEN, OUTERMOST, WITHIN };
    LIST(member) members = {0};
    for (uint32_t k = 0; k < out->classes.count; k++)
        for (uint32_t i = 0; i < out->classes.at[k].count; i++)
            *list_push(&members) = (member){out->copies.at[out->classes.at[k].first + i], k};
    if (!members.count) return;
    qsort(members.at, members.count, sizeof(member), found_copy_order);
    g_autofree uint32_t *states = g_new0(uint32_t, out->classes.count);
    for (const member *m = members.at, *outer = m; m < members.at + members.count; m++) {
        if (!stretches_overlap(outer->copy.where, m->copy.where)) outer = m;
        uint32_t state = found_copy_order(outer, m) ? WITHIN + outer->class : OUTERMOST;
        states[m->class] =
            states[m->class] == UNSEEN || states[m->class] == state ? state : OUTERMOST;
    }
    g_free(members.at);

    size_t classes = out->classes.count;
    out->classes.count = out->copies.count = 0;
    for (size_t k = 0; k < classes; k++) {
        found_class class = out->classes.at[k];
        if (states[k] != OUTERMOST) continue;
        out->classes.at[out->classes.count++] = (found_class){out->copies.count, class.count};
        for (uint32_t i = 0; i < class.count; i++)
            out->copies.at[out->copies.count++] = out->copies.at[class.first + i];
    }
}

/* Code goes by the name of the outermost function that it is in. One that is not indented is in
 * none, though `#if` may have made the parser lose the end of the one before. */
static void name_functions(findings *out, const catalogue *c) {
    for (uint32_t i = 0; i < c->sources->count; i++) {
        const file_profile *file = c->files[i];
        const source *s = &c->sources->at[i];
        const akin_file *text = s->file;
        if (file && file->over_budget)
            *list_push(&out->notices) = (akin_notice){
                text->path, "too hard to parse, so functions in it may be missed", false};
        for (uint32_t k = 0, floor = 0; file && k < file->unit_count; k++) {
            const unit_place *u = &file->units[k];
            bool is_inner = u->first < floor;
            if (u->name_end == u->name_start || (is_inner && source_indent(s, u->first))) continue;
            if (is_inner) out->functions.at[out->functions.count - 1].where.end = u->first;
            floor = u->end;
            const char *name = g_string_chunk_insert_len(out->texts, text->text + u->name_start,
                                                         u->name_end - u->name_start);
            *list_push(&out->functions) = (named_function){{i, u->first, u->end}, name};
        }
    }
}

akin_status function_clones_find(findings *out, const source_set *sources,
                                 const akin_duplicates_options *wanted, const akin_options *options,
                                 akin_error *err) {
    model m;
    akin_status status = model_open(&m, options ? options->model : NULL, err);
    if (status) return status;
    out->model = m.header->checksum;
    catalogue c;
    catalogue_read(&c, sources, &m, UNITS_LARGE_ENOUGH, wanted->cache, options);
    model_close(&m);

    float threshold = threshold_of(options);
    search_result found = search_catalogue(&c, threshold, options);
    g_autofree bool *is_listed = g_new0(bool, c.forms.count);
    assembler as = {out, &c, threshold, is_listed, 0};
    add_stars(&as, &found.copies.stars, false);
    add_other_forms(&as);
    drop_inner_classes(out);
    as.first = out->copies.count;
    add_stars(&as, &found.twins.stars, true);
    name_functions(out, &c);
    search_result_clear(&found);
    catalogue_clear(&c);
    return AKIN_OK;
}
