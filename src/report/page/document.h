/* The HTML file: the page's own script and style, and its data as records of JSON. The page reads a
 * record only when it shows it. web/src/types.ts describes them. */
#pragma once
#include "base/json.h"

#include <akin/page.h>

typedef struct {
    const char *script, *style;
    const char *permissions; /* Further rules of its Content Security Policy, each after "; ". */
} page_assets;

typedef struct {
    FILE *stream;
    akin_page_options options;
    int error_number; /* Of the first write that failed. */
    const char *script;
} document;

/* `options` may be NULL. */
document document_begin(FILE *stream, const akin_page_options *options);
/* Another page than the report. */
document document_begin_with(FILE *stream, const akin_page_options *options, page_assets assets);

/* Makes one record, on any thread. NULL writes none. */
typedef json_t *record_maker(void *context, size_t index);
/* Writes the records NAME-0, NAME-1 and so on. */
void document_add_records(document *d, const char *name, size_t count, record_maker *make,
                          void *context);

/* Takes `report`, the record that the page reads first, and adds how akin was run to it. */
akin_status document_end(document *d, json_t *report, akin_error *err);

json_t *page_notices(const akin_notice *notices, size_t count);
/* Appends `count` numbers to an array. */
void page_append_numbers(json_t *array, const json_int_t *numbers, size_t count);

#define APPEND_NUMBERS(array, ...)                                                                 \
    page_append_numbers(array, (json_int_t[]){__VA_ARGS__},                                        \
                        sizeof((json_int_t[]){__VA_ARGS__}) / sizeof(json_int_t))
