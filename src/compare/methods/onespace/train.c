/* akin_train_network and akin_train_vectors: from programs and documentation to a file. */
#include "base/error.h"
#include "base/parallel.h"
#include "base/shipped.h"
#include "compare/methods/methods.h"
#include "compare/methods/onespace/spaces.h"
#include "compare/methods/onespace/teach.h"
#include "input/largest.h"
#include "input/problems.h"
#include "learn/course.h"

#include <unistd.h>

typedef struct {
    const akin_submission *submissions;
    size_t count;
    const network_model *model;
    char **texts;       /* It makes these, */
    reading **readings; /* or these. */
} harvest;

static void *begin_harvest(G_GNUC_UNUSED void *context) { return program_reader_new(NULL); }

static void end_harvest(void *reader) { program_reader_free(reader); }

static void harvest_one(void *context, void *reader, size_t index) {
    const harvest *h = context;
    const akin_submission *s = &h->submissions[index];
    const network_design *d = h->model->method->design;
    program p = {0};
    const node *form = d->parses ? program_read(&p, reader, s) : NULL;
    if (h->texts) {
        GString *text = g_string_new(NULL);
        d->contexts(text, s, form);
        h->texts[index] = g_string_free(text, FALSE);
    } else {
        h->readings[index] = read_for_network(h->model, s, form);
    }
    program_clear(&p);
}

static void run_harvest(harvest h, const akin_options *options) {
    parallel_run(&(parallel_loop){"parsing", h.count, &h, harvest_one, begin_harvest, end_harvest},
                 options);
}

static const akin_language **languages_of(harvest h) {
    const akin_language **languages = g_new(const akin_language *, h.count + 1);
    for (size_t i = 0; i < h.count; i++) languages[i] = main_language(&h.submissions[i]);
    return languages;
}

static akin_status learn_vectors(network_model *m, harvest h, uint64_t seed,
                                 const akin_network_training *how, const akin_options *options,
                                 akin_error *err) {
    const network_design *d = m->method->design;
    g_auto(manual) pages = {0};
    akin_status status = manual_read(&pages, how->documentation, options, err);
    if (status) return status;
    g_auto(GStrv) texts = h.texts = g_new0(char *, h.count + 1);
    run_harvest(h, options);
    g_autofree const akin_language **languages = languages_of(h);
    word_sources from = {h.count, texts, languages, pages, seed};
    m->vectors = d->learn_words   ? d->learn_words(&from, options)
                 : m->is_separate ? learn_spaces(&from, how->spaces == AKIN_SPACES_ROTATED, options)
                                  : learn_space(&from, NULL, options);
    if (m->vectors.words->len > 1) return AKIN_OK;
    return fail(err, AKIN_EEMPTY, "too little to learn from: %s",
                d->learn_words ? "--docs describes no name that the programs call"
                               : "no word occurs ten times");
}

static akin_status write_vectors(const word_vectors *v, const char *path, akin_error *err) {
    bool as_text = g_regex_match_simple("[.](txt|vec)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autoptr(GString) bytes = word2vec_write(v, as_text);
    return write_data_file(bytes->str, bytes->len, "vectors", path, err);
}

static akin_status check_settings(const method *m, const akin_network_training *how,
                                  const akin_options *options, akin_error *err) {
    bool has_docs = how->documentation && *how->documentation;
    if (options->model && (has_docs || how->vectors || how->spaces))
        return fail(err, AKIN_EINVAL,
                    "--model keeps its word vectors, so give no --docs, --vectors or --spaces");
    if (how->vectors && (has_docs || how->spaces))
        return fail(err, AKIN_EINVAL,
                    "--vectors are taken as they are, so give no --docs or --spaces");
    if (m != &onespace_method &&
        (how->vectors || how->spaces || (has_docs && !m->design->learn_words)))
        return fail(err, AKIN_EINVAL, "the method %s takes no %s", m->about.name,
                    how->vectors  ? "--vectors"
                    : how->spaces ? "--spaces"
                                  : "--docs");
    if (m->design->learn_words && !has_docs && !options->model)
        return fail(err, AKIN_EINVAL, "the method %s needs --docs", m->about.name);
    return AKIN_OK;
}

akin_status akin_train_vectors(size_t *words, const akin_collection *collection,
                               const akin_training *training, const akin_network_training *how,
                               const akin_options *options, akin_error *err) {
    akin_options chosen = options ? *options : (akin_options){0};
    if (chosen.model || training->resume || training->steps || how->ratio || how->rate > 0 ||
        how->spaces)
        return fail(
            err, AKIN_EINVAL,
            "word vectors alone take no --model, --resume, --steps, --ratio, --rate or --spaces");
    if (collection ? how->vectors != NULL : how->documentation != NULL)
        return fail(err, AKIN_EINVAL,
                    "give data and --docs to learn from, or --vectors to convert, not both");
    g_auto(network_model) m = {.method = &onespace_method};
    harvest h = {.model = &m};
    if (collection) h.submissions = akin_collection_submissions(collection, &h.count);
    akin_status status = course_check(training, err);
    if (!status)
        status = collection ? learn_vectors(&m, h, training->seed, how, &chosen, err)
                            : read_vectors(&m.vectors, &m.is_separate, how->vectors, err);
    if (status) return status;
    *words = m.vectors.words->len - 1;
    return write_vectors(&m.vectors, training->output, err);
}

/* Vectors that it learns are kept in the file `kept`, for a training that resumes. */
static akin_status start_model(network_model *m, harvest h, const char *kept,
                               const akin_training *t, const akin_network_training *how,
                               const akin_options *options, akin_error *err) {
    if (options->model) return network_model_read(m, m->method, options->model, err);
    const char *given = how->vectors ? how->vectors : t->resume ? kept : NULL;
    bool is_separate = false;
    m->is_separate = m->method->design->is_separate || how->spaces;
    akin_status status = given ? read_vectors(&m->vectors, &is_separate, given, err)
                               : learn_vectors(m, h, t->seed, how, options, err);
    if (!status && !given) status = write_vectors(&m->vectors, kept, err);
    if (status) return status;
    m->is_separate |= is_separate;
    round_vectors(&m->vectors);
    g_autofree const akin_language **languages = languages_of(h);
    g_autoptr(GPtrArray) distinct = languages_by_count(languages, h.count);
    m->languages = g_new0(char *, distinct->len + 1);
    for (size_t i = 0; i < distinct->len; i++)
        m->languages[i] = g_strdup(((const akin_language *)distinct->pdata[i])->name);
    m->network = network_shape(m);
    siamese_start(&m->network, t->seed);
    return AKIN_OK;
}

static akin_status require_languages(const network_model *m, harvest h, akin_error *err) {
    for (const akin_submission *s = h.submissions; s < h.submissions + h.count; s++) {
        if (!s->file_count || knows_language(m, main_language(s))) continue;
        g_autofree char *known = g_strjoinv(", ", m->languages);
        return fail(err, AKIN_EINVAL,
                    "this model knows only %s, and %s is in %s: leave it out, or train a new model",
                    known, s->name, main_language(s)->name);
    }
    return AKIN_OK;
}

static akin_status teach(akin_intake *out, network_model *m, harvest h, const char *const *problems,
                         const akin_training *t, const akin_network_training *how,
                         const akin_options *options, akin_error *err) {
    akin_status status = require_languages(m, h, err);
    if (status) return status;
    h.readings = g_new0(reading *, h.count + 1);
    run_harvest(h, options);
    g_auto(syllabus) s = syllabus_new(h.readings, problems, h.count);
    if (out)
        *out = (akin_intake){s.taught.count + s.held_out.count, s.held_out.count, s.program_count,
                             s.too_large};
    if (s.taught.count < LEAST_GROUPS_TO_TEACH)
        status = fail(err, AKIN_EEMPTY,
                      "too little to learn from: it takes %d problems with two programs each, in "
                      "which some word has a vector",
                      LEAST_GROUPS_TO_TEACH);
    if (!status) status = teach_network(m, &s, t, how, options, err);
    for (size_t i = 0; i < h.count; i++) g_free(h.readings[i]);
    g_free(h.readings);
    return status;
}

static akin_status name_problems(const char **out, harvest h, const akin_labels *labels,
                                 akin_error *err) {
    if (labels) return find_problems(out, h.submissions, h.count, labels, err);
    bool any = false;
    for (size_t i = 0; i < h.count; i++) any |= (out[i] = h.submissions[i].problem) != NULL;
    return any ? AKIN_OK
               : fail(err, AKIN_EEMPTY,
                      "nothing says which programs do the same: give --labels, or JSON Lines with "
                      "a \"problem\"");
}

akin_status akin_train_network(akin_intake *out, const akin_collection *collection,
                               const akin_labels *labels, const akin_training *training,
                               const akin_network_training *how, const akin_options *options,
                               akin_error *err) {
    akin_options chosen = *options;
    chosen.question = AKIN_DOES_IT_DO_THE_SAME;
    g_auto(network_model) m = {0};
    akin_status status = method_choose(&m.method, &chosen, err);
    if (status) return status;
    if (!m.method->design)
        return fail(err, AKIN_EINVAL, "the method %s has no network to train",
                    m.method->about.name);
    harvest h = {.model = &m};
    h.submissions = akin_collection_submissions(collection, &h.count);
    g_autofree const char **problems = g_new0(const char *, h.count + 1);
    status = check_settings(m.method, how, &chosen, err);
    if (!status) status = course_check(training, err);
    if (!status) status = name_problems(problems, h, labels, err);
    if (!status) status = blas_load(err);
    if (status) return status;

    g_autofree char *kept = g_strconcat(training->output, ".checkpoint-vectors", NULL);
    status = start_model(&m, h, kept, training, how, &chosen, err);
    if (!status) status = teach(out, &m, h, problems, training, how, &chosen, err);
    if (!status) status = network_model_write(&m, training->output, err);
    if (!status) course_forget(training);
    if (!course_is_unfinished(training)) unlink(kept);
    return status;
}
