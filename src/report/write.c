#include "base/error.h"
#include "decide/check/result.h"
#include "report/formats.h"

static void (*const writers[])(report *) = {
    [AKIN_FORMAT_TABLE] = write_table,
    [AKIN_FORMAT_TSV] = write_tsv,
    [AKIN_FORMAT_CSV] = write_csv,
    [AKIN_FORMAT_JSON] = write_json,
    [AKIN_FORMAT_SIDE_BY_SIDE] = write_side_by_side,
    [AKIN_FORMAT_GROUPS] = write_groups_to_thin,
    [AKIN_FORMAT_JPLAG] = write_jplag,
    [AKIN_FORMAT_DOLOS_PAIRS] = write_dolos_pairs,
    [AKIN_FORMAT_DOLOS_FILES] = write_dolos_files,
};

static akin_status write_report(const akin_result *result, const akin_result *second, FILE *stream,
                                const akin_report_options *options, akin_error *err) {
    if (options && (size_t)options->format >= G_N_ELEMENTS(writers))
        return fail(err, AKIN_EINVAL, "unknown format %d", (int)options->format);
    if (options && options->format >= AKIN_FORMAT_JPLAG &&
        akin_result_summary(result)->question != AKIN_WAS_IT_COPIED)
        return fail(err, AKIN_EINVAL, "the formats of JPlag and Dolos are for `akin check`");
    report r;
    report_begin(&r, result, stream, options);
    r.second = second;
    writers[r.options.format](&r);
    akin_status status = report_end(&r, err);
    return status ? status : work_status(&result->later, err);
}

akin_status akin_result_write(const akin_result *result, FILE *stream,
                              const akin_report_options *options, akin_error *err) {
    return write_report(result, NULL, stream, options, err);
}

static bool find_only_pair(akin_pair *out, const akin_result *result) {
    uint64_t cursor = 0;
    return akin_result_next(out, result, &cursor) &&
           !akin_result_next(&(akin_pair){0}, result, &cursor);
}

akin_status akin_answers_write(const akin_result *copied, const akin_result *same, FILE *stream,
                               const akin_report_options *options, akin_error *err) {
    akin_pair first, second;
    if (akin_result_collection(copied) != akin_result_collection(same) ||
        !find_only_pair(&first, copied) || !find_only_pair(&second, same) || first.a != second.a ||
        first.b != second.b)
        return fail(err, AKIN_EINVAL, "the two answers must be about one pair");
    return write_report(copied, same, stream, options, err);
}
