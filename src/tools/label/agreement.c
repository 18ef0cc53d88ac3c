#include "tools/label/agreement.h"

#include "base/escape.h"

#include <math.h>

/* One slip is no reason to doubt anyone. */
bool is_trusted(const rater *r) { return r->wrong < 2 || 4 * r->wrong <= r->tested; }

static bool counts(const vote *v) { return v->grade && !v->known && is_trusted(v->by); }

consensus consensus_on(const graded_pair *pair) {
    size_t raters = 0, similar = 0;
    double sum = 0;
    for (size_t i = 0; i < pair->votes.count; i++) {
        const vote *v = &pair->votes.at[i];
        if (!counts(v)) continue;
        raters++;
        similar += v->grade >= LEAST_SIMILAR_GRADE;
        sum += v->grade;
    }
    if (!raters) return (consensus){0};
    known_answer label = 3 * similar >= 2 * raters ? KNOWN_SIMILAR
                         : 3 * similar <= raters   ? KNOWN_DIFFERENT
                                                   : NOT_KNOWN;
    return (consensus){raters, sum / (double)raters, label};
}

/* Of the rows' sums over `width` columns, times the square of `rows`: a whole number. */
static double variance(const uint8_t *grades, size_t rows, size_t stride, size_t width) {
    uint64_t sum = 0, squares = 0;
    for (size_t row = 0; row < rows; row++) {
        uint64_t x = 0;
        for (size_t column = 0; column < width; column++) x += grades[row * stride + column];
        sum += x;
        squares += x * x;
    }
    return (double)(rows * squares - sum * sum);
}

double cronbach_alpha(const uint8_t *grades, size_t pairs, size_t raters) {
    double apart = 0, together = variance(grades, pairs, raters, raters), k = (double)raters;
    for (size_t r = 0; r < raters; r++) apart += variance(grades + r, pairs, raters, 1);
    return together > 0 ? k / (k - 1) * (1 - apart / together) : NAN;
}

GArray *agreements_of(const akin_grades *g) {
    size_t most = g_tree_nnodes(g->raters);
    g_autofree LIST(uint8_t) *tables = g_malloc0_n(most + 1, sizeof *tables);
    EACH_NODE(node, g->pairs) {
        const graded_pair *pair = g_tree_node_value(node);
        size_t raters = consensus_on(pair).raters;
        for (size_t i = 0; i < pair->votes.count; i++)
            if (counts(&pair->votes.at[i])) *list_push(&tables[raters]) = pair->votes.at[i].grade;
    }
    GArray *found = g_array_new(FALSE, FALSE, sizeof(agreement));
    for (size_t raters = 1; raters <= most; raters++) {
        size_t pairs = tables[raters].count / raters;
        if (raters > 1 && pairs) {
            agreement a = {raters, pairs, cronbach_alpha(tables[raters].at, pairs, raters)};
            g_array_append_val(found, a);
        }
        g_free(tables[raters].at);
    }
    return found;
}

static void describe_raters(const akin_grades *g, FILE *stream) {
    fputs("Graded  Cannot tell  Trust questions  Wrong  Counts  Rater\n", stream);
    EACH_NODE(node, g->raters) {
        const rater *r = g_tree_node_value(node);
        g_autoptr(GString) name = g_string_new(NULL);
        escape_name(name, r->name);
        fprintf(stream, "%6zu  %11zu  %15zu  %5zu  %-6s  %s\n", r->graded, r->passed, r->tested,
                r->wrong, is_trusted(r) ? "yes" : "NO", name->str);
    }
}

static void describe_agreement(const akin_grades *g, FILE *stream) {
    g_autoptr(GArray) all = agreements_of(g);
    fputs(all->len ? "\nRaters  Pairs  Cronbach's alpha\n"
                   : "\nNo pair has two raters who count, so their agreement is unknown.\n",
          stream);
    for (size_t i = 0; i < all->len; i++) {
        agreement a = g_array_index(all, agreement, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        fprintf(stream, "%6zu  %5zu  %s\n", a.raters, a.pairs,
                isnan(a.alpha) ? "undefined"
                               : g_ascii_formatd(digits, sizeof digits, "%.3f", a.alpha));
    }
}

void akin_grades_describe(const akin_grades *g, FILE *stream) {
    if (!g_tree_nnodes(g->raters)) {
        fputs("There are no grades yet.\n", stream);
        return;
    }
    describe_raters(g, stream);
    describe_agreement(g, stream);
    size_t pairs[KNOWN_SIMILAR + 1] = {0};
    EACH_NODE(node, g->pairs) {
        consensus c = consensus_on(g_tree_node_value(node));
        pairs[c.label] += c.raters > 0;
    }
    fprintf(stream, "\nPairs: %zu similar, %zu different, %zu without a consensus.\n",
            pairs[KNOWN_SIMILAR], pairs[KNOWN_DIFFERENT], pairs[NOT_KNOWN]);
    if (g->file.torn) fputs("The file's last line was cut short, and does not count.\n", stream);
}
