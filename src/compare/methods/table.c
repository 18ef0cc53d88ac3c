/* The table of methods, and which options go with each. */
#include "base/error.h"
#include "base/shipped.h"
#include "compare/meaning/model.h"
#include "compare/methods/common/model.h"
#include "compare/methods/onespace/network.h"

#include <string.h>

typedef struct {
    const method *method;
    const method *across; /* Optional: what takes its place across languages. */
    const method *lender; /* Optional: the method whose model it uses. */
    bool takes_no_model;
} row;

/* For each question, the first is the default. */
static const row table[] = {
    {.method = &copied_method, .across = &translated_method},
    {.method = &uaem_method, .takes_no_model = true},
    {.method = &c3g_method},
    {.method = &lsa_method},
    {.method = &esa_method},
    {.method = &cog_method},
    {.method = &wcr_method},
    {.method = &uam_method},
    {.method = &ensemble_method},
    {.method = &same_method},
    {.method = &functions_method, .lender = &same_method},
    {.method = &onespace_method},
    {.method = &wmd_method, .lender = &onespace_method},
    {.method = &suplearn_method},
    {.method = &clcdsa_method},
    {.method = &simon_method},
};

static const row *find_row(akin_question question, const char *name) {
    for (const row *r = table; r < table + G_N_ELEMENTS(table); r++)
        if (r->method->about.question == question &&
            (!name || g_ascii_strcasecmp(r->method->about.name, name) == 0))
            return r;
    return NULL;
}

const akin_method *akin_method_at(size_t index) {
    return index < G_N_ELEMENTS(table) ? &table[index].method->about : NULL;
}

const akin_method *akin_method_find(akin_question question, const char *name) {
    const row *r = find_row(question, name);
    return r ? &r->method->about : NULL;
}

void akin_options_ask(akin_options *options, akin_question question) {
    options->question = question;
    if (!find_row(question, options->method))
        options->method = options->variant = options->knowledge = options->model = NULL;
}

const method *method_for(const akin_options *options) {
    const row *r = find_row(options->question, options->method);
    return !r ? NULL : r->across && options->cross_language ? r->across : r->method;
}

static char **words_of(const char *list) {
    g_autofree char *lower = g_ascii_strdown(list ? list : "", -1);
    char **words = g_strsplit_set(lower, ",|", 0);
    for (char **word = words; *word; word++) g_strstrip(*word);
    return words;
}

bool has_variant(const akin_options *options, const char *name) {
    g_auto(GStrv) given = words_of(options->variant);
    return g_strv_contains((const char *const *)given, name);
}

static akin_status check_variants(const akin_method *m, const akin_options *options,
                                  akin_error *err) {
    if (options->variant && !m->variants)
        return fail(err, AKIN_EINVAL, "the method %s has no variants", m->name);
    if (!options->variant) return AKIN_OK;
    g_autofree char *all = g_strjoinv(", ", (char **)m->variants);
    g_auto(GStrv) known = words_of(all);
    g_auto(GStrv) given = words_of(options->variant);
    for (char **word = given; *word; word++)
        if (!g_strv_contains((const char *const *)known, *word))
            return fail(err, AKIN_EINVAL, "the method %s has no variant \"%s\"; it has %s", m->name,
                        *word, all);
    for (const char *const *choice = m->variants; *choice; choice++) {
        g_auto(GStrv) names = words_of(*choice);
        size_t chosen = 0;
        for (char **name = names; *name; name++) chosen += has_variant(options, *name);
        if (chosen > 1) return fail(err, AKIN_EINVAL, "give only one of the variants %s", *choice);
    }
    return AKIN_OK;
}

/* The name of the method whose model a file is, or NULL if it is none. The caller frees it. */
static char *owner_of_model(const char *path) {
    g_autoptr(GBytes) bytes = NULL;
    if (map_data_file(&bytes, "model", path, NULL)) return NULL;
    size_t size;
    const char *start = g_bytes_get_data(bytes, &size);
    if (size >= strlen(MODEL_MAGIC) && memcmp(start, MODEL_MAGIC, strlen(MODEL_MAGIC)) == 0)
        return g_strdup(same_method.about.name);
    return owner_of_detector(bytes) ?: owner_of_network(bytes);
}

static akin_status check_model(const akin_options *options, akin_error *err) {
    if (!options->model) return AKIN_OK;
    if (options->folds) return fail(err, AKIN_EINVAL, "give --model or --folds, not both");
    const row *r = find_row(options->question, options->method);
    const char *name = r->method->about.name;
    g_autofree char *owner = owner_of_model(options->model);
    if (owner && strcmp(owner, r->lender ? r->lender->about.name : name) != 0)
        return fail(err, AKIN_EINVAL, "%s is a model of the method %s, not of the method %s",
                    options->model, owner, name);
    return r->takes_no_model ? fail(err, AKIN_EINVAL, "the method %s takes no model", name)
                             : AKIN_OK;
}

akin_status method_choose(const method **out, const akin_options *options, akin_error *err) {
    const method *m = *out = method_for(options);
    if (!m)
        return fail(err, AKIN_EINVAL, "no method \"%s\" answers this question", options->method);
    const char *name = m->about.name;
    if (options->cross_language && !m->rules.across_families)
        return fail(err, AKIN_EINVAL, "the method %s does not compare across languages", name);
    if (options->most_holders && m->flags)
        return fail(err, AKIN_EINVAL, "the method %s does not look for common code", name);
    if (options->knowledge && !(m->detector && m->detector->uses_knowledge))
        return fail(err, AKIN_EINVAL, "the method %s uses no knowledge", name);
    if (options->oracle && !m->about.asks_oracle)
        return fail(err, AKIN_EINVAL, "the method %s asks no oracle", name);
    if (options->folds && !m->detector)
        return fail(err, AKIN_EINVAL, "--folds does not apply to the method %s", name);
    if (options->folds && (options->folds < AKIN_FEWEST_FOLDS || options->folds > AKIN_MOST_FOLDS))
        return fail(err, AKIN_EINVAL, "there must be %d to %d folds", AKIN_FEWEST_FOLDS,
                    AKIN_MOST_FOLDS);
    akin_status status = check_variants(&m->about, options, err);
    return status ? status : check_model(options, err);
}
