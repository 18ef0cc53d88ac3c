/* TSV and CSV. There may be millions of rows, so each name is escaped once and rows are put
 * together without printf. */
#include "base/escape.h"
#include "report/formats.h"
#include "report/words.h"

#include <string.h>

/* Each submission's name with a separator, one after another. */
typedef struct {
    GString *all;
    size_t *starts;
} cells;

static size_t cell_size(const cells *c, uint32_t i) { return c->starts[i + 1] - c->starts[i]; }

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

static char *put_cell(char *at, const cells *c, uint32_t i) {
    return (char *)memcpy(at, c->all->str + c->starts[i], cell_size(c, i)) + cell_size(c, i);
}

static void write_row(report *r, const akin_pair *pair, const cells *names, char separator) {
    enum { MOST_BYTES_OF_FIGURES = 64 };
    size_t start = r->out->len;
    char *at = g_string_set_size(r->out, start + cell_size(names, pair->a) +
                                             cell_size(names, pair->b) + MOST_BYTES_OF_FIGURES)
                   ->str +
               start;
    at = put_verdict(put_cell(put_cell(at, names, pair->a), names, pair->b), pair, separator);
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
    g_autoptr(GString) all = g_string_new(NULL), cell = g_string_new(NULL);
    g_autofree size_t *starts = g_new0(size_t, r->submission_count + 1);
    for (size_t i = 0; i < r->submission_count; i++) {
        escape_name(g_string_truncate(cell, 0), r->submissions[i].name);
        if (separator == ',') quote_for_csv(cell);
        starts[i + 1] = g_string_append_c(g_string_append(all, cell->str), separator)->len;
    }
    akin_pair pair;
    for (uint64_t cursor = 0; report_next(&pair, r, &cursor);) {
        write_row(r, &pair, &(cells){all, starts}, separator);
        report_drain(r);
    }
}

void write_tsv(report *r) { write_rows(r, '\t'); }

void write_csv(report *r) {
    g_string_append(r->out, "a,b,score,flagged,state,group");
    g_string_append(r->out, r->second ? ",same_score,same_flagged\n" : "\n");
    write_rows(r, ',');
}
