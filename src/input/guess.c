/* A text is split into tokens as each likely language would. It is code in that language if it has
 * several of its keywords and library names, calls and other symbols, and few of the bare runs of
 * words that prose is made of. The most such words win, and the languages of the other submissions
 * have a head start. Programs of a few lines show too little to be told. */
#include "input/guess.h"

#include "base/parallel.h"
#include "input/load.h"
#include "input/names.h"
#include "syntax/lexer.h"

#include <string.h>

enum {
    LEAST_WORDS = 3,
    LEAST_IF_UNUSUAL = 8, /* For a language that the others, who named theirs, do not use. */
    HEAD_START = 2,
    MOST_LANGUAGES = 256,
};

bool may_be_code(const char *text) {
    const char *start = text + strspn(text, " \t\n");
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

static bool is_library_name(const language *lang, const token *t) {
    word_rule rule = t->kind == TOKEN_NAME ? language_word(lang, t->label) : (word_rule){0};
    return rule.same || rule.flags & (WORD_LIBRARY | WORD_INPUT | WORD_ENTRY | WORD_IMPORT);
}

/* About the number of its words in the text, less for prose; 0 if the text is not code in it. */
static double fit(token_list *tokens, const akin_language *about, const char *text) {
    const language *lang = language_load(about);
    tokens->count = 0;
    lex(tokens, lang, text);
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    size_t code = 0, words = 0, symbols = 0, calls = 0, prose = 0;
    double score = 0;
    for (const token *t = tokens->at; t < tokens->at + tokens->count; t++) {
        code += token_is_code(t->kind);
        symbols += t->kind == TOKEN_SYMBOL;
        calls += t->label == '(';
        prose += t->label == '`' || t->label == '\\' ||
                 (t->kind == TOKEN_NAME && !t->starts_line && t[-1].kind == TOKEN_NAME);
        if (t->kind != TOKEN_KEYWORD && !is_library_name(lang, t)) continue;
        words++;
        if (g_hash_table_add(distinct, GUINT_TO_POINTER(t->label)))
            score += t->kind == TOKEN_KEYWORD ? 1 : 0.5;
    }
    if (g_hash_table_size(distinct) < LEAST_WORDS || 40 * words < code || 10 * symbols < 3 * code ||
        80 * calls < code || 8 * prose > code)
        return 0;
    /* The keywords of SQL or CSS are names that any program might use. */
    return score * (about->parsed ? 1 : 0.5) * (1 - 4.0 * (double)prose / (double)code);
}

typedef struct {
    draft *draft;
    LIST(draft_file *) doubtful;
    size_t users[MOST_LANGUAGES]; /* The submissions that hold each language. */
    size_t total;                 /* Those that hold any. */
    size_t without;               /* Those that hold only files of unknown language. */
} guesser;

static bool is_usual(const guesser *g, size_t number) { return 10 * g->users[number] > g->total; }

/* The language that fits best, if it scores over `least`. */
static const akin_language *best_fit(const guesser *g, token_list *tokens, const draft_file *file,
                                     double least) {
    const akin_language *best = NULL, *about;
    for (size_t i = 0; (about = akin_language_at(i)); i++) {
        bool is_expected = is_usual(g, i) || about == file->hint;
        if (!is_expected && ((file->language && !file->is_guessed) || !about->parsed)) continue;
        double score = fit(tokens, about, draft_file_text(file));
        if (score <= 0 || (!is_expected && g->total > g->without && score < LEAST_IF_UNUSUAL))
            continue;
        if (is_expected) score += HEAD_START + (double)g->users[i] / (double)(g->total + 1);
        if (score > least) best = about;
        least = MAX(least, score);
    }
    return best;
}

/* An extension is overruled only by clearly more words, of a language that is about as much used.
 */
static void check_extension(const guesser *g, token_list *tokens, draft_file *file) {
    const akin_language *own = file->language;
    const akin_language *other = best_fit(
        g, tokens, file, 1.3 * fit(tokens, own, draft_file_text(file)) + LEAST_WORDS + HEAD_START);
    if (!other || !other->parsed || g_str_equal(other->family, own->family) ||
        2 * g->users[language_number(other)] < g->users[language_number(own)])
        return;
    if (!file->aside)
        draft_explain(g->draft, draft_file_path(file), "read as %s, which it holds, and not as %s",
                      other->title, own->title);
    file->language = other;
}

static void guess_one(void *context, void *scratch, size_t index) {
    const guesser *g = context;
    draft_file *file = g->doubtful.at[index];
    if (file->problem) return;
    if (file->language && !file->is_guessed) {
        check_extension(g, scratch, file);
        return;
    }
    const akin_language *found = of_first_line(draft_file_text(file));
    if (!found) found = best_fit(g, scratch, file, 0);
    if (found) file->language = found;
    if (!file->language) reject_unknown(file, UNKNOWN_REASON);
    file->is_guessed = true;
}

static void *begin(G_GNUC_UNUSED void *context) { return g_new0(token_list, 1); }

static void end(void *scratch) {
    g_free(((token_list *)scratch)->at);
    g_free(scratch);
}

/* The files are sorted by owner. */
static void count_users(guesser *g) {
    *g = (guesser){.draft = g->draft, .doubtful = g->doubtful};
    const draft_owner *last_user[MOST_LANGUAGES] = {0}, *last_named = NULL, *last = NULL;
    for (guint i = 0; i < g->draft->files->len; i++) {
        const draft_file *file = draft_files(g->draft) + i;
        if (file->problem || file->aside) continue;
        g->without += last != file->owner;
        last = file->owner;
        if (!file->language) continue;
        uint8_t number = language_number(file->language);
        g->users[number] += last_user[number] != file->owner;
        g->total += last_named != file->owner;
        last_user[number] = last_named = file->owner;
    }
    g->without -= g->total;
}

/* Where a wrong extension would hide work: in a language that few use, or that takes any text. */
static bool has_odd_extension(const guesser *g, const draft_file *file) {
    const source *from = file->owner->source;
    if (file->is_row || file->is_notebook || from->language || source_is(from, AKIN_INPUT_FILES) ||
        !*file->language->extensions)
        return false;
    uint8_t number = language_number(file->language);
    bool is_rare = (!is_usual(g, number) || g->users[number] <= 2) && g->users[number] < g->total;
    return (is_rare || !file->language->parsed) && may_be_code(draft_file_text(file));
}

void guess_languages(draft *d) {
    guesser g = {.draft = d};
    count_users(&g);
    for (draft_file *file = draft_files(d); file < draft_files(d) + d->files->len; file++)
        if (!file->problem && (!file->language || has_odd_extension(&g, file)))
            *list_push(&g.doubtful) = file;
    parallel_loop loop = {NULL, g.doubtful.count, &g, guess_one, begin, end};
    if (loop.count) parallel_run(&loop, d->options);
    /* Where few named their language, the first guesses say which are usual. */
    if (loop.count && g.without >= g.total) {
        count_users(&g);
        parallel_run(&loop, d->options);
    }
    g_free(g.doubtful.at);
}
