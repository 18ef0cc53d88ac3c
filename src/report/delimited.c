/* TSV and CSV. There may be millions of rows, so each name is escaped once and rows are put
 * together without printf. */
#include "base/escape.h"
#include "report/formats.h"
#include "report/words.h"

#include <string.h>

static void free_cell(void *cell) { g_string_free(cell, TRUE); }

static char *put_digits(char *at, uint32_t number, int digits) {
    for (int i = digits; i--; number /= 10) at[i] = (char)('0' + number % 10);
    return at + digits;
}

static char *put_number(char *at, uint32_t number) {
    int digits = 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10) digits++;
    return put_digits(at, number, digits);
}

static char *put_verdict(char *at, const akin_pair *pair, char separator) {
    uint32_t millionths = millionths_of(pair->score);
    *at++ = millionths == MILLION ? '1' : '0';
    *at++ = '.';
    at = put_digits(at, millionths, 6);
    *at++ = separator;
    *at++ = pair->flagged ? '1' : '0';
    return at;
}

static char *put_cell(char *at, const GString *cell) {
    return (char *)memcpy(at, cell->str, cell->len) + cell->len;
}

static void write_row(report *r, const akin_pair *pair, const GString *a, const GString *b,
                      char separator) {
    enum { MOST_BYTES_OF_FIGURES = 64 };
    size_t start = r->out->len;
    char *at =
        g_string_set_size(r->out, start + a->len + b->len + MOST_BYTES_OF_FIGURES)->str + start;
    at = put_verdict(put_cell(put_cell(at, a), b), pair, separator);
    *at++ = separator;
    at = stpcpy(at, state_key(pair));
    *at++ = separator;
    at = put_number(at, report_group_of(r, pair));
    akin_pair second;
    if (r->second && akin_result_next(&second, r->second, &(uint64_t){0})) {
        *at++ = separator;
        at = put_verdict(at, &second, separator);
    }
    *at++ = '\n';
    g_string_truncate(r->out, at - r->out->str);
}

static void write_rows(report *r, char separator) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_full(r->submission_count, free_cell);
    for (size_t i = 0; i < r->submission_count; i++) {
        GString *cell = g_string_new(NULL);
        escape_name(cell, r->submissions[i].name);
        if (separator == ',') quote_for_csv(cell);
        g_ptr_array_add(cells, g_string_append_c(cell, separator));
    }
    akin_pair pair;
    for (uint64_t cursor = 0; report_next(&pair, r, &cursor);) {
        write_row(r, &pair, cells->pdata[pair.a], cells->pdata[pair.b], separator);
        report_drain(r);
    }
}

void write_tsv(report *r) { write_rows(r, '\t'); }

void write_csv(report *r) {
    g_string_append(r->out, "a,b,score,flagged,state,group");
    g_string_append(r->out, r->second ? ",same_score,same_flagged\n" : "\n");
    write_rows(r, ',');
}
