#include "run.h"
#include "verbs.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_grades, akin_grades_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_labels, akin_labels_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_pair_file, akin_pair_file_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_site, akin_site_free)

static int stopped[2]; /* A pipe, since the signal may reach any thread. */

static void stop(G_GNUC_UNUSED int signal_number) {
    if (write(stopped[1], "", 1) < 0) _exit(EXIT_ERROR);
}

static bool serve_until_stopped(const akin_site *site, const settings *s) {
    if (pipe(stopped) != 0) return !complain("cannot make a pipe: %s", g_strerror(errno));
    struct sigaction once = {.sa_handler = stop, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &once, NULL);
    sigaction(SIGTERM, &once, NULL);
    size_t count = akin_site_questions(site);
    printf("Open this address to grade %zu pair%s, and stop with Ctrl-C:\n\n  %s\n\n", count,
           count == 1 ? "" : "s", akin_site_address(site));
    if (!s->label.trust) puts("Without --trust, every rater counts.\n");
    if (finish_printing()) return false;
    while (read(stopped[0], &(char){0}, 1) < 0) continue;
    return true;
}

static bool collect(akin_grades **grades, run *r) {
    const settings *s = r->settings;
    if (!run_load(r, AKIN_INPUT_FILES, s->operands, s->operand_count) || !run_find_pairs(r))
        return false;
    akin_notices_write(r->collection, NULL, stderr);
    g_autoptr(akin_pair_file) trust_file = NULL;
    g_autoptr(akin_labels) trust = NULL;
    akin_error err;
    akin_status status =
        s->label.trust ? akin_pair_file_read(&trust_file, s->label.trust, &err) : AKIN_OK;
    if (trust_file) status = akin_labels_find(&trust, trust_file, r->collection, true, &err);
    if (!status) status = akin_grades_open(grades, s->label.grades, true, &err);

    akin_site_options options = s->label.site;
    options.pairs = r->labels;
    options.trust = trust;
    g_autoptr(akin_site) site = NULL;
    if (!status)
        status = akin_site_start(&site, *grades, r->collection, &options, &r->options, &err);
    return run_succeeded(r, status, &err) && serve_until_stopped(site, s);
}

/* Checked again at the end: a new file of grades may turn out to be there under another name. */
static bool spares_grades(const settings *s) {
    bool clashes = is_same_place(s->label.grades, s->output) ||
                   (s->label.trust && is_same_place(s->label.trust, s->output));
    if (clashes) complain("the labels would overwrite %s; give -o another place", s->output);
    return !clashes;
}

static bool write_labels(run *r, const akin_grades *grades) {
    if (!spares_grades(r->settings) || !output_begin(&r->output)) return false;
    akin_label_counts written;
    akin_error err;
    akin_status status = akin_grades_write_labels(&written, grades, r->output.stream,
                                                  r->settings->label.for_training, &err);
    if (!run_succeeded(r, status, &err) || !output_commit(&r->output)) return false;
    printf("Wrote the labels: %zu similar, %zu different", written.similar, written.different);
    if (written.contradicting)
        printf("; left out %zu that would connect different programs", written.contradicting);
    puts(".");
    return true;
}

static const char *misuse_in(const settings *s) {
    const label_settings *l = &s->label;
    if (!l->grades)
        return "name a file for the grades, as in `akin label code/ --grades our.grades`";
    if (!s->operand_count && (s->pairs || l->trust || l->site.sample || l->site.port))
        return "name the code to grade, as in `akin label code/ --grades our.grades`";
    if (s->pairs && l->site.sample) return "give only one of --pairs and --sample";
    if (s->output ? strcmp(s->output, "-") == 0 : l->for_training)
        return "name a file for the labels, as in `-o labels.tsv`";
    return NULL;
}

int label_verb(const settings *s) {
    const char *misuse = misuse_in(s);
    if (misuse) return complain("%s", misuse);
    g_auto(run) r = {0};
    if (!spares_grades(s) || !run_open(&r, s)) return EXIT_ERROR;
    g_autoptr(akin_grades) grades = NULL;
    akin_error err;
    if (s->operand_count
            ? !collect(&grades, &r)
            : !run_succeeded(&r, akin_grades_open(&grades, s->label.grades, false, &err), &err))
        return EXIT_ERROR;
    akin_grades_describe(grades, stdout);
    return s->output && !write_labels(&r, grades) ? EXIT_ERROR : finish_printing();
}
