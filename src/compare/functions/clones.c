/* Turns stars of forms into classes of functions. */
#include "compare/functions/clones.h"

#include "base/order.h"
#include "compare/fragments/likeness.h"
#include "compare/functions/copies.h"
#include "compare/functions/score.h"
#include "compare/functions/search.h"
#include "represent/source/errand.h"

typedef struct {
    const catalogue *catalogue;
    const ray *rays; /* A centre that is alone stands for the functions of its form. */
    size_t count;
    const uint32_t *first_ray; /* For each form. NULL for twins, whose forms are all listed. */
} drafts;

typedef struct {
    referee referee;
    copy_list copies;
    size_t first; /* The first copy of the class that is being made. */
} assembler;

static void add_copy(assembler *as, const function_entry *f, float score, bool is_twin) {
    found_copy made = {f->where, AKIN_CLONE_EXACT, 1, true};
    if (as->copies.count > as->first)
        made = is_twin ? (found_copy){f->where, AKIN_CLONE_SAME_BEHAVIOUR, score, false}
                       : copy_of(as->referee.sources, as->copies.at[as->first].where, f->where);
    if (made.kind == AKIN_CLONE_EDITED) made.score = MIN(score, NOT_EXACT);
    *list_push(&as->copies) = made;
}

/* A function can be alike to one inside it. */
static void end_class(assembler *as) {
    found_copy *copies = as->copies.at + as->first;
    size_t count = as->copies.count - as->first, kept = 1;
    if (count > 2) qsort(copies + 1, count - 1, sizeof *copies, found_copy_order);
    for (size_t i = 1; i < count; i++) {
        if (stretches_overlap(copies[i].where, copies->where)) continue;
        if (!stretches_overlap(copies[i].where, copies[kept - 1].where)) {
            copies[kept++] = copies[i];
        } else if (copies[i].score > copies[kept - 1].score) {
            copies[kept - 1] = copies[i];
        }
    }
    as->copies.count = as->first += kept > 1 ? kept : 0;
}

/* A form that has a class already is there with one function only. */
static void add_star(assembler *as, const drafts *all, size_t first, size_t end) {
    const catalogue *c = all->catalogue;
    for (size_t n = first; n < end; n++) {
        ray r = all->rays[n];
        size_t count =
            all->first_ray && all->first_ray[r.item] == n ? c->forms.at[r.item].count : 1;
        for (size_t i = 0; i < count; i++)
            add_copy(as, form_first(c, r.item) + i, r.score, !all->first_ray);
    }
    end_class(as);
}

/* Of a form that is too slight for a likeness to count, only exact copies are a class. */
static void add_form(assembler *as, const catalogue *c, uint32_t index) {
    const function_entry *first = form_first(c, index),
                         *last = first + c->forms.at[index].count - 1;
    bool is_one_class = copy_score(&as->referee, first, last) >= threshold_of(c->shelf->options);
    for (const function_entry *f = first; f <= last; f++) {
        add_copy(as, f, 1, false);
        if (f == last || (!is_one_class && f[1].fingerprint != f->fingerprint)) end_class(as);
    }
}

/* Of the stars whose centres are this task's. */
static void assemble(void *context, const errand *e) {
    const drafts *all = context;
    assembler as = {.referee = referee_new(all->catalogue, e->sources)};
    for (size_t i = e->first; i < e->end; i++) {
        if (!all->rays[i].is_centre) continue;
        size_t end = i + 1;
        while (end < all->count && !all->rays[end].is_centre) end++;
        if (end - i > 1) add_star(&as, all, i, end);
        if (end - i == 1) add_form(&as, all->catalogue, all->rays[i].item);
    }
    summarise_list(e->out, &as.copies);
    referee_clear(&as.referee);
}

static bool add_drafts(findings *out, drafts all) {
    size_t first = out->copies.count;
    errand_plan plan = {NULL, all.count, &all, .each = assemble};
    bool is_done = errands_gather(&out->copies, &plan, all.catalogue->shelf);
    add_classes(out, first);
    return is_done;
}

static bool add_copies(findings *out, const catalogue *c, const search_result *found) {
    ray_list rays = {0};
    list_append(&rays, found->stars.at, found->of_copies);
    g_autofree uint32_t *first_ray = g_new(uint32_t, c->forms.count + 1);
    memset(first_ray, 0xff, c->forms.count * sizeof *first_ray);
    for (size_t n = rays.count; n--;) first_ray[rays.at[n].item] = n;
    for (uint32_t i = 0; i < c->forms.count; i++)
        if (first_ray[i] == UINT32_MAX && c->forms.at[i].count > 1 && !form_first(c, i)->is_small)
            *list_push(&rays) = (ray){i, 1, true};
    bool is_done = add_drafts(out, (drafts){c, rays.at, rays.count, first_ray});
    g_free(rays.at);
    return is_done;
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
    list_sort(&members, found_copy_order);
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

static void name_functions(findings *out, const catalogue *c) {
    size_t count = total_count(c->parsed, PART_OF_NAMES);
    if (!work_reserve(c->shelf->options, count * sizeof(named_function))) return;
    list_reserve(&out->functions, count);
    list_append_parts(&out->functions, c->parsed, PART_OF_NAMES);
    LIST(uint32_t) unparsed = {0};
    list_append_parts(&unparsed, c->parsed, PART_OF_UNPARSED);
    for (size_t i = 0; i < unparsed.count; i++)
        *list_push(&out->notices) =
            (akin_notice){c->shelf->files[unparsed.at[i]]->path,
                          .reason = "too hard to parse, so functions in it may be missed"};
    g_free(unparsed.at);
}

akin_status function_clones_find(findings *out, const shelf *from, const char *cache_folder,
                                 akin_error *err) {
    model m;
    akin_status status = model_open(&m, from->options ? from->options->model : NULL, err);
    if (status) return status;
    out->model = m.header->checksum;
    g_auto(catalogue) c = {0};
    bool is_read = catalogue_read(&c, from, (entries_rules){&m, UNITS_LARGE_ENOUGH, cache_folder});
    model_close(&m);

    g_auto(search_result) found = {0};
    if (is_read && search_catalogue(&found, &c, false) && add_copies(out, &c, &found)) {
        drop_inner_classes(out);
        add_drafts(out, (drafts){&c, found.stars.at + found.of_copies,
                                 found.stars.count - found.of_copies, NULL});
        name_functions(out, &c);
    }
    return work_status(from->options, err);
}
