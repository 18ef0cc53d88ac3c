/* A cell is a person, several people, or the name of a team. Lines with one team's name are one
 * team, so a list with a line for each person works too. */
#include "input/teams.h"

#include "base/error.h"
#include "base/order.h"
#include "input/people.h"
#include "input/table.h"

#include <string.h>

#define TEAM_WORD "(?:team|group|pair|gruppe|groep|groupe|équipe|equipo|grupo)"
#define PERSON_WORD "(?:member|student|partner|person|name|user|login|id)"

enum { MOST_COLUMNS = 64 };
enum { LABEL, LABEL_HEADING, HEADING, FORMULA_ERROR, PATTERNS };

static const char *const patterns[PATTERNS] = {
    [LABEL] = "^" TEAM_WORD "(?:\\W*\\d+|\\W+\\w+)$",
    [LABEL_HEADING] = "^(?:" TEAM_WORD "s?\\W*(?:name|id|number|no\\.?|nr\\.?)?|#)$",
    [FORMULA_ERROR] = "^#(?:[\\pL/0]+[!?]|N/?[AVD])$",
    [HEADING] =
        "^(?:(?:" TEAM_WORD "|first|second|full)[ _])?(?:" PERSON_WORD "s?[ _]?)+[\\da-d]?$",
};

typedef struct {
    circles *circles;
    draft_owner *const *owners;
    const people *people;
    const uint32_t *next_attempt;
    GRegex *regexes[PATTERNS];
    const char *path;
    table table;
    const table_row *header; /* NULL if there is none. */
    bool is_about_else[MOST_COLUMNS];
    GHashTable *teams; /* From a label to its circle. */
    GPtrArray *names;  /* On the line at hand. */
} reader;

static bool looks_like(const reader *r, int pattern, const char *text) {
    return g_regex_match(r->regexes[pattern], text, 0, NULL);
}

/* Adds the people of a cell, parted by the first of these that fits: nothing, punctuation or "and",
 * spaces. If none does, the parts are added all the same, to be found unknown. */
static void add_names(reader *r, const char *cell) {
    static const char *const separators[] = {"(?!)", "\\s*(?:[,;\\t&+/|]|\\band\\b)\\s*",
                                             "[\\s,;&+]+"};
    g_auto(GStrv) best = NULL;
    size_t most = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        GStrv parts = g_regex_split_simple(separators[i], cell, 0, 0);
        size_t known = 0;
        for (char **part = parts; *part; part++) known += people_find(r->people, *part) != NULL;
        bool is_better = !best || (known && !most) || known == g_strv_length(parts);
        if (is_better) most = known;
        g_strfreev(is_better ? g_steal_pointer(&best) : parts);
        if (is_better) best = parts;
        if (most == g_strv_length(best)) break;
    }
    for (char **part = best; *part; part++)
        if (**part) g_ptr_array_add(r->names, g_strdup(*part));
}

/* Punctuation counts for nothing in a name, but "# Ann" is a comment unless she is called so. */
static bool is_a_person(const reader *r, const char *cell) {
    const GArray *places = people_find(r->people, cell);
    return places &&
           (*cell != '#' || strchr(r->owners[g_array_index(places, guint, 0)]->about.name, '#'));
}

/* Finds a row's names, and returns its label or NULL. The caller frees it. */
static char *read_cells(reader *r, const table_row *row) {
    char *label = NULL;
    g_ptr_array_set_size(r->names, 0);
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = table_cell(&r->table, row, i), *colon = strchr(cell, ':');
        const char *heading = r->header ? table_cell(&r->table, r->header, i) : "";
        bool is_known = is_a_person(r, cell);
        bool is_error = *cell == '#' && looks_like(r, FORMULA_ERROR, cell);
        bool is_number =
            *cell == '#' && g_ascii_isdigit(cell[1]) && looks_like(r, LABEL_HEADING, heading);
        if (!is_known && *cell == '#' && !is_error && !is_number) break;
        if (!*cell || (i < MOST_COLUMNS && r->is_about_else[i])) continue;
        if (is_error) {
            g_ptr_array_add(r->names, g_strdup(cell)); /* To be found unknown. */
        } else if (!label && (looks_like(r, LABEL_HEADING, heading) ||
                              (!is_known && looks_like(r, LABEL, cell)))) {
            label = g_utf8_casefold(cell, -1);
        } else if (!label && !i && colon && !is_known) {
            label = g_utf8_casefold(cell, colon - cell);
            add_names(r, colon + 1 + strspn(colon + 1, " "));
        } else {
            add_names(r, cell);
        }
    }
    return label;
}

static bool names_someone(const reader *r) {
    for (guint i = 0; i < r->names->len; i++)
        if (people_find(r->people, r->names->pdata[i])) return true;
    return false;
}

/* A column with another heading, such as "Notes", counts only if it names someone. */
static void take_header(reader *r, const table_row *header) {
    r->header = header;
    for (size_t i = 0; i < MIN(header->count, MOST_COLUMNS); i++) {
        const char *heading = table_cell(&r->table, header, i);
        bool is_else =
            *heading && !looks_like(r, HEADING, heading) && !looks_like(r, LABEL_HEADING, heading);
        for (const table_row *row = header + 1;
             is_else && row < r->table.rows.at + r->table.rows.count; row++) {
            g_ptr_array_set_size(r->names, 0);
            add_names(r, table_cell(&r->table, row, i));
            is_else = !names_someone(r);
        }
        r->is_about_else[i] = is_else;
    }
}

/* A title or a header. A first team whose names are all wrong must not pass for one. */
static bool is_preamble(reader *r, const table_row *row) {
    size_t cells = 0, headings = 0;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = table_cell(&r->table, row, i);
        if (people_find(r->people, cell)) return false;
        cells += *cell != '\0';
        headings += looks_like(r, HEADING, cell) || looks_like(r, LABEL_HEADING, cell);
    }
    if (cells == 1) return !names_someone(r);
    if (2 * headings < cells) return false;
    take_header(r, row);
    return true;
}

static akin_status join(reader *r, const char *name, uint32_t team, size_t line, akin_error *err) {
    const GArray *places = people_find(r->people, name);
    if (!places)
        return fail(
            err, AKIN_EINVAL,
            "%s:%zu: \"%.100s\" is not the name of a submission, nor a student's id or full name",
            r->path, line, name);
    const akin_submission *first = &r->owners[g_array_index(places, guint, 0)]->about;
    for (guint i = 0; i < places->len; i++) {
        const akin_submission *other = &r->owners[g_array_index(places, guint, i)]->about;
        if (other != first && (!first->student || g_strcmp0(first->student, other->student) != 0))
            return fail(err, AKIN_EINVAL,
                        "%s:%zu: \"%.100s\" could be \"%.120s\" or \"%.120s\"; write one of those",
                        r->path, line, name, first->name, other->name);
    }
    /* What holds for a student holds for each of their attempts. */
    guint place = g_array_index(places, guint, 0), attempt = place;
    do circles_join(r->circles, attempt, team);
    while ((attempt = r->next_attempt[attempt]) != place);
    return AKIN_OK;
}

static uint32_t team_labelled(reader *r, const char *label) {
    if (!label) return circles_add(r->circles);
    if (!g_hash_table_contains(r->teams, label))
        g_hash_table_insert(r->teams, g_strdup(label), GUINT_TO_POINTER(circles_add(r->circles)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(r->teams, label));
}

static akin_status read_rows(reader *r, akin_error *err) {
    size_t members = 0;
    bool has_begun = false;
    for (const table_row *row = r->table.rows.at; row < r->table.rows.at + r->table.rows.count;
         row++) {
        g_autofree char *label = read_cells(r, row);
        if (!has_begun && is_preamble(r, row)) continue;
        has_begun |= r->names->len > 0;
        uint32_t team = team_labelled(r, label);
        members = MAX(members, r->names->len + (label != NULL));
        for (guint i = 0; i < r->names->len; i++) {
            akin_status status = join(r, r->names->pdata[i], team, row->line, err);
            if (status) return status;
        }
    }
    if (has_begun && members >= 2) return AKIN_OK;
    return fail(err, AKIN_EINVAL, "%s holds no team: each line should name the members of one",
                r->path);
}

/* Leads from each submission round its student's attempts. */
static uint32_t *link_attempts(draft_owner *const *owners, size_t count) {
    uint32_t *next = indices_new(count);
    g_autoptr(GHashTable) links = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < count; i++) {
        char *student = (char *)owners[i]->about.student;
        uint32_t *link = student ? g_hash_table_lookup(links, student) : NULL;
        if (link) next[i] = *link, *link = i;
        if (student) g_hash_table_insert(links, student, &next[i]);
    }
    return next;
}

akin_status teams_read(circles *c, const draft *d, draft_owner *const *owners, const char *path,
                       akin_error *err) {
    reader r = {.circles = c, .owners = owners, .path = path};
    akin_status status = table_read(&r.table, path, "teams", err);
    if (status) return status;
    g_autoptr(people) everyone = people_new(d, owners, c->submission_count);
    g_autoptr(GHashTable) teams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree uint32_t *next_attempt = link_attempts(owners, c->submission_count);
    r.next_attempt = next_attempt;
    r.people = everyone;
    r.teams = teams;
    r.names = names;
    for (int i = 0; i < PATTERNS; i++)
        r.regexes[i] = g_regex_new(patterns[i], G_REGEX_CASELESS, 0, NULL);
    status = read_rows(&r, err);
    for (int i = 0; i < PATTERNS; i++) g_regex_unref(r.regexes[i]);
    table_clear(&r.table);
    return status;
}
