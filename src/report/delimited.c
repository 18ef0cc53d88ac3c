/* TSV and CSV. There may be millions of rows, so each name is escaped once and rows are put
 * together without printf. */
#include "report/escape.h"
#include "report/formats.h"
#include "report/words.h"

#include <string.h>

static void free_cell(void *cell) { g_string_free(cell, TRUE); }

static void quote_for_csv(GString *cell) {
    /* A spreadsheet would run a cell that starts like a formula. */
    char first = cell->str[strspn(cell->str, " ")];
    if (first && strchr("=+-@", first)) g_string_prepend_c(cell, '\'');
    if (!strpbrk(cell->str, ",;\"")) return;
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(cell, '"'), '"');
}

static char *put_digits(char *at, uint32_t number, int digits) {
    for (int i = digits; i--; number /= 10) at[i] = (char)('0' + number % 10);
    return at + digits;
}

static char *put_number(char *at, uint32_t number) {
    int digits = 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10) digits++;
    return put_digits(at, number, digits);
}

static void write_figures(report *r, const akin_pair *pair, char separator) {
    char row[64], *at = row;
    uint32_t millionths = millionths_of(pair->score);
    at = put_number(at, millionths / 1000000);
    *at++ = '.';
    at = put_digits(at, millionths % 1000000, 6);
    *at++ = separator;
    *at++ = pair->flagged ? '1' : '0';
    *at++ = separator;
    at = g_stpcpy(at, state_key(pair));
    *at++ = separator;
    at = put_number(at, report_group_of(r, pair));
    *at++ = '\n';
    g_string_append_len(r->out, row, at - row);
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
        const GString *a = cells->pdata[pair.a], *b = cells->pdata[pair.b];
        g_string_append_len(r->out, a->str, (gssize)a->len);
        g_string_append_len(r->out, b->str, (gssize)b->len);
        write_figures(r, &pair, separator);
        report_drain(r);
    }
}

void write_tsv(report *r) { write_rows(r, '\t'); }

void write_csv(report *r) {
    g_string_append(r->out, "a,b,score,flagged,state,group\n");
    write_rows(r, ',');
}
