#include "compare/methods/common/model.h"

#include "base/model_file.h"
#include "base/shipped.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

#define FORMAT "akin detector"

enum { VERSION = 1, FLOAT_DIGITS = 9 };

static const char *const FORMS[] = {
    [SCORE_INPUT] = "input", [SCORE_VOTES] = "votes", [SCORE_ODDS] = "odds"};

void detector_model_clear(detector_model *trained) {
    for (size_t i = 0; i < trained->parts.count; i++)
        classifier_clear(&trained->parts.at[i].classifier);
    g_free(trained->parts.at);
    *trained = (detector_model){0};
}

const classifier *classifier_for(const detector_model *trained, const char *family,
                                 size_t learned_by) {
    const classifier *general = NULL;
    for (size_t i = 0; i < trained->parts.count; i++) {
        const model_part *p = &trained->parts.at[i];
        if (p->learner != learned_by) continue;
        if (strcmp(p->family, family) == 0) return &p->classifier;
        if (!*p->family) general = &p->classifier;
    }
    return general;
}

/* NULL unless the bytes are a detector's model of some version. */
static json_t *parse(GBytes *bytes, const char **method_name, int *version) {
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size), *format;
    json_t *root = size ? json_loadb(text, size, 0, NULL) : NULL;
    if (!json_unpack(root, "{s:s,s:i,s:s}", "format", &format, "version", version, "method",
                     method_name) &&
        strcmp(format, FORMAT) == 0)
        return root;
    json_decref(root);
    return NULL;
}

char *owner_of_detector(GBytes *bytes) {
    const char *name;
    int version;
    json_auto_t *root = parse(bytes, &name, &version);
    return root ? g_strescape(name, NULL) : NULL;
}

static bool read_trees(classifier *c, json_t *nodes, json_t *bells) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        int high, input, first_bell;
        double value;
        if (json_unpack(json_array_get(nodes, i), "[iiFi!]", &high, &input, &value, &first_bell))
            return false;
        *list_push(&c->nodes) = (tree_node){high, input, (float)value, first_bell};
    }
    for (size_t i = 0; i < json_array_size(bells); i++) {
        double x[4];
        if (json_unpack(json_array_get(bells, i), "[FFFF!]", &x[0], &x[1], &x[2], &x[3]))
            return false;
        *list_push(&c->bells) =
            (bell_pair){{{(float)x[0], (float)x[1]}, {(float)x[2], (float)x[3]}}};
    }
    return classifier_is_sound(c);
}

static bool read_part(model_part *p, json_t *object, const detector *d) {
    *p = (model_part){.classifier.width = detector_width(d)};
    const char *family, *variant, *form;
    double cut;
    json_t *nodes, *bells;
    if (json_unpack(object, "{s:s,s:s,s:s,s:F,s:o,s:o}", "family", &family, "learner", &variant,
                    "score", &form, "cut", &cut, "nodes", &nodes, "bells", &bells))
        return false;
    g_strlcpy(p->family, family, sizeof p->family);
    while (strcmp(d->learners[p->learner].variant, variant) != 0)
        if (!d->learners[++p->learner].variant) return false;
    while (strcmp(FORMS[p->classifier.form], form) != 0)
        if (++p->classifier.form == G_N_ELEMENTS(FORMS)) return false;
    p->classifier.cut = (float)cut;
    return cut >= 0 && cut <= 1 && read_trees(&p->classifier, nodes, bells);
}

/* What is wrong with the file, or NULL. */
static const char *read_model(void *model, GBytes *bytes) {
    detector_model *out = model;
    const method *m = out->method;
    const char *name, *fingerprint;
    int version;
    json_auto_t *root = parse(bytes, &name, &version);
    json_t *parts;
    if (!root) return "is not a model of akin's, or is damaged";
    if (version > VERSION) return "was written by a newer akin; upgrade to use it";
    if (strcmp(name, m->about.name) != 0) return "is the model of another method";
    if (version != VERSION ||
        json_unpack(root, "{s:s,s:o}", "knowledge", &fingerprint, "classifiers", &parts))
        return "is damaged: a member is missing";
    out->knowledge = g_ascii_strtoull(fingerprint, NULL, 16);
    for (size_t i = 0; i < json_array_size(parts); i++)
        if (!read_part(list_push(&out->parts), json_array_get(parts, i), m->detector))
            return "is damaged: a classifier makes no sense";
    for (size_t i = 0; m->detector->learners[i].variant; i++)
        if (!classifier_for(out, "", i)) return "is damaged: a classifier is missing";
    return NULL;
}

akin_status detector_model_read(detector_model *out, const method *m, const char *path,
                                akin_error *err) {
    *out = (detector_model){.method = m};
    akin_status status = model_file_read(out, read_model, m->about.name, path, err);
    if (status) detector_model_clear(out);
    return status;
}

static json_t *part_as_json(const model_part *p, const detector *d) {
    const classifier *c = &p->classifier;
    json_t *nodes = json_array(), *bells = json_array();
    for (size_t i = 0; i < c->nodes.count; i++) {
        tree_node n = c->nodes.at[i];
        json_array_append_new(nodes, json_pack("[iifi]", n.high, n.input, n.value, n.bells));
    }
    for (size_t i = 0; i < c->bells.count; i++) {
        const bell *b = c->bells.at[i].given;
        json_array_append_new(
            bells, json_pack("[ffff]", b[0].mean, b[0].deviation, b[1].mean, b[1].deviation));
    }
    return json_pack("{s:s,s:s,s:s,s:f,s:o,s:o}", "family", p->family, "learner",
                     d->learners[p->learner].variant, "score", FORMS[c->form], "cut", c->cut,
                     "nodes", nodes, "bells", bells);
}

akin_status detector_model_write(const detector_model *trained, const method *m, const char *path,
                                 akin_error *err) {
    json_t *parts = json_array();
    for (size_t i = 0; i < trained->parts.count; i++)
        json_array_append_new(parts, part_as_json(&trained->parts.at[i], m->detector));
    g_autofree char *fingerprint = g_strdup_printf("%016" PRIx64, trained->knowledge);
    json_auto_t *root =
        json_pack("{s:s,s:i,s:s,s:s,s:o}", "format", FORMAT, "version", VERSION, "method",
                  m->about.name, "knowledge", fingerprint, "classifiers", parts);
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS);
    size_t size = json_dumpb(root, NULL, 0, flags);
    g_autofree char *text = g_malloc(size + 1);
    json_dumpb(root, text, size, flags);
    text[size] = '\n';
    return write_data_file(text, size + 1, "model", path, err);
}
