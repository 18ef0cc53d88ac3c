/* An answer may come long before its question, so both wait on disk until the dump has ended. */
#include "tools/index/posts.h"

#include "input/decode.h"
#include "syntax/languages.h"
#include "tools/index/post_body.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_PROSE = 2000 };

#define BIGGEST_SITE "stackoverflow.com"

typedef struct {
    store *store;
    const akin_add_options *how;
    const akin_language *language;  /* The user's choice, or NULL. */
    char *site;                     /* NULL while it is unknown. */
    size_t links, links_to_biggest; /* Posts with a link to a question; to one on Stack Overflow. */
    size_t snippets, orphans;
    void (*visit)(const record *, void *context);
    void *context;
} reader;

static int64_t number_in(const dump_row *row, const char *name) {
    g_autofree char *text = dump_attribute(row, name);
    return text ? g_ascii_strtoll(text, NULL, 10) : 0;
}

/* Both "<a><b>" and "|a|b|" become "a b". */
static void part_by_spaces(char *tags) {
    char *end = tags;
    for (const char *at = tags; *at; at++) {
        if (!strchr("<>|", *at))
            *end++ = *at;
        else if (end > tags && end[-1] != ' ')
            *end++ = ' ';
    }
    *end = '\0';
    g_strchomp(tags);
}

static void keep_question(reader *r, const dump_row *row, const char *html) {
    g_autofree char *title = dump_attribute(row, "Title"), *tags = dump_attribute(row, "Tags");
    if (tags) part_by_spaces(tags);
    post_body body = post_body_read(html);
    store_do(r->store, "REPLACE INTO temp.questions VALUES(?, ?, substr(?, 1, ?), ?)",
             WITH(SQL_INT(number_in(row, "Id")), SQL_TEXT(title), SQL_TEXT(body.prose->str),
                  SQL_INT(MOST_PROSE), SQL_TEXT(tags)));
    post_body_clear(&body);
}

/* Older dumps do not say, but the date tells. */
static char *licence_of(const dump_row *row) {
    char *stated = dump_attribute(row, "ContentLicense");
    if (stated) return stated;
    g_autofree char *date = dump_attribute(row, "CreationDate");
    return g_strdup(!date                            ? "CC BY-SA"
                    : strcmp(date, "2011-04-08") < 0 ? "CC BY-SA 2.5"
                    : strcmp(date, "2018-05-02") < 0 ? "CC BY-SA 3.0"
                                                     : "CC BY-SA 4.0");
}

/* `root` starts each link. */
static char *author_of(const char *root, const char *name, int64_t user) {
    if (!user) return g_strdup(name ? name : "a deleted user");
    return g_strdup_printf("%s%s%s/users/%" PRId64, name ? name : "", name ? ", " : "", root, user);
}

static bool keep_post(const dump_row *row, void *context) {
    enum { QUESTION = 1, ANSWER = 2 };
    reader *r = context;
    int64_t type = number_in(row, "PostTypeId");
    g_autofree char *html = dump_attribute(row, "Body");
    g_autofree char *deleted = dump_attribute(row, "DeletionDate");
    if (!html || deleted) return true;
    r->links += strstr(html, ".com/questions/") != NULL;
    r->links_to_biggest += strstr(html, "//" BIGGEST_SITE "/questions/") != NULL;
    if (type == QUESTION) keep_question(r, row, html);
    if (type == ANSWER && number_in(row, "Score") >= r->how->least_score && strstr(html, "<pre")) {
        g_autofree char *author = dump_attribute(row, "OwnerDisplayName"),
                        *licence = licence_of(row);
        store_do(r->store, "REPLACE INTO temp.answers VALUES(?, ?, ?, ?, ?, ?)",
                 WITH(SQL_INT(number_in(row, "Id")), SQL_INT(number_in(row, "ParentId")),
                      SQL_TEXT(html), SQL_TEXT(author), SQL_TEXT(licence),
                      SQL_INT(number_in(row, "OwnerUserId"))));
    }
    return !r->store->status;
}

/* That of the first tag which names one, as "python" and "python-3.x" do. */
static const akin_language *language_of_tags(const char *tags) {
    g_auto(GStrv) all = g_strsplit(tags ? tags : "", " ", 0);
    for (char **tag = all; *tag; tag++) {
        char *dash = strchr(*tag, '-');
        if (dash && g_ascii_isdigit(dash[1])) *dash = '\0';
        const akin_language *named = language_named(*tag);
        if (named) return named;
    }
    return language_named("text");
}

static void visit_answer(reader *r, sqlite3_stmt *row) {
    int64_t answer = sqlite3_column_int64(row, 0), asked = sqlite3_column_int64(row, 1);
    const char *site = r->site ? r->site : "posts", *title = column_text(row, 3);
    g_autofree char *root = r->site ? g_strconcat("https://", site, NULL) : g_strdup("");
    g_autofree char *problem = g_strdup_printf("%s/q/%" PRId64, site, asked);
    g_autofree char *url =
        g_strdup_printf("%s/questions/%" PRId64 "#%" PRId64, root, asked, answer);
    g_autofree char *author = author_of(root, column_text(row, 6), sqlite3_column_int64(row, 8));
    snippet_facts facts = {true, title,  column_text(row, 4), column_text(row, 5),
                           url,  author, column_text(row, 7)};
    post_body body = post_body_read(column_text(row, 2));
    for (size_t i = 0; i < body.blocks.count; i++) {
        const code_block *block = &body.blocks.at[i];
        if (decode_text(block->code)) continue;
        g_autofree char *name = g_strdup_printf("%s/a/%" PRId64 "/%zu", site, answer, i + 1);
        /* Every site has the same ids, so where it is unknown the title tells posts apart. */
        g_autofree char *place = g_strjoin(" ", name, r->site ? NULL : title, NULL);
        const akin_language *language = r->language ? r->language : block->language;
        akin_file file = {.path = name,
                          .own_path = name,
                          .language = language ? language : language_of_tags(facts.tags),
                          .text = block->code->str,
                          .length = block->code->len};
        akin_submission about = {
            .name = name, .path = name, .problem = problem, .files = &file, .file_count = 1};
        r->visit(&(record){about, facts, place, (const char *[]){place}, NULL, NULL, 0, 0},
                 r->context);
        r->snippets++;
    }
    post_body_clear(&body);
}

/* Dumps are named after their host: "askubuntu.com.7z", "stackoverflow.com-Posts.7z". NULL if it is
 * not. */
static char *site_of(const char *path) {
    g_autoptr(GRegex) host = g_regex_new(
        "(?:^|/)((?:[a-z0-9]+[.])+(?:com|net))(?:[-.][^/]*|/[^/]*)?$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(host, path, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static void explain(const reader *r, const char *path) {
    g_autofree char *name = g_strescape(path, NULL);
    fprintf(r->how->notices,
            "akin: %s: %zu snippets of %s; answers whose question is missing: %zu\n", name,
            r->snippets,
            r->site ? r->site : "an unknown site, so links lack its host (--site names it)",
            r->orphans);
}

void posts_visit(store *s, const akin_input *input, const akin_add_options *how,
                 void (*visit)(const record *, void *context), void *context) {
    g_autofree char *site = how->site ? g_strdup(how->site) : site_of(input->path);
    reader r = {.store = s, .how = how, .site = site, .visit = visit, .context = context};
    if (input->language && !(r.language = language_named(input->language)))
        store_fail(s, AKIN_EINVAL, "unknown language \"%s\"; `akin languages` lists them",
                   input->language);
    store_do(s, "CREATE TEMP TABLE questions(id INTEGER PRIMARY KEY, title, text, tags)", NULL);
    store_do(
        s,
        "CREATE TEMP TABLE answers(id INTEGER PRIMARY KEY, question, body, author, licence, user)",
        NULL);
    akin_error err;
    akin_status status = s->status ? AKIN_OK : dump_read(input->path, keep_post, &r, &err);
    if (status) store_fail(s, status, "%s", err.message);
    if (!site && 4 * r.links_to_biggest > 3 * r.links) r.site = site = g_strdup(BIGGEST_SITE);
    sqlite3_stmt *row =
        store_query(s,
                    "SELECT a.id, q.id, body, title, text, tags, author, licence, user"
                    " FROM answers a LEFT JOIN questions q ON q.id = question",
                    NULL);
    while (store_step(s, row)) {
        if (sqlite3_column_type(row, 1) == SQLITE_NULL)
            r.orphans++;
        else
            visit_answer(&r, row);
    }
    store_do(s, "DROP TABLE temp.questions", NULL);
    store_do(s, "DROP TABLE temp.answers", NULL);
    if (!r.snippets)
        store_fail(s, AKIN_EEMPTY,
                   "%s has no answer with code and a score of at least %" PRId64
                   ", so nothing was added",
                   input->path, how->least_score);
    if (!s->status && how->notices) explain(&r, input->path);
}
