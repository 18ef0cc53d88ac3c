#include "report/findings/listing.h"

#include "base/error.h"
#include "decide/gate/root.h"

static const struct {
    const char *name;
    void (*write)(listing *l);
} formats[] = {
    [AKIN_REVIEW_TABLE] = {"table", list_table},
    [AKIN_REVIEW_TSV] = {"tsv", list_tsv},
    [AKIN_REVIEW_CSV] = {"csv", list_csv},
    [AKIN_REVIEW_JSON] = {"json", list_json},
    [AKIN_REVIEW_SIDE_BY_SIDE] = {"side-by-side", list_side_by_side},
    [AKIN_REVIEW_GROUPS] = {"groups", list_groups},
    [AKIN_REVIEW_SARIF] = {"sarif", list_sarif},
    [AKIN_REVIEW_GITLAB] = {"gitlab", list_gitlab},
    [AKIN_REVIEW_CPD] = {"cpd", list_cpd},
    [AKIN_REVIEW_JSCPD] = {"jscpd", list_jscpd},
    [AKIN_REVIEW_MARKDOWN] = {"markdown", list_markdown},
    [AKIN_REVIEW_EDITOR] = {"editor", list_editor},
};

const char *akin_review_format_name(akin_review_format format) {
    return (size_t)format < G_N_ELEMENTS(formats) ? formats[format].name : NULL;
}

akin_status akin_review_write(const akin_review *review, FILE *stream,
                              const akin_review_style *style, akin_error *err) {
    listing l = {.review = review, .found = &review->duplicates};
    if (style) l.style = *style;
    if (!akin_review_format_name(l.style.format))
        return fail(err, AKIN_EINVAL, "unknown format %d", (int)l.style.format);
    l.paths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    report_open(&l.report, stream,
                &(akin_report_options){.width = l.style.width, .colour = l.style.colour});
    formats[l.style.format].write(&l);
    g_hash_table_unref(l.paths);
    return report_end(&l.report, err);
}

const char *listing_path(listing *l, const akin_file *file) {
    char *path = g_hash_table_lookup(l->paths, file);
    if (path) return path;
    path = path_from_root(l->review->root, file->path);
    g_hash_table_insert(l->paths, (void *)file, path);
    return path;
}

bool is_old_news(const listing *l, finding f) {
    return l->review->has_baseline && !l->style.all && !f.note->is_new && !f.note->drift;
}

static unsigned urgency(finding f, size_t copy) {
    const akin_clone_note *note = &f.note->clones[copy];
    return !copy ? 3 : note->changed_line ? 2 : note->is_new;
}

GArray *choose_copies(finding f, size_t most) {
    size_t room[4] = {0};
    for (size_t i = 0; i < f.class->clone_count; i++) room[urgency(f, i)]++;
    for (size_t level = G_N_ELEMENTS(room); level--; most -= room[level])
        room[level] = MIN(room[level], most);
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < f.class->clone_count; i++) {
        if (!room[urgency(f, i)]) continue;
        room[urgency(f, i)]--;
        g_array_append_val(chosen, i);
    }
    return chosen;
}

const char *kind_key(akin_clone_kind kind) {
    return (const char *[]){"exact", "renamed", "edited", "same-behaviour"}[kind];
}

const char *unit_key(akin_unit unit) {
    return unit == AKIN_UNIT_FUNCTION ? "function" : "fragment";
}

const char *drift_key(akin_drift drift) { return (const char *[]){NULL, "uneven", "apart"}[drift]; }
