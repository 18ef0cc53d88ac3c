/* Measures SIMON's look-up.
 *
 *     bench-lookup INDEX ROWS...
 *
 * It takes an even sample of the rows, which the index must hold, changes their names, layout and
 * literals, and looks them up. A match is the original if it has its title or its very code. It is
 * right if it is that, or has the same tokens but for variables and literals: many posts do. */
#include "compare/methods/simon/oracle.h"
#include "compare/methods/simon/repair.h"

#include <string.h>

enum { SAMPLE = 1000, SHORTEST_CODE = 35 }; /* The paper's shortest snippet has 35 characters. */

static bool is_token(const token_list *all, size_t i, const char *text) {
    return i < all->count && all->at[i].label == label_of(text, strlen(text));
}

/* Variables, and the functions that it defines. */
static bool is_own_name(const token_list *all, size_t i) {
    const token *t = &all->at[i];
    bool is_used = is_token(all, i + 1, "(") || is_token(all, i + 1, ".");
    return t->kind == TOKEN_NAME && !g_ascii_isupper(*t->text) && !is_token(all, i - 1, ".") &&
           (!is_used || is_token(all, i - 1, "def") || is_token(all, i - 1, "function"));
}

/* Their labels, where each first stands. */
static GHashTable *own_names(const token_list *all) {
    GHashTable *own = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = all->count; i--;)
        if (is_own_name(all, i)) g_hash_table_add(own, &all->at[i].label);
    return own;
}

static char *disguise(const akin_file *file, GRand *chance) {
    static const char *const names[] = {"value", "item", "data", "tmp", "result", "thing", "my"};
    const char *code = file->text;
    token_list all = {0};
    lex(&all, language_load(file->language), code);
    mark_imports(&all, language_load(file->language));
    g_autoptr(GHashTable) own = own_names(&all);
    GString *out = g_string_new(NULL);
    for (size_t i = 0, done = 0; i < all.count; done = all.at[i++].end) {
        const token *t = &all.at[i];
        g_string_append_len(out, code + done, (gssize)(t->start - done));
        if (t->kind == TOKEN_NAME && g_hash_table_contains(own, &t->label) &&
            !is_token(&all, i - 1, "."))
            g_string_append_printf(out, "%s%u", names[t->label % G_N_ELEMENTS(names)],
                                   t->label % 997);
        else if (t->kind == TOKEN_NUMBER)
            g_string_append_printf(out, "%d", g_rand_int_range(chance, 1, 100));
        else if (t->kind == TOKEN_STRING)
            g_string_append_printf(out, "\"text %d\"", g_rand_int_range(chance, 1, 100));
        else if (t->kind != TOKEN_COMMENT)
            g_string_append_len(out, code + t->start, t->end - t->start);
        if (is_token(&all, i, ",") || is_token(&all, i, "(")) g_string_append_c(out, ' ');
    }
    g_free(all.at);
    return g_string_free(out, FALSE);
}

/* A hash of the tokens, with variables numbered as they come, and literals by their kind. */
static uint64_t blind_hash(const akin_language *about, const char *text) {
    g_autofree char *code = repair_snippet(about, text);
    token_list all = {0};
    lex(&all, language_load(about), code);
    g_autoptr(GHashTable) own = own_names(&all);
    uint64_t hash = 0;
    for (size_t i = 0; i < all.count; i++) {
        const token *t = &all.at[i];
        const uint32_t *first =
            is_token(&all, i - 1, ".") ? NULL : g_hash_table_lookup(own, &t->label);
        if (t->kind == TOKEN_NUMBER || t->kind == TOKEN_STRING)
            hash = mix(hash, t->kind);
        else if (t->kind != TOKEN_COMMENT)
            hash = mix(hash,
                       first ? (uint64_t)((const char *)first - (const char *)all.at) : t->label);
    }
    g_free(all.at);
    return hash;
}

static bool is_original(const akin_hit *hit, const akin_submission *original) {
    return strcmp(hit->code, original->files->text) == 0 ||
           (hit->title && g_str_has_prefix(original->description, hit->title));
}

typedef struct {
    size_t asked, found, matches, right, originals;
} tally;

static void ask(tally *sum, oracle *o, const akin_submission *s, GRand *chance) {
    g_autofree char *code = disguise(s->files, chance), *repaired = NULL;
    akin_file file = {"", s->files->language, code, strlen(code), .own_path = ""};
    syntax_reader *reader = syntax_reader_new();
    pool nodes = {0};
    syntax parsed = read_snippet(&repaired, reader, &nodes, file.language, code);
    g_auto(skeleton) shape = skeleton_of(file.language, &parsed);
    pool_clear(&nodes);
    syntax_reader_free(reader);
    size_t matches, right = 0, originals = 0;
    akin_hits *hits = oracle_look_up(&matches, o, &file, &shape);
    uint64_t wanted = blind_hash(file.language, s->files->text);
    for (const akin_hit *h = hits ? hits->at : NULL; h && h < hits->at + matches; h++) {
        originals += is_original(h, s);
        right += is_original(h, s) || blind_hash(file.language, h->code) == wanted;
    }
    if (hits) akin_hits_free(hits);
    *sum = (tally){sum->asked + 1, sum->found + (right > 0), sum->matches + matches,
                   sum->right + right, sum->originals + originals};
}

int main(int argc, char **argv) {
    akin_error err = {"name an index, and the rows that it holds"};
    g_autofree akin_input *inputs = g_new0(akin_input, argc);
    for (int i = 2; i < argc; i++) inputs[i - 2].path = argv[i];
    akin_collection *collection;
    oracle *o;
    if (argc < 3 || oracle_open(&o, argv[1], NULL, &err) ||
        akin_collection_read(&collection, inputs, argc - 2, NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        return 2;
    }
    size_t count;
    const akin_submission *all = akin_collection_submissions(collection, &count);
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    tally sum = {0};
    for (size_t i = 0; i < count; i += count / SAMPLE + 1)
        if (all[i].description && all[i].file_count && all[i].files->length >= SHORTEST_CODE)
            ask(&sum, o, &all[i], chance);
    printf("%zu look-ups: precision %.3f, recall %.3f; %.3f of the matches are originals\n",
           sum.asked, (double)sum.right / (double)sum.matches,
           (double)sum.found / (double)sum.asked, (double)sum.originals / (double)sum.matches);
    akin_collection_free(collection);
    oracle_close(o);
    return 0;
}
