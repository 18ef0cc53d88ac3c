/* UAEM: common substrings, judged against each program's nearest. See docs/published.md. */
#include "base/parallel.h"
#include "compare/methods/common/sweep.h"
#include "compare/methods/common/text.h"
#include "compare/methods/methods.h"
#include "compare/methods/uaem/rules.h"
#include "compare/methods/uaem/substrings.h"
#include "represent/cohort/ranking.h"

#include <string.h>

typedef struct {
    bool second_run;
    unsigned dropped;       /* Kinds of token. */
    neighbours *neighbours; /* For each set. */
} uaem;

typedef struct {
    uint32_t length; /* Without the breaks. */
    uint32_t count, tokens[];
} token_string;

static akin_status open_uaem(void **context, const akin_options *options,
                             G_GNUC_UNUSED akin_error *err) {
    uaem *u = *context = g_new0(uaem, 1);
    u->second_run = has_variant(options, "run2");
    u->dropped = has_variant(options, "no-comments") << TOKEN_COMMENT |
                 has_variant(options, "no-identifiers") << TOKEN_NAME;
    return AKIN_OK;
}

static void close_uaem(void *context) {
    g_free(((uaem *)context)->neighbours);
    g_free(context);
}

/* Each of these is a token by itself. So is each run of other visible characters. */
static bool stands_alone(char c) { return c && strchr("{}()[];,.:?+-*/%=<>!&|^~", c); }

static bool is_blank(const char *at) {
    return *at == TEXT_BREAK || g_ascii_isspace(*at) || is_invisible(at);
}

static void *represent(const void *context, const program *p, G_GNUC_UNUSED const node *form) {
    g_autoptr(GString) text = own_text(p, ((const uaem *)context)->dropped);
    token_string *s = g_malloc(sizeof *s + text->len * sizeof *s->tokens);
    s->length = s->count = 0;
    for (const char *at = text->str, *end; *at; at = end) {
        end = g_utf8_next_char(at);
        if (*at == TEXT_BREAK && s->count && s->tokens[s->count - 1]) s->tokens[s->count++] = 0;
        if (is_blank(at)) continue;
        while (!stands_alone(*at) && *end && !stands_alone(*end) && !is_blank(end))
            end = g_utf8_next_char(end);
        s->tokens[s->count++] = label_of(at, end - at);
        s->length++;
    }
    return g_realloc(s, sizeof *s + s->count * sizeof *s->tokens);
}

typedef struct {
    const cohort *cohort;
    uint32_t *lengths; /* For each set. */
    substring_index *index;
    neighbours *neighbours;
} survey;

static float similarity(const survey *s, const uint32_t *sums, size_t a, size_t b) {
    return as_printed((float)sums[b] / (float)MAX(MAX(s->lengths[a], s->lengths[b]), 1));
}

static void *begin_search(void *context) {
    return substring_search_new(((const survey *)context)->index);
}

static void end_search(void *search) { substring_search_free(search); }

/* Each file is a neighbour, so a set counts once for each member. */
static void find_neighbours(void *context, void *search, size_t a) {
    const survey *s = context;
    const cohort *c = s->cohort;
    const uint32_t *sums = substring_sums(search, a, 0);
    neighbours n = {0};
    for (size_t b = 0; b < c->set_count; b++) {
        uint32_t found = a == b ? MILLION : millionths_of(similarity(s, sums, a, b));
        if (n.count > RANKED && (float)found <= n.of[RANKED]) continue;
        if (pair_family(c, a, b) != NO_FAMILY && cohort_may_pair_sets(c, a, b))
            neighbours_add(&n, found, c->sets[b].member_count - (a == b));
    }
    s->neighbours[a] = n;
}

static void score_block(void *context, matrix out, size_t first) {
    const survey *s = context;
    substring_search *search = substring_search_new(s->index);
    for (int r = 0; r < out.rows; r++) {
        const uint32_t *sums = substring_sums(search, first + r, first);
        for (int k = 0; k < out.columns; k++)
            matrix_row(out, r)[k] = similarity(s, sums, first + r, first + k);
    }
    substring_search_free(search);
}

static bool flags(const void *context, G_GNUC_UNUSED const cohort *c, set_pair pair) {
    const uaem *u = context;
    return is_reused(&u->neighbours[pair.a], &u->neighbours[pair.b], millionths_of(pair.score),
                     u->second_run);
}

static akin_status prepare(void *context, const cohort *c,
                           G_GNUC_UNUSED const akin_options *options,
                           G_GNUC_UNUSED akin_error *err) {
    ((uaem *)context)->neighbours = g_new0(neighbours, c->set_count);
    return AKIN_OK;
}

static set_pair_list score(const void *context, cohort *c, const set_pair_list *wanted,
                           const akin_options *options) {
    g_autofree token_text *texts = g_new(token_text, c->set_count);
    g_autofree uint32_t *lengths = g_new(uint32_t, c->set_count);
    for (size_t i = 0; i < c->set_count; i++) {
        const token_string *s = c->representations[c->sets[i].members[0]];
        texts[i] = (token_text){s->tokens, s->count};
        lengths[i] = s->length;
    }
    survey s = {c, lengths, substring_index_new(texts, c->set_count),
                ((const uaem *)context)->neighbours};
    parallel_loop ranking = {"ranking",       c->set_count, &s,
                             find_neighbours, begin_search, end_search};
    if (!options->has_threshold) parallel_run(&ranking, options);

    arena all = arena_for(c, NO_FAMILY);
    harvest h = {wanted, options, flags, .context = context};
    sweep(&h, &(block_scorer){&all, &s, score_block});
    g_free(all.sets.at);
    substring_index_free(s.index);
    return h.kept;
}

const method uaem_method = {
    .about = {"uaem", "Common substrings, judged by rank and gap among the ten nearest.",
              AKIN_WAS_IT_COPIED,
              (const char *const[]){"run1|run2", "no-comments", "no-identifiers", NULL},
              .is_published = true},
    .rules = {represent, .equals = EQUAL_IN_TEXT},
    .open = open_uaem,
    .close = close_uaem,
    .prepare = prepare,
    .score = score,
    .flags = flags,
};
