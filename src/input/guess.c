/* A text is split into tokens as each likely language would. It is code in that language if it has
 * several of its keywords, calls and other symbols, and few of the bare runs of words that prose is
 * made of. The most keywords win, and the languages of the other submissions have a head start. */
#include "input/guess.h"

#include "base/parallel.h"
#include "input/load.h"
#include "input/names.h"
#include "syntax/lexer.h"

#include <string.h>

enum { LEAST_KEYWORDS = 3, HEAD_START = 2, MOST_LANGUAGES = 256 };

bool may_be_code(const GString *text) {
    const char *start = text->str + strspn(text->str, " \t\n");
    if (g_str_has_prefix(start, "#!") || g_str_has_prefix(start, "<?php")) return true;
    if (*start == '<' || *start == '{') return false;
    const char *call = strchr(start, '(');
    return call && strchr(call + 1, '(') && strpbrk(start, "=;{:");
}

/* The interpreter that the first line names, or NULL. */
static const akin_language *of_first_line(const char *text) {
    if (g_str_has_prefix(text, "<?php")) return language_named("php");
    if (!g_str_has_prefix(text, "#!")) return NULL;
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    g_auto(GStrv) words = g_strsplit_set(line, " /", 16);
    const akin_language *found = NULL;
    for (char **word = words; *word && !found; word++)
        if (**word != '-')
            found = language_of_version(g_str_equal(*word, "node") ? "javascript" : *word);
    return found;
}

/* The number of its keywords in the text, less for prose; 0 if the text is not code in it. */
static double fit(token_list *tokens, const akin_language *about, const char *text) {
    tokens->count = 0;
    lex(tokens, language_load(about), text);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    size_t code = 0, keywords = 0, symbols = 0, calls = 0, prose = 0, alien = 0;
    for (const token *t = tokens->at; t < tokens->at + tokens->count; t++) {
        code += token_is_code(t->kind);
        symbols += t->kind == TOKEN_SYMBOL;
        calls += t->label == '(';
        alien += t->label == '`' || t->label == '\\';
        prose += t->kind == TOKEN_NAME && !t->starts_line && t[-1].kind == TOKEN_NAME;
        if (t->kind != TOKEN_KEYWORD) continue;
        keywords++;
        g_hash_table_add(distinct, GUINT_TO_POINTER(t->label));
    }
    if (g_hash_table_size(distinct) < LEAST_KEYWORDS || 30 * keywords < code ||
        10 * symbols < 3 * code || 40 * calls < code || 8 * (prose + alien) > code)
        return 0;
    return g_hash_table_size(distinct) * (1 - 2.0 * (double)(prose + alien) / (double)code);
}

typedef struct {
    draft *draft;
    LIST(draft_file *) doubtful;
    size_t users[MOST_LANGUAGES]; /* The submissions that hold each language. */
    size_t total;
} guesser;

static bool is_usual(const guesser *g, size_t number) { return 10 * g->users[number] > g->total; }

static const akin_language *best_fit(const guesser *g, token_list *tokens, const draft_file *file,
                                     bool only_usual, double *most) {
    const akin_language *best = NULL, *about;
    for (size_t i = 0; (about = akin_language_at(i)); i++) {
        bool is_expected = is_usual(g, i) || about == file->hint;
        if (!is_expected && (only_usual || !about->parsed)) continue;
        double score = fit(tokens, about, file->text->str);
        /* The keywords of SQL or CSS are names that any program might use. */
        if (!about->parsed) score /= 2;
        if (score > 0 && is_expected)
            score += HEAD_START + (double)g->users[i] / (double)(g->total + 1);
        if (score > *most) best = about;
        *most = MAX(*most, score);
    }
    return best;
}

static void guess_one(void *context, void *scratch, size_t index) {
    const guesser *g = context;
    draft_file *file = g->doubtful.at[index];
    double most = 0;
    if (!file->language) {
        file->language = of_first_line(file->text->str);
        if (!file->language) file->language = best_fit(g, scratch, file, false, &most);
        if (!file->language) reject_unknown(file, UNKNOWN_REASON);
        return;
    }
    /* An extension is overruled only by far more keywords than its own language finds. */
    file->hint = NULL;
    most = 2 * fit(scratch, file->language, file->text->str) + LEAST_KEYWORDS + HEAD_START;
    const akin_language *other = best_fit(g, scratch, file, true, &most);
    if (!other || !other->parsed || g_str_equal(other->family, file->language->family)) return;
    if (2 * g->users[language_number(other)] < g->users[language_number(file->language)]) return;
    if (!file->aside)
        draft_explain(g->draft, draft_file_path(file), "read as %s, which it holds, and not as %s",
                      other->title, file->language->title);
    file->language = other;
}

static void *begin(G_GNUC_UNUSED void *context) { return g_new0(token_list, 1); }

static void end(void *scratch) {
    g_free(((token_list *)scratch)->at);
    g_free(scratch);
}

static bool may_be_renamed(const draft_file *file) {
    const source *from = file->owner->source;
    return !file->problem && !file->is_row && !file->is_notebook && !from->language &&
           !source_is(from, AKIN_INPUT_FILES);
}

/* The files are sorted by owner. */
static void count_users(guesser *g, uint8_t *numbers) {
    const draft_owner *last_user[MOST_LANGUAGES] = {0}, *last = NULL;
    for (guint i = 0; i < g->draft->files->len; i++) {
        const draft_file *file = draft_files(g->draft) + i;
        if (file->problem || !file->language) continue;
        numbers[i] = language_number(file->language);
        if (file->aside) continue;
        g->users[numbers[i]] += last_user[numbers[i]] != file->owner;
        g->total += last != file->owner;
        last_user[numbers[i]] = last = file->owner;
    }
}

void guess_languages(draft *d) {
    guesser g = {.draft = d};
    g_autofree uint8_t *numbers = g_new0(uint8_t, d->files->len + 1);
    count_users(&g, numbers);
    for (guint i = 0; i < d->files->len; i++) {
        draft_file *file = draft_files(d) + i;
        bool is_odd =
            file->language && may_be_renamed(file) && *file->language->extensions &&
            (!file->language->parsed || !is_usual(&g, numbers[i]) || g.users[numbers[i]] <= 2) &&
            g.users[numbers[i]] + file->language->parsed <= g.total && may_be_code(file->text);
        if (is_odd || (!file->problem && !file->language)) *list_push(&g.doubtful) = file;
    }
    if (g.doubtful.count)
        parallel_run(&(parallel_loop){NULL, g.doubtful.count, &g, guess_one, begin, end},
                     d->options);
    g_free(g.doubtful.at);
}
