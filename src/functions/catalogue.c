#include "functions/catalogue.h"

#include "base/parallel.h"
#include "functions/braces.h"

#include <stdlib.h>
#include <string.h>

/* A twin in another language is no chance likeness, and may be this short. */
enum {
    LEAST_TWIN_TOKENS = 24,
    LEAST_TWIN_LINES = 3,
    USUAL_LEAST_TOKENS = 50,
    USUAL_LEAST_LINES = 5
};

enum { MOST_TURNS_IN_TABLE = 2, TOKENS_PER_LITERAL = 7, MANY_STATEMENTS = 9 };

typedef LIST(function_entry) entry_list;

typedef struct {
    catalogue *catalogue;
    const model *model;
    unit_scope scope;
    uint32_t least_tokens, least_lines; /* Of a small function. */
    entry_list *entries;                /* For each source, */
    const uint8_t *families;            /* and so is this. */
} reading;

static void *begin_reading(G_GNUC_UNUSED void *context) { return syntax_reader_new_abridging(); }

static void end_reading(void *reader) { syntax_reader_free(reader); }

static bool has_functions(const source *s, unit_scope scope) {
    return scope == UNITS_WHOLE ||
           (s->count && (s->lang->grammar || has_braced_functions(s->lang)));
}

static const file_profile *profile_of(const reading *r, syntax_reader *reader, const source *s) {
    const char *name = s->file->language->name;
    cache_key key =
        XXH3_128bits_withSeed(s->file->text, s->file->length, label_of(name, strlen(name)));
    cache_value found = cache_find(r->catalogue->store, key);
    if (found.bytes) return found.bytes;
    file_profile *made = file_profile_new(reader, s, r->model, r->scope, r->least_tokens);
    return cache_add(r->catalogue->store, key, made, file_profile_size(made)).bytes;
}

static bool has_many_statements(const source_set *sources, stretch s) {
    uint32_t count = 0;
    for (uint32_t i = s.first; i < s.end; i = statement_end(&sources->at[s.source], i)) count++;
    return count >= MANY_STATEMENTS;
}

/* Lists or declarations may be most of a function that does something all the same. Returns false
 * if it is no finding. */
static bool apply_quiet_rules(const source_set *sources, function_entry *f) {
    akin_quiet_rule rule = stretch_quiet_rule(sources, f->where);
    f->only_stores = f->is_slight &&
                     (rule == AKIN_QUIET_DECLARATIONS || rule == AKIN_QUIET_ACCESSORS) &&
                     has_many_statements(sources, f->where);
    if (f->only_stores) return !f->is_small;
    if (rule == AKIN_QUIET_MARKED || (rule && f->is_slight)) return false;
    if (rule != AKIN_QUIET_TABLE) return true;
    uint32_t turns = 0, literals = 0;
    for (uint32_t i = f->where.first; i < f->where.end; i++) {
        uint8_t shape = sources->at[f->where.source].shapes[i];
        turns += shape_steers(shape);
        literals += shape_is_literal(shape);
    }
    f->is_slight = turns <= MOST_TURNS_IN_TABLE;
    return turns || literals * TOKENS_PER_LITERAL < stretch_length(f->where);
}

static void list_function(const reading *r, entry_list *list, function_entry f) {
    const source_set *sources = r->catalogue->sources;
    uint32_t lines = f.profile->lines;
    f.is_small = stretch_length(f.where) < sources->least_tokens || lines < sources->least_lines;
    f.is_slight = f.profile->is_plain;
    bool is_too_small = lines < r->least_lines || (f.is_small && r->catalogue->family_count < 2);
    if (r->scope != UNITS_WHOLE && (is_too_small || !apply_quiet_rules(sources, &f))) return;
    f.fingerprint = stretch_fingerprint(sources, f.where);
    *list_push(list) = f;
}

static void read_one(void *context, void *reader, size_t index) {
    const reading *r = context;
    const source *s = &r->catalogue->sources->at[index];
    if (!has_functions(s, r->scope)) return;
    const file_profile *file = r->catalogue->files[index] = profile_of(r, reader, s);
    const profile *next = profiles_of(file);
    for (const unit_place *u = file->units; u < file->units + file->unit_count; u++) {
        if (!u->has_profile) continue;
        function_entry f = {{index, u->first, u->end}, next++, .family = r->families[index]};
        list_function(r, &r->entries[index], f);
    }
}

static uint64_t form_key(const catalogue *c, const function_entry *f) {
    const char *family = c->sources->at[f->where.source].file->language->family;
    return mix(mix(f->profile->wording, label_of(family, strlen(family))), f->is_small);
}

typedef struct {
    uint64_t key;
    function_entry entry;
} keyed_entry;

static int by_form(const void *a, const void *b) {
    const keyed_entry *x = a, *y = b;
    const uint64_t left[] = {x->key, x->entry.fingerprint, x->entry.where.source,
                             x->entry.where.first};
    const uint64_t right[] = {y->key, y->entry.fingerprint, y->entry.where.source,
                              y->entry.where.first};
    for (size_t i = 0; i < G_N_ELEMENTS(left); i++)
        if (left[i] != right[i]) return left[i] < right[i] ? -1 : 1;
    return 0;
}

static void gather_forms(catalogue *c, entry_list *entries) {
    LIST(keyed_entry) all = {0};
    for (entry_list *list = entries; list < entries + c->sources->count; list++) {
        for (size_t i = 0; i < list->count; i++)
            *list_push(&all) = (keyed_entry){form_key(c, &list->at[i]), list->at[i]};
        g_free(list->at);
    }
    if (all.count) qsort(all.at, all.count, sizeof *all.at, by_form);
    for (uint32_t i = 0; i < all.count; i++) {
        *list_push(&c->functions) = all.at[i].entry;
        if (!i || all.at[i].key != all.at[i - 1].key) *list_push(&c->forms) = (form){i, 0};
        c->forms.at[c->forms.count - 1].count++;
    }
    g_free(all.at);
}

static void find_idioms(catalogue *c, const akin_options *options) {
    LIST(body) bodies = {0};
    for (uint32_t i = 0; i < c->forms.count; i++) {
        body b = body_of_entry(c, form_first(c, i));
        if (b.end - b.first <= LONGEST_IDIOM && !form_first(c, i)->is_small)
            *list_push(&bodies) = b;
    }
    c->idioms = idioms_count(bodies.at, bodies.count, options);
    g_free(bodies.at);
}

/* Numbers the families that have functions, for each source, and returns how many there are. */
static size_t number_families(uint8_t *numbers, const source_set *sources, unit_scope scope) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < sources->count; i++) {
        if (!has_functions(&sources->at[i], scope)) continue;
        const char *name = sources->at[i].file->language->family;
        guint place = names->len;
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, &place))
            g_ptr_array_add(names, (void *)name);
        numbers[i] = place;
    }
    return names->len;
}

void catalogue_read(catalogue *out, const source_set *sources, const model *m, unit_scope scope,
                    const char *cache_folder, const akin_options *options) {
    g_autofree entry_list *entries = g_new0(entry_list, sources->count + 1);
    g_autofree uint8_t *families = g_new0(uint8_t, sources->count + 1);
    reading r = {out, m, scope, sources->least_tokens, sources->least_lines, entries, families};
    /* Sizes that the user chose hold for all. */
    size_t family_count = number_families(families, sources, scope);
    if (family_count > 1 && r.least_tokens == USUAL_LEAST_TOKENS)
        r.least_tokens = LEAST_TWIN_TOKENS;
    if (r.least_lines == USUAL_LEAST_LINES) r.least_lines = LEAST_TWIN_LINES;
    *out = (catalogue){
        .sources = sources,
        .store = cache_open(cache_folder, mix(mix(m->header->checksum, scope), r.least_tokens)),
        .files = g_new0(const file_profile *, sources->count + 1),
        .family_count = family_count,
    };
    parallel_run(
        &(parallel_loop){"parsing", sources->count, &r, read_one, begin_reading, end_reading},
        options);
    cache_save(out->store, CACHE_LIMITS);
    gather_forms(out, entries);
    find_idioms(out, options);
}

void catalogue_clear(catalogue *c) {
    cache_close(c->store);
    idioms_free(c->idioms);
    g_free(c->files);
    g_free(c->functions.at);
    g_free(c->forms.at);
}
