#include "compare/functions/entries.h"

#include "compare/cache/cache.h"
#include "compare/functions/braces.h"
#include "compare/functions/idioms.h"
#include "represent/source/errand.h"
#include "shards/paging.h"

/* A twin in another language is no chance likeness, and may be this short. */
enum {
    LEAST_TWIN_TOKENS = 24,
    LEAST_TWIN_LINES = 3,
    USUAL_LEAST_TOKENS = 50,
    USUAL_LEAST_LINES = 5
};

enum { MOST_TURNS_IN_TABLE = 2, TOKENS_PER_LITERAL = 7, MANY_STATEMENTS = 9 };

enum {
    /* For each byte of text: of what a task makes, and of a parse at its peak. */
    ENTRY_BYTES = 6,
    PARSING_BYTES = 60,
    OTHER_TREES = 1 << 15, /* Their entries in the cache, that a limit on memory leaves room for. */
};

typedef struct {
    entries_rules rules;
    cache *store;
    uint32_t least_tokens, least_lines; /* Of a small function. */
    uint8_t *families; /* For each source; NO_FAMILY if it can have no functions. */
    size_t family_count, largest_file;
} reading;

enum { NO_FAMILY = UINT8_MAX };

typedef struct {
    const reading *job;
    const source_set *sources;
    syntax_reader *reader;
    outline outline;
    LIST(function_entry) entries;
    function_names names;
    LIST(uint32_t) unparsed;
    LIST(signature) shapes, words, signs;
    LIST(int8_t) meanings;
    wording_list statements;
} batch;

static bool has_many_statements(const source_set *sources, stretch s) {
    uint32_t count = 0;
    for (uint32_t i = s.first; i < s.end; i = statement_end(source_at(sources, s.source), i))
        count++;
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
    const uint8_t *shapes = source_at(sources, f->where.source)->shapes;
    for (uint32_t i = f->where.first; i < f->where.end; i++) {
        turns += shape_steers(shapes[i]);
        literals += shape_is_literal(shapes[i]);
    }
    f->is_slight = turns <= MOST_TURNS_IN_TABLE;
    return turns || literals * TOKENS_PER_LITERAL < stretch_length(f->where);
}

static void list_function(batch *b, stretch where, const profile *p) {
    const reading *r = b->job;
    const source_set *sources = b->sources;
    function_entry f = {
        .where = where,
        .body = p->body,
        .name = p->name,
        .scale = p->scale,
        .logic = MIN(p->logic, UINT16_MAX),
        .family = r->families[where.source],
        .is_small =
            stretch_length(where) < sources->least_tokens || p->lines < sources->least_lines,
        .is_plain = p->is_plain,
        .is_slight = p->is_plain,
    };
    bool is_too_small = p->lines < r->least_lines || (f.is_small && r->family_count < 2);
    if (r->rules.scope != UNITS_WHOLE && (is_too_small || !apply_quiet_rules(sources, &f))) return;
    const source *s = source_at(sources, where.source);
    const char *family = s->file->language->family;
    f.form = mix(mix(p->wording, label_of(family, strlen(family))), f.is_small);
    f.fingerprint = stretch_fingerprint(sources, where);
    *list_push(&b->entries) = f;
    *list_push(&b->shapes) = p->shapes;
    *list_push(&b->words) = p->words;
    *list_push(&b->signs) = p->signs;
    list_append(&b->meanings, p->meaning, MEANING_WIDTH);
    idioms_list(&b->statements, &b->outline, (body){s, f.is_small ? where.end : f.body, where.end});
}

/* Code goes by the name of the outermost function that it is in. One that is not indented is in
 * none, though `#if` may have made the parser lose the end of the one before. */
static void name_functions(batch *b, uint32_t index, const file_profile *file) {
    const source *s = source_at(b->sources, index);
    for (uint32_t k = 0, floor = 0; k < file->unit_count; k++) {
        const unit_place *u = &file->units[k];
        bool is_inner = u->first < floor;
        if (u->name_end == u->name_start || (is_inner && source_indent(s, u->first))) continue;
        if (is_inner) b->names.at[b->names.count - 1].where.end = u->first;
        floor = u->end;
        *list_push(&b->names) =
            (named_function){{index, u->first, u->end}, u->name_start, u->name_end};
    }
}

static void read_source(batch *b, uint32_t index) {
    const reading *r = b->job;
    const source *s = source_at(b->sources, index);
    const char *name = s->file->language->name;
    paging_touch(s->file->text, s->file->length);
    cache_key key =
        XXH3_128bits_withSeed(s->file->text, s->file->length, label_of(name, strlen(name)));
    const file_profile *file = cache_find(r->store, key).bytes;
    g_autofree file_profile *made = NULL;
    if (!file) {
        if (!b->reader) b->reader = syntax_reader_new_abridging();
        file = made =
            file_profile_new(b->reader, s, r->rules.model, r->rules.scope, r->least_tokens);
        cache_add(r->store, key, (cache_value){made, file_profile_size(made)});
    }
    const profile *next = profiles_of(file);
    for (const unit_place *u = file->units; u < file->units + file->unit_count; u++)
        if (u->has_profile) list_function(b, (stretch){index, u->first, u->end}, next++);
    name_functions(b, index, file);
    if (file->over_budget) *list_push(&b->unparsed) = index;
}

static void read_batch(void *context, const errand *e) {
    batch b = {context, .sources = e->sources};
    for (uint32_t i = e->first; i < e->end; i++)
        if (b.job->families[i] != NO_FAMILY) read_source(&b, i);
    if (b.reader) syntax_reader_free(b.reader);
    outline_clear(&b.outline);
    summarise_counts(e->out, b.entries.count, b.names.count);
    add_list(e->out, &b.entries);
    add_list(e->out, &b.names);
    add_list(e->out, &b.unparsed);
    add_list(e->out, &b.shapes);
    add_list(e->out, &b.words);
    add_list(e->out, &b.signs);
    add_list(e->out, &b.meanings);
    add_list(e->out, &b.statements);
}

static void number_families(reading *r, const shelf *from) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < from->count; i++) {
        const language *lang = language_load(from->files[i]->language);
        bool has_functions =
            r->rules.scope == UNITS_WHOLE ||
            (from->cards[i].count && (lang->grammar || has_braced_functions(lang)));
        guint place = names->len;
        if (has_functions &&
            !g_ptr_array_find_with_equal_func(names, lang->about.family, g_str_equal, &place))
            g_ptr_array_add(names, (void *)lang->about.family);
        if (has_functions) r->largest_file = MAX(r->largest_file, from->files[i]->length);
        r->families[i] = has_functions ? place : NO_FAMILY;
    }
    r->family_count = names->len;
}

stage *entries_read(size_t *family_count, const shelf *from, entries_rules rules) {
    g_autofree uint8_t *families = g_new(uint8_t, from->count + 1);
    reading r = {rules, NULL, from->least_tokens, from->least_lines, .families = families};
    number_families(&r, from);
    *family_count = r.family_count;
    /* Sizes that the user chose hold for all. */
    if (r.family_count > 1 && r.least_tokens == USUAL_LEAST_TOKENS)
        r.least_tokens = LEAST_TWIN_TOKENS;
    if (r.least_lines == USUAL_LEAST_LINES) r.least_lines = LEAST_TWIN_LINES;
    uint64_t settings = mix(mix(rules.model->header->checksum, rules.scope), r.least_tokens);
    work_note(from->options, &settings, sizeof settings);

    cache_limits limits = CACHE_LIMITS;
    size_t entries = from->count * 3 / 2 + OTHER_TREES;
    if (work_is_strict(from->options)) limits.entries = entries;
    size_t needed = rules.cache ? (entries + from->count) * CACHE_ENTRY_BYTES : 0;
    if (!work_reserve(from->options, needed)) return NULL;
    r.store = cache_open(rules.cache, settings, limits);
    stage *parsed = errands_run(
        &(errand_plan){"parsing", 0, &r, read_batch, &from->batches,
                       ENTRY_BYTES * from->batch_bytes + PARSING_BYTES * r.largest_file},
        from);
    cache_close(r.store);
    work_release(from->options, needed);
    return parsed;
}
