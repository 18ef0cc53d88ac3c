/* Maps tiles back to the source and joins the near ones, so that an edited passage is one match. */
#include "explain/evidence/passages.h"

#include "base/order.h"
#include "explain/evidence/edges.h"
#include "explain/evidence/tiles.h"
#include "represent/program/statements.h"

#include <string.h>

enum {
    LONGEST_DETOUR = 40, /* Tokens that one tile may step over: dead code, or a declaration. */
    LONGEST_EDIT = 12,   /* Tokens between two tiles of one passage. */
    OPEN_PASSAGES = 8,   /* How many earlier passages a tile may join. */
    LEAST_TOKENS = 12,
};

/* Whether `more` lies in the same files as `p`, with at most `gap` tokens between them. */
static bool is_near(const passage *p, const passage *more, uint32_t gap,
                    const program *const sides[2]) {
    for (int s = 0; s < 2; s++) {
        token_span x = p->side[s], y = more->side[s];
        if (y.first > x.last + gap + 1 || x.first > y.last + gap + 1) return false;
        if (program_file_of(sides[s], x.first) != program_file_of(sides[s], y.first)) return false;
    }
    return true;
}

static void extend(passage *p, const passage *more) {
    for (int s = 0; s < 2; s++) {
        p->side[s].first = MIN(p->side[s].first, more->side[s].first);
        p->side[s].last = MAX(p->side[s].last, more->side[s].last);
    }
    p->weight += more->weight;
}

/* Joins `more` to one of the latest passages from `from` on, or appends it. */
static void add(passage_list *list, size_t from, const passage *more, uint32_t gap,
                const program *const sides[2]) {
    for (size_t i = list->count; i > from && list->count - i < OPEN_PASSAGES; i--) {
        passage *p = &list->at[i - 1];
        /* Passages that changed places stay apart. */
        bool swapped =
            more->side[0].first > p->side[0].last && more->side[1].last < p->side[1].first;
        if ((gap == LONGEST_DETOUR || !swapped) && is_near(p, more, gap, sides)) {
            extend(p, more);
            return;
        }
    }
    *list_push(list) = *more;
}

/* A tile of the normal form may lie in several places, where a helper or a value was inlined. */
static void add_tiles(passage_list *pieces, reading_kind kind, const program *const sides[2],
                      const common_code *common) {
    reading a = reading_of(sides[0], kind), b = reading_of(sides[1], kind);
    tile_list tiles = find_tiles(&a, &b, common);
    for (size_t t = 0; t < tiles.count; t++) {
        size_t first_piece = pieces->count;
        for (uint32_t i = 0; i < tiles.at[t].length; i++) {
            uint32_t x = a.items.at[tiles.at[t].a + i].token,
                     y = b.items.at[tiles.at[t].b + i].token;
            add(pieces, first_piece, &(passage){{{x, x}, {y, y}}, 1}, LONGEST_DETOUR, sides);
        }
    }
    g_free(tiles.at);
    reading_clear(&a);
    reading_clear(&b);
}

static int by_place(const void *a, const void *b) {
    const passage *x = a, *y = b;
    for (int s = 0; s < 2; s++) {
        if (x->side[s].first != y->side[s].first)
            return x->side[s].first < y->side[s].first ? -1 : 1;
        if (x->side[s].last != y->side[s].last) return x->side[s].last > y->side[s].last ? -1 : 1;
    }
    return 0;
}

static int heaviest_first(const void *a, const void *b) {
    const passage *x = a, *y = b;
    return ORDER(y->weight, x->weight) ?: by_place(a, b);
}

/* Narrows `span` to its longest stretch that is not taken, from code to code. Returns its tokens of
 * code. */
static uint32_t free_stretch(token_span *span, const side_layout *side) {
    const program *p = side->program;
    const bool *taken = side->taken;
    token_span whole = *span, run = whole;
    uint32_t most = 0, count = 0;
    for (uint32_t i = whole.first; i <= whole.last; i++) {
        if (taken[i]) count = 0;
        if (taken[i] || !token_counts(&p->tokens.at[i])) continue;
        run = (token_span){count++ ? run.first : i, i};
        if (count > most) *span = run;
        most = MAX(most, count);
    }
    return most;
}

/* Takes the span, along with the brackets and semicolons that close it. */
static void take(token_span *span, const side_layout *side) {
    const program *p = side->program;
    bool *taken = side->taken;
    size_t file = program_file_of(p, span->last);
    const char *text = p->submission->files[file].text;
    for (uint32_t i = span->last + 1; i < p->file_tokens[file + 1] && !taken[i]; i++) {
        const program_token *t = &p->tokens.at[i];
        if (t->kind == TOKEN_COMMENT) continue;
        if (t->kind != TOKEN_SYMBOL || t->in_base || !strchr(")]};", text[t->start])) break;
        span->last = i;
    }
    for (uint32_t i = span->first; i <= span->last; i++) taken[i] = true;
}

/* Narrows the passage to whole statements that are not taken. False if too little is left. */
static bool fit(passage *p, const side_layout sides[2]) {
    uint32_t least = MIN(LEAST_TOKENS, sides[0].program->own_tokens / 2 + 1);
    passage given = *p;
    uint32_t a = free_stretch(&p->side[0], &sides[0]), b = free_stretch(&p->side[1], &sides[1]);
    /* If one side has lost much more than the other, the two are no longer each other's match. */
    bool trimmed = memcmp(p->side, given.side, sizeof p->side) != 0;
    if (MIN(a, b) < least || (trimmed && MAX(a, b) > 2 * MIN(a, b))) return false;
    return fit_to_statements(p, sides) && free_stretch(&p->side[0], &sides[0]) >= least &&
           free_stretch(&p->side[1], &sides[1]) >= least;
}

static void drop_overlaps(passage_list *list, const program *const programs[2]) {
    side_layout sides[2];
    for (int s = 0; s < 2; s++)
        sides[s] = (side_layout){programs[s], statement_starts(programs[s]),
                                 g_new0(bool, programs[s]->tokens.count)};
    list_sort(list, heaviest_first);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        passage p = list->at[i];
        if (!fit(&p, sides)) continue;
        for (int s = 0; s < 2; s++) take(&p.side[s], &sides[s]);
        list->at[kept++] = p;
    }
    list->count = kept;
    for (int s = 0; s < 2; s++) {
        g_free(sides[s].starts);
        g_free(sides[s].taken);
    }
}

passage_list find_passages(const program *const sides[2], const common_code *common) {
    passage_list pieces = {0}, passages = {0};
    for (reading_kind kind = 0; kind < READING_COUNT; kind++)
        add_tiles(&pieces, kind, sides, common);
    if (!pieces.count) return passages;
    list_sort(&pieces, by_place);
    for (size_t i = 0; i < pieces.count; i++) add(&passages, 0, &pieces.at[i], LONGEST_EDIT, sides);
    g_free(pieces.at);
    drop_overlaps(&passages, sides);
    return passages;
}
