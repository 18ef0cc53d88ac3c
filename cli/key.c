#include "key.h"

#include "terminal.h"

#include <string.h>

/* Beside the report: report.html has report-key.csv. */
static char *default_path(const settings *s) {
    const char *report = s->page.path ? s->page.path : s->output;
    if (!report || strcmp(report, "-") == 0 || g_str_has_prefix(report, "/dev/")) report = "akin";
    const char *dot = strrchr(report, '.');
    size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - report) : strlen(report);
    return g_strdup_printf("%.*s-key.csv", (int)length, report);
}

bool key_prepare(key_file *k, const settings *s) {
    if (!s->teacher.anonymise) return true;
    k->path = s->teacher.key ? g_strdup(s->teacher.key) : default_path(s);
    if (!output_prepare(&k->output, k->path)) return false;
    k->output.is_private = true;
    if (!k->output.target || is_same_place(k->path, s->output) ||
        is_same_place(k->path, s->page.path)) {
        complain("the key needs a file of its own, which %s is not", k->path);
        return false;
    }
    akin_error err;
    if (akin_key_read(&k->key, k->path, &err)) complain("%s", err.message);
    return k->key;
}

bool key_write(key_file *k) {
    if (!k->key) return true;
    if (!output_begin(&k->output)) return false;
    akin_error err;
    if (akin_key_write(k->key, k->output.stream, &err)) {
        complain("%s: %s", k->path, err.message);
        return false;
    }
    if (!output_commit(&k->output)) return false;
    complain("%s says who each stand-in is; do not pass it on with the report", k->path);
    return true;
}

void key_clear(key_file *k) {
    output_clear(&k->output);
    akin_key_free(k->key);
    g_free(k->path);
}
