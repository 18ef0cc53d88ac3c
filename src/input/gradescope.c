/* Gradescope names a folder by a number, and says in a list beside them whose each one is. */
#include "input/platforms.h"
#include "input/table.h"
#include "input/timestamp.h"
#include "input/tree.h"

#include <string.h>
#include <yaml.h>

#define FOLDER_PREFIX "submission_"

static entry *list_in(const entry *folder) {
    entry *list = entry_child(folder, "submission_metadata.yml");
    return list ? list : entry_child(folder, "submission_metadata.csv");
}

bool gradescope_holds(entry *folder, G_GNUC_UNUSED const platform *p, G_GNUC_UNUSED bool insists) {
    return list_in(folder) != NULL;
}

typedef struct {
    draft *draft;
    GHashTable *uploads; /* By the name of the folder. */
} roster;

static const char *joined(draft *d, const char *so_far, const char *more) {
    if (!more || !*more) return so_far;
    return so_far ? draft_printf(d, "%s" MEMBER_SEPARATOR "%s", so_far, more) : draft_keep(d, more);
}

typedef struct {
    const char *name, *sid, *email;
} submitter;

static void add_submitter(const roster *r, const char *folder, submitter who, const char *time) {
    if (!g_hash_table_contains(r->uploads, folder))
        g_hash_table_insert(r->uploads, g_strdup(folder), g_new0(upload, 1));
    upload *u = g_hash_table_lookup(r->uploads, folder);
    u->name = joined(r->draft, u->name, who.name);
    u->id = joined(r->draft, u->id, who.sid && *who.sid ? who.sid : who.email);
    u->time = timestamp_keep(r->draft, time, MONTH_FIRST);
}

static const char *text_of(const yaml_node_t *node) {
    return node && node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

/* Keys are Ruby's symbols, as in ":name". */
static yaml_node_t *value_in(yaml_document_t *document, const yaml_node_t *map, const char *key) {
    if (!map || map->type != YAML_MAPPING_NODE) return NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        const char *name = text_of(yaml_document_get_node(document, pair->key));
        if (name && g_str_equal(name + (*name == ':'), key))
            return yaml_document_get_node(document, pair->value);
    }
    return NULL;
}

static void read_record(const roster *r, yaml_document_t *document, const yaml_node_pair_t *pair) {
    const char *folder = text_of(yaml_document_get_node(document, pair->key));
    const yaml_node_t *record = yaml_document_get_node(document, pair->value);
    const yaml_node_t *people = value_in(document, record, "submitters");
    if (!folder || !people || people->type != YAML_SEQUENCE_NODE) return;
    for (const yaml_node_item_t *item = people->data.sequence.items.start;
         item < people->data.sequence.items.top; item++) {
        const yaml_node_t *person = yaml_document_get_node(document, *item);
        submitter who = {text_of(value_in(document, person, "name")),
                         text_of(value_in(document, person, "sid")),
                         text_of(value_in(document, person, "email"))};
        add_submitter(r, folder, who, text_of(value_in(document, record, "created_at")));
    }
}

static void read_yaml(const roster *r, entry *list, const GString *text) {
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->str, text->len);
    if (yaml_parser_load(&parser, &document)) {
        const yaml_node_t *root = yaml_document_get_root_node(&document);
        if (root && root->type == YAML_MAPPING_NODE)
            for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
                 pair < root->data.mapping.pairs.top; pair++)
                read_record(r, &document, pair);
        yaml_document_delete(&document);
    } else {
        entry_fail(list, "line %zu: %s", parser.problem_mark.line + 1, parser.problem);
    }
    yaml_parser_delete(&parser);
}

static void read_csv(const roster *r, entry *list, const GString *text) {
    enum { NUMBER, FIRST, LAST, SID, EMAIL, TIME, COLUMNS };
    static const char *const headings[COLUMNS] = {
        "submissionid", "name firstname", "lastname", "studentid sid", "email", "submissiontime"};
    g_auto(table) t = {0};
    table_parse(&t, text);
    const table_row *header = table_header(&t, headings[NUMBER]);
    if (!header) {
        entry_fail(list, "it has no column \"Submission ID\"");
        return;
    }
    size_t columns[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) columns[i] = table_column(&t, header, headings[i]);
    for (const table_row *row = header + 1; row < t.rows.at + t.rows.count; row++) {
        const char *cells[COLUMNS];
        for (size_t i = 0; i < COLUMNS; i++) cells[i] = table_cell(&t, row, columns[i]);
        g_autofree char *folder = g_strconcat(FOLDER_PREFIX, cells[NUMBER], NULL);
        g_autofree char *name = g_strjoin(" ", cells[FIRST], cells[LAST], NULL);
        add_submitter(r, folder, (submitter){g_strstrip(name), cells[SID], cells[EMAIL]},
                      cells[TIME]);
    }
}

void gradescope_claim(layout *l, entry *folder, G_GNUC_UNUSED const platform *p) {
    g_autoptr(GHashTable) records = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    entry *list = list_in(folder);
    g_autoptr(GPtrArray) texts = tree_texts(&list, 1, NULL);
    if (texts->pdata[0])
        (g_str_has_suffix(list->name, ".yml") ? read_yaml : read_csv)(&(roster){l->draft, records},
                                                                      list, texts->pdata[0]);
    if (!g_hash_table_size(records)) entry_fail(list, "it lists no submitter");
    if (list->problem)
        draft_lose(l->draft, list->path, "no names could be read: %s", list->problem);

    g_autoptr(GPtrArray) contents = layout_contents(l, folder);
    upload_list uploads = {0};
    for (guint i = 0; i < contents->len; i++) {
        entry *e = contents->pdata[i];
        const upload *record = g_hash_table_lookup(records, e->name);
        if (record) {
            upload *u = list_push(&uploads);
            *u = *record;
            u->entry = e;
            u->path = e->path;
            u->student = u->id ? u->id : u->name;
            u->is_attempt = true;
        } else if (!g_str_has_prefix(e->name, "submission_metadata.")) {
            layout_claim_plain(l, e);
        } else if (!e->problem) {
            draft_skip(l->draft, e->path, LIST_REASON);
        }
    }
    uploads_claim(l, &uploads);
}
