/* What the JSON reports share. Each call that writes a value takes it. */
#pragma once
#include "base/json.h"
#include "report/report.h"

void write_value(report *r, json_t *value);

/* The whole report, which starts with akin's version and a summary. */
void begin_object(report *r, json_t *summary);
void end_object(report *r);

/* A further member of that object. `index` counts the elements from 0. */
void begin_list(report *r, const char *key);
void write_element(report *r, size_t index, json_t *value);
void end_list(report *r, size_t count);
/* For an element that is the object `head` with one more member, a list of any length. */
void begin_inner_list(report *r, size_t index, json_t *head, const char *key);
void write_inner_element(report *r, size_t index, json_t *value);
void end_inner_list(report *r);
/* Those three, with an `element` for each `i` below `count`. */
#define WRITE_LIST(r, key, i, count, element)                                                      \
    do {                                                                                           \
        begin_list(r, key);                                                                        \
        for (size_t i = 0; (i) < (count); (i)++) write_element(r, i, element);                     \
        end_list(r, count);                                                                        \
    } while (0)
void write_notices(report *r, const char *key, const akin_notice *notices, size_t count);
void write_skipped_list(report *r, const akin_collection *collection);

json_t *score_json(double score);
json_t *region_json(const akin_region *region);
