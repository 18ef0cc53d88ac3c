#include "tools/label/grades.h"

#include "base/order.h"

#include <string.h>

#define FORMAT "akin-grades"
#define VERSION 1
#define HEADING "{\"format\":\"" FORMAT "\",\"version\":" G_STRINGIFY(VERSION) "}"

enum { LONGEST_NAME = 60 };

static int by_key(const void *a, const void *b, G_GNUC_UNUSED void *unused) { return strcmp(a, b); }

static int by_names(const void *left, const void *right, G_GNUC_UNUSED void *unused) {
    const graded_pair *x = left, *y = right;
    return strcmp(x->names[0], y->names[0]) ?: strcmp(x->names[1], y->names[1]);
}

static void free_rater(void *data) {
    rater *r = data;
    g_free(r->name);
    g_free(r->key);
    g_free(r);
}

static void free_pair(void *data) {
    graded_pair *pair = data;
    g_free(pair->names[0]);
    g_free(pair->names[1]);
    g_free(pair->code);
    g_free(pair->votes.at);
    g_free(pair);
}

graded_pair *grades_pair(akin_grades *g, const char *a, const char *b, const char *code) {
    bool in_order = strcmp(a, b) < 0;
    graded_pair wanted = {.names = {(char *)(in_order ? a : b), (char *)(in_order ? b : a)}};
    graded_pair *pair = g_tree_lookup(g->pairs, &wanted);
    if (pair) return strcmp(pair->code, code) == 0 ? pair : NULL;
    pair = g_new0(graded_pair, 1);
    for (size_t side = 0; side < 2; side++) pair->names[side] = g_strdup(wanted.names[side]);
    pair->code = g_strdup(code);
    g_tree_insert(g->pairs, pair, pair);
    return pair;
}

char *rater_key(const char *name) {
    if (!name || !g_utf8_validate(name, -1, NULL) || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return NULL;
    g_autofree char *folded = g_utf8_casefold(name, -1);
    g_autofree char *key = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    return *g_strstrip(key) ? g_steal_pointer(&key) : NULL;
}

/* Where the rater's vote is, or belongs. */
static size_t place_of(const graded_pair *pair, const char *key) {
    size_t at = 0;
    while (at < pair->votes.count && strcmp(pair->votes.at[at].by->key, key) < 0) at++;
    return at;
}

const vote *vote_of(const graded_pair *pair, const char *key) {
    size_t at = place_of(pair, key);
    bool is_there = at < pair->votes.count && strcmp(pair->votes.at[at].by->key, key) == 0;
    return is_there ? &pair->votes.at[at] : NULL;
}

static void count_vote(const vote *v, int step) {
    bool is_similar = v->grade >= LEAST_SIMILAR_GRADE;
    *(!v->grade ? &v->by->passed : v->known ? &v->by->tested : &v->by->graded) += step;
    if (v->grade && v->known && is_similar != (v->known == KNOWN_SIMILAR)) v->by->wrong += step;
}

static void cast(akin_grades *g, graded_pair *pair, const char *name, int grade,
                 known_answer known) {
    g_autofree char *key = rater_key(name);
    rater *by = g_tree_lookup(g->raters, key);
    if (!by) {
        by = g_new(rater, 1);
        *by = (rater){.name = g_strstrip(g_strdup(name)), .key = g_strdup(key)};
        g_tree_insert(g->raters, by->key, by);
    }
    size_t at = place_of(pair, key);
    if (vote_of(pair, key)) {
        count_vote(&pair->votes.at[at], -1);
    } else {
        /* Most pairs have few votes, and list_push would make room for many. */
        pair->votes.at = g_renew(vote, pair->votes.at, pair->votes.count + 1);
        memmove(pair->votes.at + at + 1, pair->votes.at + at,
                (pair->votes.count++ - at) * sizeof(vote));
    }
    pair->votes.at[at] = (vote){by, grade, known};
    count_vote(&pair->votes.at[at], 1);
}

static const char *read_heading(akin_grades *g, json_t *line) {
    const char *format;
    json_int_t version;
    if (json_unpack(line, "{ss sI}", "format", &format, "version", &version) != 0 ||
        strcmp(format, FORMAT) != 0 || version < 1)
        return "this is not a file of grades from `akin label`";
    g->has_heading = true;
    return version > VERSION ? "these grades are from a newer akin" : NULL;
}

/* Files may be joined, so a heading can come again. */
static const char *read_line(void *context, json_t *line) {
    akin_grades *g = context;
    if (!g->has_heading || json_object_get(line, "format")) return read_heading(g, line);
    const char *name, *a, *b, *code;
    json_int_t grade;
    int known = -1;
    if (json_unpack(line, "{ss ss ss ss sI s?b}", "rater", &name, "a", &a, "b", &b, "code", &code,
                    "grade", &grade, "known", &known) != 0 ||
        grade < NO_GRADE || grade > TOP_GRADE || !*a || !*b || strcmp(a, b) == 0)
        return "this line is not a grade; mend or delete it";
    g_autofree char *key = rater_key(name);
    if (!key) return RATER_RULE;
    graded_pair *pair = grades_pair(g, a, b, code);
    if (!pair) return "an earlier line grades other code under these two names";
    cast(g, pair, name, (int)grade,
         known < 0 ? NOT_KNOWN
         : known   ? KNOWN_SIMILAR
                   : KNOWN_DIFFERENT);
    return NULL;
}

akin_status akin_grades_open(akin_grades **out, const char *path, bool to_add, akin_error *err) {
    akin_grades *g = g_new0(akin_grades, 1);
    g->raters = g_tree_new_full(by_key, NULL, NULL, free_rater);
    g->pairs = g_tree_new_full(by_names, NULL, NULL, free_pair);
    akin_status status = journal_open(&g->file, path, to_add, HEADING, read_line, g, err);
    if (status) akin_grades_free(g);
    *out = status ? NULL : g;
    return status;
}

void akin_grades_free(akin_grades *g) {
    if (!g) return;
    journal_close(&g->file);
    g_tree_unref(g->pairs);
    g_tree_unref(g->raters);
    g_free(g);
}

akin_status grades_add(akin_grades *g, graded_pair *pair, const char *name, int grade,
                       known_answer known, akin_error *err) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    json_auto_t *record =
        json_pack("{ss ss ss ss si so* ss}", "rater", name, "a", pair->names[0], "b",
                  pair->names[1], "code", pair->code, "grade", grade, "known",
                  known ? json_boolean(known == KNOWN_SIMILAR) : NULL, "time", time);
    char *line = json_dumps(record, JSON_COMPACT | JSON_ENSURE_ASCII);
    akin_status status = journal_add(&g->file, line, err);
    free(line);
    if (!status) cast(g, pair, name, grade, known);
    return status;
}
