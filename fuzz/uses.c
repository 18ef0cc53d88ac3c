/* What becomes of the things that the readers accept. */
#include "support.h"

#include <akin/anonymise.h>
#include <akin/page.h>
#include <akin/port.h>

const akin_options one_thread = {.jobs = 1};

bool succeeded(akin_status status, akin_error *err) {
    g_assert(status == AKIN_OK || *err->message);
    *err->message = '\0';
    return status == AKIN_OK;
}

void inspect_file(const akin_file *file) {
    g_assert(file->language && g_str_has_suffix(file->path, file->own_path));
    g_assert(strlen(file->text) == file->length && !strchr(file->text, '\r'));
    g_assert(g_utf8_validate(file->text, -1, NULL));
}

akin_collection *read_inputs(const akin_input *inputs, size_t count) {
    akin_collection *collection;
    akin_error err = {0};
    if (!succeeded(akin_collection_read(&collection, inputs, count, &one_thread, &err), &err))
        return NULL;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (const akin_submission *s = akin_collection_submissions(collection, &count); count--; s++) {
        g_assert(g_hash_table_add(names, (char *)s->name));
        for (size_t i = 0; i < s->file_count; i++) inspect_file(&s->files[i]);
    }
    akin_notices_write(collection, NULL, nowhere());
    return collection;
}

const akin_collection *samples(void) {
    static akin_collection *kept;
    if (!kept) kept = READ({AKIN_INPUT_FILES, .path = FIXTURE("examples/ports")});
    return kept;
}

void check_and_report(const akin_collection *collection, akin_options options, size_t choice) {
    options.jobs = 1;
    options.select = AKIN_SELECT_TOP;
    options.top = 3;
    g_autoptr(akin_result) result = NULL;
    akin_error err = {0};
    if (!succeeded(akin_check(&result, collection, &options, &err), &err)) return;
    akin_pair pair;
    for (uint64_t cursor = 0; akin_result_next(&pair, result, &cursor);)
        g_assert(pair.score >= 0 && pair.score <= 1);
    akin_notices_write(collection, result, nowhere());
    size_t format = choice % (AKIN_FORMAT_DOLOS_FILES + 3);
    succeeded(
        format <= AKIN_FORMAT_DOLOS_FILES
            ? akin_result_write(result, nowhere(), &(akin_report_options){format, .jobs = 1}, &err)
            : akin_page_write(&(akin_assignment){.result = result}, 1, nowhere(),
                              &(akin_page_options){.jobs = 1}, &err),
        &err);
}

void review_and_report(const akin_duplicates *found, const akin_baseline *baseline, size_t choice) {
    akin_review *review =
        akin_review_new(found, &(akin_review_options){AKIN_SOURCE_DIR, baseline, .jobs = 1});
    size_t format = choice % (AKIN_REVIEW_EDITOR + 2);
    g_assert(
        !(format <= AKIN_REVIEW_EDITOR
              ? akin_review_write(review, nowhere(), &(akin_review_style){.format = format}, NULL)
              : akin_page_write_duplicates(review, nowhere(), &(akin_page_options){.jobs = 1},
                                           NULL)));
    akin_review_free(review);
}

static void find_duplicates(const akin_collection *collection, size_t choice) {
    size_t count;
    for (const akin_submission *s = akin_collection_submissions(collection, &count); count--; s++)
        if (s->file_count > 1) return;
    g_autoptr(akin_duplicates) found = NULL;
    akin_duplicates_options wanted = {.least_tokens = 20, .least_lines = 2, .list_left_out = true};
    akin_error err = {0};
    if (succeeded(akin_duplicates_find(&found, collection, &wanted, &one_thread, &err), &err))
        review_and_report(found, NULL, choice);
}

static void check_port(const akin_collection *collection, size_t choice) {
    size_t count;
    akin_collection_submissions(collection, &count);
    akin_port *port;
    akin_port_options wanted = {.sides = {0, count - 1}};
    akin_error err = {0};
    if (count < 2 ||
        !succeeded(akin_port_check(&port, collection, &wanted, &one_thread, &err), &err))
        return;
    akin_report_options style = {choice % (AKIN_FORMAT_SIDE_BY_SIDE + 1), .jobs = 1};
    succeeded(akin_port_write(port, nowhere(), &style, &err), &err);
    akin_port_free(port);
}

static void anonymise(akin_collection *collection) {
    akin_key *key;
    g_assert(!akin_key_read(&key, scratch("no key"), NULL));
    akin_key_rename(key, collection);
    akin_key_mask(key, collection, &one_thread);
    g_assert(!akin_key_write(key, nowhere(), NULL));
    akin_key_free(key);
}

void use_collection(akin_collection *collection, size_t choice) {
    enum { COPIED, TRANSLATED, SAME, DUPLICATES, PORT, ANONYMISED, USES };
    if (!collection) return;
    size_t use = choice % USES;
    choice /= USES;
    if (use == ANONYMISED) anonymise(collection);
    if (use == DUPLICATES) {
        find_duplicates(collection, choice);
    } else if (use == PORT) {
        check_port(collection, choice);
    } else {
        akin_question question = use == SAME ? AKIN_DOES_IT_DO_THE_SAME : AKIN_WAS_IT_COPIED;
        check_and_report(collection, (akin_options){question, .cross_language = use == TRANSLATED},
                         choice);
    }
}
