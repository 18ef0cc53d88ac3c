/* The table of methods, and which options go with each. */
#include "base/error.h"
#include "methods/common/model.h"
#include "methods/simon/simon.h"

#include <string.h>

/* For each question, the first is the default. */
static const method *const methods[] = {
    &copied_method,   &uaem_method,     &c3g_method,       &lsa_method,
    &esa_method,      &cog_method,      &wcr_method,       &uam_method,
    &ensemble_method, &same_method,     &functions_method, &onespace_method,
    &wmd_method,      &suplearn_method, &clcdsa_method,    &simon_method,
};

const akin_method *akin_method_at(size_t index) {
    return index < G_N_ELEMENTS(methods) ? &methods[index]->about : NULL;
}

const method *method_for(const akin_options *options) {
    for (size_t i = 0; i < G_N_ELEMENTS(methods); i++) {
        const method *m = methods[i];
        if (m->about.question == options->question &&
            (!options->method || g_ascii_strcasecmp(m->about.name, options->method) == 0))
            return m == &copied_method && options->cross_language ? &translated_method : m;
    }
    return NULL;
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

static akin_status check_model(const method *m, const akin_options *options, akin_error *err) {
    if (!options->model) return AKIN_OK;
    if (options->folds) return fail(err, AKIN_EINVAL, "give --model or --folds, not both");
    g_autofree char *owner = method_of_model(options->model);
    const method *lender = m == &functions_method ? &same_method
                           : m == &wmd_method     ? &onespace_method
                                                  : m;
    if (owner && strcmp(owner, lender->about.name) != 0)
        return fail(err, AKIN_EINVAL, "%s is a model of the method %s, not of the method %s",
                    options->model, owner, m->about.name);
    return m == &uaem_method ? fail(err, AKIN_EINVAL, "the method uaem takes no model") : AKIN_OK;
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
    if (options->oracle && m != &simon_method)
        return fail(err, AKIN_EINVAL, "the method %s asks no oracle", name);
    if (options->folds && !m->detector)
        return fail(err, AKIN_EINVAL, "--folds does not apply to the method %s", name);
    if (options->folds && (options->folds < AKIN_FEWEST_FOLDS || options->folds > AKIN_MOST_FOLDS))
        return fail(err, AKIN_EINVAL, "there must be %d to %d folds", AKIN_FEWEST_FOLDS,
                    AKIN_MOST_FOLDS);
    akin_status status = check_variants(&m->about, options, err);
    return status ? status : check_model(m, options, err);
}
