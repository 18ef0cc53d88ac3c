/* TSV and CSV: a row for each pair. A large class has only the pairs of its first copy. */
#include "base/escape.h"
#include "base/list.h"
#include "base/order.h"
#include "report/findings/listing.h"
#include "report/words.h"

enum { MOST_COPIES_FULLY_PAIRED = 10 };

/* The pairs of one copy with those before it in its class. They all have its score, since a class
 * knows only how alike each copy is to its first. */
typedef struct {
    uint32_t millionths, class, copy;
} row_group;

static int best_first(const void *left, const void *right) {
    const row_group *a = left, *b = right;
    int order = ORDER(b->millionths, a->millionths);
    return order ?: ORDER(a->class, b->class) ?: ORDER(a->copy, b->copy);
}

static uint32_t score_of(const akin_clone_class *class, size_t copy) {
    return copy ? millionths_of(class->clones[copy].score) : MILLION;
}

/* Each pair belongs to that one of its copies which is less like the first. */
static bool owns_pair(const akin_clone_class *class, size_t copy, size_t other) {
    uint32_t own = score_of(class, copy), others = score_of(class, other);
    return own < others || (own == others && other < copy);
}

static void write_name(GString *out, const akin_region *region, char separator) {
    g_autoptr(GString) cell = g_string_new(NULL);
    append_place(cell, region->file->path, region);
    if (separator == ',') quote_for_csv(cell);
    g_string_append_c(g_string_append_len(out, cell->str, (gssize)cell->len), separator);
}

static const char *status_of(const listing *l, finding f, size_t a, size_t b) {
    if (f.note->clones[a].is_new || f.note->clones[b].is_new) return "new";
    if (f.note->drift) return drift_key(f.note->drift);
    return l->review->has_baseline || l->review->since ? "known" : "found";
}

static void write_row(listing *l, finding f, size_t a, size_t b, uint32_t millionths, char s) {
    const akin_clone *clones = f.class->clones;
    write_name(l->report.out, &clones[a].region, s);
    write_name(l->report.out, &clones[b].region, s);
    akin_clone_kind kind = clones[a].fingerprint == clones[b].fingerprint
                               ? AKIN_CLONE_EXACT
                               : MAX(a ? clones[a].kind : AKIN_CLONE_EXACT, clones[b].kind);
    g_string_append_printf(l->report.out, "%s%c%d%c%s%c%zu%c%s%c%s%c%s\n",
                           spell_score(millionths).text, s, f.note->drift != AKIN_DRIFT_APART, s,
                           kind_key(kind), s, f.number, s, unit_key(f.class->unit), s,
                           f.class->in_tests ? "tests" : "code", s, status_of(l, f, a, b));
    report_drain(&l->report);
}

static void write_rows(listing *l, char separator) {
    LIST(row_group) groups = {0};
    for (uint32_t i = 0; i < l->found->class_count; i++)
        for (uint32_t copy = 1; copy < l->found->classes[i].clone_count; copy++)
            *list_push(&groups) = (row_group){score_of(&l->found->classes[i], copy), i, copy};
    list_sort(&groups, best_first);

    size_t room = l->style.top ? l->style.top : SIZE_MAX;
    for (size_t i = 0; i < groups.count && !l->report.error_number; i++) {
        row_group g = groups.at[i];
        finding f = finding_at(l, g.class);
        size_t copies = f.class->clone_count;
        size_t partners = l->style.all || copies <= MOST_COPIES_FULLY_PAIRED ? copies : 1;
        for (size_t other = 0; other < partners && room; other++) {
            if (!owns_pair(f.class, g.copy, other)) continue;
            write_row(l, f, MIN(other, g.copy), MAX(other, g.copy), g.millionths, separator);
            room--;
        }
    }
    g_free(groups.at);
}

void list_tsv(listing *l) { write_rows(l, '\t'); }

void list_csv(listing *l) {
    g_string_append(l->report.out, "a,b,score,flagged,kind,class,unit,part,status\n");
    write_rows(l, ',');
}
