/* What the page in web/label can ask for. It never learns a score, a program's name, or which pairs
 * are trust questions. */
#include "base/error.h"
#include "report/page/source.h"
#include "tools/label/agreement.h"
#include "tools/label/questions.h"
#include "tools/label/server.h"

#include <errno.h>
#include <math.h>
#include <string.h>

/* cmake/embed.cmake makes these from web/. */
extern const char label_script[], label_style[];

struct akin_site {
    akin_grades *grades;
    question_list questions;
    char *page;
    server *server;
};

static json_t *side_record(const akin_submission *s) {
    json_t *files = json_array();
    for (size_t i = 0; i < s->file_count; i++) {
        const akin_file *file = &s->files[i];
        token_list tokens = source_tokens(file);
        json_t *record = source_record(file, &tokens, 0, file->length);
        json_object_set_new(record, "language", json_string(file->language->title));
        json_array_append_new(files, record);
        g_free(tokens.at);
    }
    return files;
}

/* Past the last question, it has no sides. */
static json_t *turn_record(const akin_site *site, const char *key, size_t at) {
    const question_list *all = &site->questions;
    size_t done = 0;
    for (size_t i = 0; i < all->count; i++) done += vote_of(all->at[i].pair, key) != NULL;
    json_t *record = json_pack("{sI sI sI}", "at", (json_int_t)at, "done", (json_int_t)done,
                               "total", (json_int_t)all->count);
    if (at == all->count) return record;
    const question *q = &all->at[at];
    const vote *given = vote_of(q->pair, key);
    json_object_update_new(record, json_pack("{s[oo] so*}", "sides", side_record(q->sides[0]),
                                             side_record(q->sides[1]), "grade",
                                             given ? json_integer(given->grade) : NULL));
    return record;
}

static size_t first_unanswered(const akin_site *site, const char *key) {
    size_t at = 0;
    while (at < site->questions.count && vote_of(site->questions.at[at].pair, key)) at++;
    return at;
}

static json_t *agreement_record(const akin_grades *g) {
    json_t *raters = json_array(), *alphas = json_array();
    EACH_NODE(node, g->raters) {
        const rater *r = g_tree_node_value(node);
        size_t answers = r->graded + r->passed + r->tested;
        json_array_append_new(raters, json_pack("[sI]", r->name, (json_int_t)answers));
    }
    g_autoptr(GArray) all = agreements_of(g);
    for (size_t i = 0; i < all->len; i++) {
        agreement a = g_array_index(all, agreement, i);
        json_array_append_new(alphas, json_pack("[IIo]", (json_int_t)a.raters, (json_int_t)a.pairs,
                                                isnan(a.alpha) ? json_null() : json_real(a.alpha)));
    }
    return json_pack("{so so}", "raters", raters, "alphas", alphas);
}

static bool read_number(guint64 *out, request *r, const char *name, size_t most) {
    const char *text = request_argument(r, name);
    return text && g_ascii_string_to_unsigned(text, 10, 0, most, out, NULL);
}

static json_t *act(void *context, const char *action, request *r, akin_error *err) {
    akin_site *site = context;
    if (strcmp(action, "agreement") == 0) return agreement_record(site->grades);
    const char *name = request_argument(r, "rater");
    g_autofree char *key = rater_key(name);
    guint64 at, grade;
    bool has_place = read_number(&at, r, "at", site->questions.count - 1);
    if (!key) {
        fail(err, AKIN_EINVAL, RATER_RULE);
    } else if (strcmp(action, "next") == 0) {
        return turn_record(site, key, first_unanswered(site, key));
    } else if (strcmp(action, "pair") == 0 && has_place) {
        return turn_record(site, key, at);
    } else if (strcmp(action, "grade") == 0 && has_place &&
               read_number(&grade, r, "grade", TOP_GRADE)) {
        const question *q = &site->questions.at[at];
        if (!grades_add(site->grades, q->pair, name, (int)grade, q->known, err))
            return turn_record(site, key, first_unanswered(site, key));
    } else {
        fail(err, AKIN_EINVAL, "there is no such action, pair or grade");
    }
    return NULL;
}

static akin_status make_page(char **out, akin_error *err) {
    size_t size;
    FILE *stream = open_memstream(out, &size);
    if (!stream) return fail(err, AKIN_EIO, "cannot make the page: %s", g_strerror(errno));
    document d = document_begin_with(
        stream, NULL, (page_assets){label_script, label_style, "; connect-src 'self'"});
    akin_status status = document_end(&d, json_object(), err);
    fclose(stream);
    return status;
}

akin_status akin_site_start(akin_site **out, akin_grades *grades, const akin_collection *collection,
                            const akin_site_options *options, const akin_options *scoring,
                            akin_error *err) {
    akin_site_options chosen = options ? *options : (akin_site_options){0};
    akin_site *site = g_new0(akin_site, 1);
    site->grades = grades;
    akin_status status =
        choose_questions(&site->questions, grades, collection, &chosen, scoring, err);
    if (!status) status = make_page(&site->page, err);
    if (!status) status = server_start(&site->server, chosen.port, site->page, act, site, err);
    if (status) akin_site_free(site);
    *out = status ? NULL : site;
    return status;
}

void akin_site_free(akin_site *site) {
    if (!site) return;
    server_stop(site->server);
    free(site->page);
    g_free(site->questions.at);
    g_free(site);
}

const char *akin_site_address(const akin_site *site) { return server_address(site->server); }

size_t akin_site_questions(const akin_site *site) { return site->questions.count; }
