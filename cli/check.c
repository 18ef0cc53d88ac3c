#include "run.h"
#include "verbs.h"

/* Students who are under two PATHs have probably handed in two assignments. */
static void suggest_assignments(const run *r) {
    size_t count, again = 0;
    const akin_submission *all = akin_collection_submissions(r->collection, &count);
    g_autoptr(GHashTable) path_of = g_hash_table_new(g_str_hash, g_str_equal);
    for (const akin_submission *s = all; s < all + count; s++) {
        if (!s->student) continue;
        char **path = r->settings->operands;
        while (*path && !g_str_has_prefix(s->path, *path)) path++;
        if (!*path) continue;
        const char *first = g_hash_table_lookup(path_of, s->student);
        again += first && first != *path;
        g_hash_table_insert(path_of, (char *)s->student, *path);
    }
    if (3 * again >= count && again)
        complain("the PATHs are checked as one class; if they are several assignments, add "
                 "--assignments");
}

static int check_assignments(const settings *s) {
    if (s->pairs)
        return complain("--pairs names the pairs of one assignment; leave out --assignments");
    if (s->format != AKIN_FORMAT_TABLE && s->format != AKIN_FORMAT_TSV &&
        s->format != AKIN_FORMAT_SIDE_BY_SIDE)
        return complain("--assignments prints a table, tsv or side-by-side; for another format, "
                        "check each PATH by itself");
    g_auto(run) r = {0};
    if (!run_open(&r, s)) return EXIT_ERROR;
    for (size_t i = 0; i < s->operand_count; i++) {
        if (run_load(&r, AKIN_INPUT_SUBMISSIONS, &s->operands[i], 1) && run_check(&r)) continue;
        return complain("the assignment %s could not be checked", s->operands[i]);
    }
    return run_report(&r);
}

int check_verb(const settings *s) {
    if (!s->operand_count) return complain("name what to check, as in `akin check submissions/`");
    if (s->teacher.key && !s->teacher.anonymise) return complain("--key goes with --anonymise");
    if (s->teacher.assignments) return check_assignments(s);
    g_auto(run) r = {0};
    if (!run_read(&r, s, AKIN_INPUT_SUBMISSIONS, s->operands, s->operand_count)) return EXIT_ERROR;
    suggest_assignments(&r);
    return run_check(&r) ? run_report(&r) : EXIT_ERROR;
}
