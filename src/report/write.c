#include "base/error.h"
#include "report/formats.h"

static void (*const writers[])(report *) = {
    [AKIN_FORMAT_TABLE] = write_table,
    [AKIN_FORMAT_TSV] = write_tsv,
    [AKIN_FORMAT_CSV] = write_csv,
    [AKIN_FORMAT_JSON] = write_json,
    [AKIN_FORMAT_SIDE_BY_SIDE] = write_side_by_side,
};

akin_status akin_result_write_pair(const akin_result *result, const akin_pair *pair, FILE *stream,
                                   const akin_report_options *options, akin_error *err) {
    if (options && (size_t)options->format >= G_N_ELEMENTS(writers))
        return fail(err, AKIN_EINVAL, "unknown format %d", (int)options->format);
    report r;
    report_begin(&r, result, pair, stream, options);
    writers[r.options.format](&r);
    int error_number = report_end(&r);
    if (!error_number) return AKIN_OK;
    return fail(err, AKIN_EIO, "cannot write the report: %s", g_strerror(error_number));
}

akin_status akin_result_write(const akin_result *result, FILE *stream,
                              const akin_report_options *options, akin_error *err) {
    return akin_result_write_pair(result, NULL, stream, options, err);
}
