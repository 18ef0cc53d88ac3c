/* Chooses the tokens or programs of a map, and has the method place them. */
#include "base/counts.h"
#include "base/error.h"
#include "base/order.h"
#include "compare/methods/methods.h"
#include "compare/methods/onespace/words.h"
#include "input/largest.h"
#include "learn/tsne.h"
#include "learn/vectors.h"
#include "represent/cohort/mapping.h"
#include "tools/eval/scatter.h"

#include <akin/networks.h>

enum { MOST_PROGRAMS = 2000, MOST_TOKENS = 600 };

typedef struct {
    const method *method;
    const void *context;
    const cohort *cohort;
    bool by_problem;
    GPtrArray *names, *groups; /* Of each point. The names are its own. */
    matrix vectors;
} chart;

static const char *group_of(const chart *c, const akin_submission *s) {
    return c->by_problem ? s->problem : main_language(s)->title;
}

/* The sets' order is a random one, so the first are a fair sample. */
static void choose_programs(chart *c, const akin_options *options) {
    cohort sample = *c->cohort;
    sample.set_count = MIN(sample.set_count, MOST_PROGRAMS);
    c->vectors = c->method->mapping->place_sets(c->context, &sample, options);
    for (size_t s = 0; s < sample.set_count; s++) {
        const akin_submission *own = cohort_program(&sample, s)->submission;
        g_ptr_array_add(c->names, g_strdup(own->name));
        g_ptr_array_add(c->groups, (char *)group_of(c, own));
    }
}

typedef struct {
    char *word;
    GPtrArray *users; /* The submissions that have it. */
} usage;

static void free_usage(void *data) {
    usage *u = data;
    g_free(u->word);
    g_ptr_array_unref(u->users);
    g_free(u);
}

static int most_used_first(const void *a, const void *b) {
    const usage *x = a, *y = b;
    return ORDER(y->users->len, x->users->len) ?: strcmp(x->word, y->word);
}

static void note_words(GHashTable *usages, const akin_submission *s) {
    g_autoptr(GString) code = g_string_new(NULL), word = g_string_new(NULL);
    write_code(code, s);
    for (const char *at = code->str; copy_word(word, 0, &at);) {
        usage *u = g_hash_table_lookup(usages, word->str);
        if (!u) {
            u = g_memdup2(&(usage){g_strdup(word->str), g_ptr_array_new()}, sizeof *u);
            g_hash_table_insert(usages, u->word, u);
        }
        if (!u->users->len || u->users->pdata[u->users->len - 1] != s)
            g_ptr_array_add(u->users, (void *)s);
    }
}

/* One from the group in which the greatest share has the word. */
static const akin_submission *typical_user(const chart *c, const usage *u, GHashTable *sizes) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const akin_submission *typical = u->users->pdata[0];
    double most = 0;
    for (size_t i = 0; i < u->users->len; i++) {
        const char *group = group_of(c, u->users->pdata[i]);
        double share = (double)count_one(counts, group) / (double)count_of(sizes, group);
        if (share > most) typical = u->users->pdata[i];
        most = MAX(most, share);
    }
    return typical;
}

static bool is_zero(matrix row) {
    for (int k = 0; k < row.columns; k++)
        if (row.at[k] != 0) return false;
    return true;
}

static void choose_tokens(chart *c) {
    g_autoptr(GHashTable) usages = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_usage);
    g_autoptr(GHashTable) sizes = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t s = 0; s < c->cohort->set_count; s++) {
        note_words(usages, cohort_program(c->cohort, s)->submission);
        count_one(sizes, group_of(c, cohort_program(c->cohort, s)->submission));
    }
    g_autoptr(GList) ranked = g_list_sort(g_hash_table_get_values(usages), most_used_first);
    for (const GList *next = ranked; next && c->names->len < MOST_TOKENS; next = next->next) {
        const usage *u = next->data;
        const akin_submission *user = typical_user(c, u, sizes);
        g_auto(matrix) row =
            c->method->mapping->place_word(c->context, main_language(user), u->word);
        if (is_zero(row)) continue;
        if (!c->vectors.at) c->vectors = matrix_new(MOST_TOKENS, row.columns);
        memcpy(matrix_row(c->vectors, c->names->len), row.at, row.columns * sizeof *row.at);
        g_ptr_array_add(c->names, g_strdup(u->word));
        g_ptr_array_add(c->groups, (char *)group_of(c, user));
    }
    c->vectors.rows = (int)c->names->len;
}

static akin_status draw(chart *c, bool of_tokens, FILE *stream, const akin_options *options,
                        akin_error *err) {
    g_autoptr(GPtrArray) names = c->names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) groups = c->groups = g_ptr_array_new();
    if (of_tokens) choose_tokens(c);
    if (!of_tokens) choose_programs(c, options);
    g_auto(matrix) vectors = c->vectors;
    const char *what = of_tokens ? "tokens" : "programs", *name = c->method->about.name;
    if (names->len < 2)
        return fail(err, AKIN_EEMPTY,
                    "nothing to map: the method %s has vectors for fewer than two of these %s",
                    name, what);
    g_auto(matrix) places = tsne(vectors, options);
    g_autofree char *title = g_strdup_printf("t-SNE of %u %s, by %s. Method: %s.", names->len, what,
                                             c->by_problem ? "problem" : "language", name);
    return scatter_draw(&(scatter){title, places, (const char *const *)names->pdata,
                                   (const char *const *)groups->pdata, of_tokens},
                        stream, err);
}

akin_status akin_map_draw(const akin_collection *collection, const akin_map *map, FILE *stream,
                          const akin_options *options, akin_error *err) {
    akin_options chosen = options ? *options : (akin_options){0};
    chosen.select = AKIN_SELECT_ALL;
    const method *m;
    akin_status status = method_choose(&m, &chosen, err);
    if (status) return status;
    if (!m->mapping)
        return fail(
            err, AKIN_EINVAL,
            "a map needs vectors, as the methods default and onespace have for --question same");
    if (!map->of_tokens && !m->mapping->place_sets)
        return fail(err, AKIN_EINVAL, "the method %s has no vectors of programs", m->about.name);
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    for (size_t i = 0; map->by_problem && i < count; i++)
        if (!all[i].problem)
            return fail(err, AKIN_EINVAL, "%s has no \"problem\" to colour it by", all[i].name);
    void *context;
    status = blas_load(err);
    if (!status) status = m->open(&context, &chosen, err);
    if (status) return status;
    cohort sets;
    cohort_read(&sets, collection, m->rules, context, &chosen);
    if (m->prepare) status = m->prepare(context, &sets, &chosen, err);
    if (!status)
        status = draw(&(chart){m, context, &sets, .by_problem = map->by_problem}, map->of_tokens,
                      stream, &chosen, err);
    cohort_clear(&sets);
    m->close(context);
    return status;
}
