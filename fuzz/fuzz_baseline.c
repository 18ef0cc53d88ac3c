/* A baseline, and then the review and the update that it takes part in. */
#include "support.h"

#include "decide/gate/baseline.h"

static const akin_duplicates *duplicates(void) {
    static akin_duplicates *found;
    if (found) return found;
    akin_collection *files =
        READ({AKIN_INPUT_FILES, .path = FIXTURE("examples/ports")},
             {AKIN_INPUT_FILES, .path = FIXTURE("examples/course/submissions/student-03")},
             {AKIN_INPUT_FILES, .path = FIXTURE("examples/course/submissions/student-08")});
    g_assert(!akin_duplicates_find(&found, files, NULL, &one_thread, NULL) && found->class_count);
    return found;
}

/* What akin writes, it must be able to read. */
static const char *write_baseline(const akin_baseline *earlier, bool accepts) {
    akin_baseline_edit edit = {
        AKIN_SOURCE_DIR,    earlier,  accepts ? duplicates()->classes : NULL, "A reason",
        .update = !accepts, .jobs = 1};
    const char *path = scratch("written");
    FILE *stream = fopen(path, "w");
    g_assert(!akin_baseline_write(duplicates(), stream, &edit, NULL));
    fclose(stream);
    g_autoptr(akin_baseline) again = NULL;
    g_assert(!akin_baseline_read(&again, path, NULL));
    return path;
}

bool fuzz(const char *kind, const char *bytes, size_t length) {
    bool reviews = g_str_equal(kind, "review"), accepts = g_str_equal(kind, "accept");
    if (!reviews && !accepts && !g_str_equal(kind, "update")) return false;
    const char *path = put(scratch("baseline"), bytes, length);
    g_autoptr(akin_baseline) baseline = NULL;
    akin_error err = {0};
    if (!succeeded(akin_baseline_read(&baseline, path, &err), &err)) return true;
    if (reviews)
        review_and_report(duplicates(), baseline, length);
    else
        write_baseline(baseline, accepts);
    return true;
}

void write_seeds(void) {
    for (const char **kind = (const char *[]){"review", "accept", "update", NULL}; *kind; kind++) {
        seed_file(*kind, write_baseline(NULL, false));
        seed_file(*kind, write_baseline(NULL, true));
    }
}
