/* Dolos's info.csv: a row for each submission, with its file and who handed it in when. */
#include "input/platforms.h"
#include "input/table.h"
#include "input/timestamp.h"
#include "input/tree.h"

#include <string.h>

enum { FILENAME, FULL_NAME, ID, LABEL, TIME, IGNORED, COLUMNS };

static const char *const headings[COLUMNS] = {"filename",     "fullname",  "id",
                                              "label labels", "createdat", "ignored"};

typedef struct {
    layout *layout;
    entry *folder, *list;
    table table;
    size_t columns[COLUMNS];
    day_order order;
    bool has_complained;
    GHashTable *listed; /* The entries of the rows, and the folders above them. */
    upload_list uploads;
} reader;

static entry *list_in(const entry *folder) {
    for (size_t i = 0; i < entry_child_count(folder); i++) {
        entry *e = folder->children->pdata[i];
        if (e->kind == ENTRY_FILE && g_ascii_strcasecmp(e->name, "info.csv") == 0) return e;
    }
    return NULL;
}

/* Returns the header, or NULL if the file is not such a list. */
static const table_row *read_list(table *t, entry *list) {
    g_autoptr(GPtrArray) texts = tree_texts(&list, 1, NULL);
    if (texts->pdata[0]) table_parse(t, texts->pdata[0]);
    g_clear_pointer(&list->problem, g_free); /* It is then read as any other file. */
    return table_header(t, headings[FILENAME]);
}

bool info_csv_holds(entry *folder, G_GNUC_UNUSED const platform *p, G_GNUC_UNUSED bool insists) {
    entry *list = list_in(folder);
    g_auto(table) t = {0};
    return list && read_list(&t, list);
}

/* NULL for an empty one. */
static const char *cell(const reader *r, const table_row *row, int column) {
    const char *text = table_cell(&r->table, row, r->columns[column]);
    return *text ? draft_keep(r->layout->draft, text) : NULL;
}

static bool is_ignored(const reader *r, const table_row *row) {
    const char *text = table_cell(&r->table, row, r->columns[IGNORED]);
    int truth = g_ascii_strcasecmp(text, "x") == 0 ? 1 : *text ? table_truth(text) : 0;
    if (truth == NO_TRUTH)
        draft_explain(
            r->layout->draft, r->list->path,
            "line %zu: \"%.40s\" is neither true nor false, so the row is not starter code",
            row->line, text);
    return truth == 1;
}

/* A person must be spelled the same in each list, whatever composed the accents or made an id a
 * number such as 1001.0. */
static const char *person_cell(const reader *r, const table_row *row, int column) {
    g_autofree char *text =
        g_utf8_normalize(table_cell(&r->table, row, r->columns[column]), -1, G_NORMALIZE_NFC);
    char *point = text + strspn(text, "0123456789");
    if (point > text && g_strv_contains((const char *[]){".0", ",0", ".00", ",00", NULL}, point))
        *point = '\0';
    return *text ? draft_keep(r->layout->draft, text) : NULL;
}

static const char *time_of(reader *r, const table_row *row) {
    draft *d = r->layout->draft;
    const char *text = cell(r, row, TIME), *time = timestamp_keep(d, text, r->order);
    if (text && !time && !r->has_complained)
        draft_explain(
            d, r->list->path,
            "line %zu: \"%.40s\" is not clearly one time, so it and those like it are left "
            "out; write it as 2024-09-24 21:26",
            row->line, text);
    r->has_complained |= text && !time;
    return time;
}

static void read_row(reader *r, const table_row *row) {
    layout *l = r->layout;
    const char *filename = cell(r, row, FILENAME);
    if (!filename) return;
    entry *e = tree_find(r->folder, filename, &l->left);
    if (e == r->folder || e == r->list) e = NULL;
    for (entry *above = e; above && above != r->folder; above = above->parent)
        if (above == e || !g_hash_table_contains(r->listed, above))
            g_hash_table_insert(r->listed, above, GINT_TO_POINTER(above == e));
    const char *path = e ? e->path : draft_printf(l->draft, "%s/%s", r->folder->path, filename);
    const char *refusal = e ? NULL
                            : draft_printf(l->draft, "not found, though line %zu of %s names it",
                                           row->line, r->list->name);
    if (is_ignored(r, row)) {
        draft_owner *owner = draft_add_owner(l->draft, l->source, path, NULL);
        owner->is_base = true;
        owner->is_stray = e != NULL;
        if (e)
            *list_push(l->claims) = (claim){l->source, e, owner, NULL, true};
        else
            draft_lose(l->draft, path, "%s", refusal);
        return;
    }
    upload u = {.entry = e,
                .path = path,
                .id = person_cell(r, row, ID),
                .name = person_cell(r, row, FULL_NAME),
                .label = cell(r, row, LABEL),
                .time = time_of(r, row),
                .refusal = refusal,
                .is_attempt = true};
    /* An id may be no more than a row's number, which another list gives to someone else. */
    u.student = u.id && u.name ? draft_printf(l->draft, "%s (%s)", u.name, u.id)
                : u.id         ? u.id
                               : u.name;
    *list_push(&r->uploads) = u;
}

/* What was added beside the listed work is compared too. What lies within it is not, as it would
 * be paired with the rest of its author's files. */
static void claim_the_rest(reader *r) {
    layout *l = r->layout;
    g_autoptr(GPtrArray) left = layout_contents(l, r->folder);
    for (guint i = 0; i < left->len; i++) {
        entry *e = left->pdata[i];
        void *is_row;
        if (e == r->list) {
            draft_skip(l->draft, e->path, LIST_REASON);
        } else if (!g_hash_table_lookup_extended(r->listed, e, NULL, &is_row)) {
            if (e->parent == r->folder)
                layout_claim_plain(l, e);
            else
                draft_skip(l->draft, e->path, "not named in %s", r->list->name);
        } else if (!is_row) {
            g_ptr_array_extend(left, e->children, NULL, NULL);
        }
    }
}

static bool claim_listed(layout *l, entry *folder, entry *list, bool claims_the_rest) {
    reader r = {.layout = l, .folder = folder, .list = list};
    const table_row *header = read_list(&r.table, list);
    if (header) {
        g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
        r.listed = listed;
        const table_row *end = r.table.rows.at + r.table.rows.count;
        for (int i = 0; i < COLUMNS; i++)
            r.columns[i] = table_column(&r.table, header, headings[i]);
        for (const table_row *row = header + 1; row < end && !r.order; row++)
            r.order = timestamp_order(table_cell(&r.table, row, r.columns[TIME]));
        draft_add_root(l->draft, folder->path);
        for (const table_row *row = header + 1; row < end; row++) read_row(&r, row);
        if (claims_the_rest) claim_the_rest(&r);
        uploads_claim(l, &r.uploads);
    }
    table_clear(&r.table);
    return header != NULL;
}

void info_csv_claim(layout *l, entry *folder, G_GNUC_UNUSED const platform *p) {
    claim_listed(l, folder, list_in(folder), true);
}

void info_csv_claim_named(layout *l) {
    source *s = l->source;
    g_autofree char *above = g_path_get_dirname(s->root->path);
    entry *folder = s->root->parent ? s->root->parent : (s->beside = entry_at(above));
    if (folder && claim_listed(l, folder, s->root, false))
        s->how = "one for each row";
    else
        layout_claim_plain(l, s->root);
}
