#include "base/order.h"
#include "compare/methods/onespace/network.h"
#include "input/largest.h"

/* Returns how many there are. */
static size_t keep_distinct(uint32_t *rows, size_t count) {
    qsort(rows, count, sizeof *rows, by_value);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (rows[i] != rows[kept - 1]) rows[kept++] = rows[i];
    return kept;
}

bool knows_language(const network_model *m, const akin_language *lang) {
    return !m->is_separate || g_strv_contains((const char *const *)m->languages, lang->name);
}

static bool has_known_word(row_list rows) {
    for (size_t i = 0; i < rows.count; i++)
        if (rows.at[i] != NO_WORD) return true;
    return false;
}

reading *read_for_network(const network_model *m, const akin_submission *s,
                          const node *normal_form) {
    const network_design *d = m->method->design;
    const akin_language *main = main_language(s);
    if (!main || !knows_language(m, main)) return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    d->write(text, s, normal_form);
    g_autofree char *prefix = m->is_separate ? g_strconcat(main->name, ":", NULL) : NULL;
    row_list rows = word_vectors_rows(&m->vectors, prefix, text->str);
    if (d->measure) {
        *list_push(&rows) = NO_WORD;
        rows.count = keep_distinct(rows.at, rows.count);
    } else if (!has_known_word(rows)) {
        g_free(rows.at);
        return NULL;
    }
    reading *r = g_malloc0(sizeof *r + rows.count * sizeof *r->rows);
    r->language = main;
    r->length = rows.count;
    memcpy(r->rows, rows.at, rows.count * sizeof *r->rows);
    if (d->measure) d->measure(r->metrics, s, normal_form);
    g_free(rows.at);
    return r;
}

itemised itemise(const network_model *m, const reading *const *readings, size_t count) {
    const network_design *d = m->method->design;
    itemised all = {m->vectors.rows, matrix_new(count, METRIC_COUNT), g_new(siamese_item, count),
                    g_new(uint32_t, count)};
    if (d->measure) all.inputs = all.metrics;
    for (uint32_t i = 0; i < count; i++) {
        const reading *r = readings[i];
        uint32_t tower = 0;
        while (d->has_towers && strcmp(m->languages[tower], r->language->name) != 0) tower++;
        memcpy(matrix_row(all.metrics, all.numbers[i] = i), r->metrics, sizeof r->metrics);
        all.items[i] = d->measure ? (siamese_item){tower, 1, &all.numbers[i]}
                                  : (siamese_item){tower, r->length, r->rows};
    }
    return all;
}

void itemised_clear(itemised *all) {
    matrix_clear(&all->metrics);
    g_free(all->items);
    g_free(all->numbers);
}
