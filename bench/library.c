/* Does the jobs of everything.py through the shared library, as another program would.
 *
 *     bench-library VERB [OPTION...] OPERAND...
 *
 * It takes as much of akin's command line as those jobs use. An error ends it, and it leaves the
 * freeing to the system. */
#include <akin/functions.h>
#include <akin/grades.h>
#include <akin/index.h>
#include <akin/networks.h>
#include <akin/page.h>
#include <akin/port.h>
#include <glib.h>
#include <stdlib.h>

static struct {
    char *format, *unit, *report, *labels, *text, *code, *index, *grades, *output, *cache;
    int top, steps;
    gboolean all, cross_language;
} given = {.format = "table", .unit = "both"};
static akin_options options;
static akin_error err;

static void must(akin_status status) {
    if (!status) return;
    fprintf(stderr, "%s\n", err.message);
    exit(2);
}

static bool is(const char *a, const char *b) { return g_strcmp0(a, b) == 0; }

static akin_format format(void) {
    static const char *const names[] = {
        [AKIN_FORMAT_TABLE] = "table",
        [AKIN_FORMAT_TSV] = "tsv",
        [AKIN_FORMAT_CSV] = "csv",
        [AKIN_FORMAT_JSON] = "json",
        [AKIN_FORMAT_SIDE_BY_SIDE] = "side-by-side",
        [AKIN_FORMAT_GROUPS] = "groups",
        [AKIN_FORMAT_JPLAG] = "jplag",
        [AKIN_FORMAT_DOLOS_PAIRS] = "dolos-pairs",
        [AKIN_FORMAT_DOLOS_FILES] = "dolos-files",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (is(given.format, names[i])) return (akin_format)i;
    g_error("unknown format %s", given.format);
}

static akin_collection *load(akin_input_role role, char **paths) {
    akin_input inputs[2];
    size_t count = 0;
    for (; count < G_N_ELEMENTS(inputs) && paths[count]; count++)
        inputs[count] = (akin_input){.role = role, .path = paths[count]};
    akin_collection *collection;
    must(akin_collection_read(&collection, inputs, count, &options, &err));
    return collection;
}

static akin_result *check_of(const akin_collection *collection) {
    akin_result *result;
    must(akin_check(&result, collection, &options, &err));
    return result;
}

static FILE *open_report(void) { return fopen(given.report, "w") ?: (abort(), NULL); }

static void rank(const akin_collection *collection) {
    akin_assignment assignment = {check_of(collection), NULL};
    if (given.report)
        must(akin_page_write(&assignment, 1, open_report(), &(akin_page_options){0}, &err));
    akin_report_options style = {.format = format()};
    must(akin_result_write(assignment.result, stdout, &style, &err));
}

static void check(char **paths) { rank(load(AKIN_INPUT_SUBMISSIONS, paths)); }

static void list_classes(const akin_collection *files, const char *root) {
    akin_duplicates_options wanted = {.units = is(given.unit, "function")   ? AKIN_UNIT_FUNCTION
                                               : is(given.unit, "fragment") ? AKIN_UNIT_FRAGMENT
                                                                            : 0,
                                      .cache = given.cache};
    akin_duplicates *found;
    must(akin_duplicates_find(&found, files, &wanted, &options, &err));
    akin_review *review = akin_review_new(found, &(akin_review_options){.root = root});
    if (given.report)
        must(akin_page_write_duplicates(review, open_report(), &(akin_page_options){0}, &err));
    akin_review_style style = {.top = options.top, .all = given.all};
    for (const char *name; (name = akin_review_format_name(style.format)); style.format++)
        if (is(name, given.format)) break;
    must(akin_review_write(review, stdout, &style, &err));
}

static void clones(char **paths) {
    options.question = AKIN_DOES_IT_DO_THE_SAME;
    akin_collection *collection = load(AKIN_INPUT_FILES, paths);
    if (is(given.unit, "function") && options.method)
        must(akin_collection_functions(&collection, collection, NULL, &options, &err));
    if (is(given.unit, "file") || options.method)
        rank(collection);
    else
        list_classes(collection,
                     akin_project_root(akin_common_folder((const char *const *)paths, 1)));
}

static void compare(char **paths) {
    akin_collection *two = load(AKIN_INPUT_SUBMISSION, paths);
    akin_report_options style = {.format = format()};
    if (is(given.unit, "file")) {
        options.select = AKIN_SELECT_ALL;
        akin_result *copied = check_of(two);
        akin_options_ask(&options, AKIN_DOES_IT_DO_THE_SAME);
        must(akin_answers_write(copied, check_of(two), stdout, &style, &err));
    } else {
        akin_port *port;
        must(akin_port_check(&port, two, &(akin_port_options){.sides = {0, 1}}, &options, &err));
        must(akin_port_write(port, stdout, &style, &err));
    }
}

static void keep(char **words) {
    const char *action = words[0], *path = words[1];
    if (is(action, "add")) {
        akin_additions n;
        must(akin_index_add(&n, path, &(akin_input){.path = words[2]}, 1, NULL, &options, &err));
        printf("Submissions: %zu added, %zu replaced, %zu unchanged.\n", n.added, n.replaced,
               n.unchanged);
    } else if (is(action, "remove")) {
        size_t removed;
        must(akin_index_remove(&removed, path, (const char *const *)words + 2, &err));
        printf("Submissions: %zu removed and erased.\n", removed);
    } else {
        must(akin_index_info_write(path, stdout, format(), &err));
    }
}

static akin_index *open_index(const char *path) {
    akin_index *index;
    must(akin_index_open(&index, path, &options, &err));
    return index;
}

static const akin_submission *snippet_at(char *path) {
    return akin_collection_submissions(load(AKIN_INPUT_FILES, (char *[]){path, NULL}),
                                       &(size_t){0});
}

static void search(char **paths) {
    akin_query query = {.text = given.text, .code = given.code ? snippet_at(given.code) : NULL};
    akin_hits *hits;
    must(akin_index_search(&hits, open_index(*paths), &query, &options, &err));
    const char *sentence = format() == AKIN_FORMAT_TSV ? "1" : given.text;
    akin_hits_write(hits, given.code ?: sentence, stdout, format());
}

static void describe(char **paths) {
    akin_description *found;
    must(akin_index_describe(&found, open_index(given.index), snippet_at(*paths), &options, &err));
    akin_description_write(found, *paths, stdout, format());
}

static akin_truth truth_of(const akin_collection *collection) {
    akin_pair_file *file;
    akin_labels *labels = NULL;
    if (given.labels) {
        must(akin_pair_file_read(&file, given.labels, &err));
        must(akin_labels_find(&labels, file, collection, true, &err));
    }
    return (akin_truth){.labels = labels};
}

static void eval(char **paths) {
    options.question = given.labels ? AKIN_WAS_IT_COPIED : AKIN_DOES_IT_DO_THE_SAME;
    akin_collection *collection = load(AKIN_INPUT_FILES, paths);
    akin_truth truth = truth_of(collection);
    akin_evaluation *figures;
    must(akin_evaluate(&figures, collection, &truth, &options, &err));
    must(akin_evaluation_write(figures, stdout, format(), &err));
}

static void train(char **words) {
    options.method = words[0];
    const akin_method *method = akin_method_find(AKIN_DOES_IT_DO_THE_SAME, options.method);
    akin_collection *data = load(AKIN_INPUT_FILES, words + 1);
    akin_truth truth = truth_of(data);
    akin_training training = {.output = given.output, .steps = (size_t)given.steps};
    akin_network_training how = {.documentation = (const char *[]){given.text, NULL}};
    size_t count;
    if (is(options.method, "knowledge")) {
        must(akin_train_knowledge(&count, data, given.output, &err));
    } else if (!method) {
        must(akin_train_detector(NULL, data, &truth, &training, &options, &err));
    } else if (!method->is_published) {
        akin_trainer *trainer = akin_trainer_new();
        must(akin_trainer_add(NULL, trainer, data, NULL, &options, &err));
        must(akin_train(trainer, &training, &options, &err));
    } else if (method->learning == AKIN_LEARNS_FROM_DESCRIPTIONS) {
        must(akin_train_simon(&count, data, given.output, &options, &err));
    } else if (method->learning == AKIN_LEARNS_FROM_WORDS) {
        must(akin_train_vectors(&count, data, &training, &how, &options, &err));
    } else {
        must(akin_train_network(NULL, data, NULL, &training, &how, &options, &err));
    }
    puts("Wrote the model.");
}

static void label(char **paths) {
    akin_grades *grades;
    akin_site *site;
    must(akin_grades_open(&grades, given.grades, true, &err));
    must(akin_site_start(&site, grades, load(AKIN_INPUT_FILES, paths), &(akin_site_options){0},
                         &options, &err));
    printf("To grade %zu pairs: %s\n", akin_site_questions(site), akin_site_address(site));
    akin_site_free(site);
}

static void languages(G_GNUC_UNUSED char **none) {
    for (size_t i = 0; akin_language_at(i); i++) puts(akin_language_at(i)->name);
}

static void methods(G_GNUC_UNUSED char **none) {
    for (size_t i = 0; akin_method_at(i); i++) puts(akin_method_at(i)->name);
}

#define OPTION(name, kind, place)                                                                  \
    { name, 0, 0, G_OPTION_ARG_##kind, place, NULL, NULL }

int main(int argc, char **argv) {
    const GOptionEntry entries[] = {
        OPTION("method", FILENAME, &options.method),
        OPTION("variant", FILENAME, &options.variant),
        OPTION("model", FILENAME, &options.model),
        OPTION("format", FILENAME, &given.format),
        OPTION("unit", FILENAME, &given.unit),
        OPTION("report", FILENAME, &given.report),
        OPTION("labels", FILENAME, &given.labels),
        OPTION("text", FILENAME, &given.text),
        OPTION("docs", FILENAME, &given.text),
        OPTION("code", FILENAME, &given.code),
        OPTION("index", FILENAME, &given.index),
        OPTION("grades", FILENAME, &given.grades),
        OPTION("output", FILENAME, &given.output),
        OPTION("cache", FILENAME, &given.cache),
        OPTION("top", INT, &given.top),
        OPTION("steps", INT, &given.steps),
        OPTION("all", NONE, &given.all),
        OPTION("cross-language", NONE, &given.cross_language),
        {0},
    };
    static const struct {
        const char *name;
        void (*run)(char **operands);
    } verbs[] = {{"check", check},     {"clones", clones},      {"compare", compare},
                 {"index", keep},      {"search", search},      {"describe", describe},
                 {"eval", eval},       {"train", train},        {"label", label},
                 {"methods", methods}, {"languages", languages}};
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    bool is_usable = g_option_context_parse(context, &argc, &argv, NULL) && argc > 1;
    options.top = (size_t)given.top;
    options.select = given.all   ? AKIN_SELECT_ALL
                     : given.top ? AKIN_SELECT_TOP
                                 : AKIN_SELECT_FLAGGED;
    options.cross_language = given.cross_language;
    for (size_t i = 0; is_usable && i < G_N_ELEMENTS(verbs); i++) {
        if (!is(argv[1], verbs[i].name)) continue;
        verbs[i].run(argv + 2);
        return 0;
    }
    fputs("usage: bench-library VERB [OPTION...] OPERAND...\n", stderr);
    return 2;
}
