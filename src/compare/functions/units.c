#include "compare/functions/units.h"

#include "base/order.h"

enum { LEAST_WRAPPED = 3, LEAST_WRAPPER_TOKENS = 400, LARGEST_WRAPPER = 2500, LARGEST_LAMBDA = 40 };

static uint32_t length_of(const function_span *f) { return f->last_token + 1 - f->first_token; }

static bool is_wrapper(const function_span *f, const function_span *end) {
    uint32_t count = 0, tokens = 0;
    for (const function_span *in = f + 1; in < end && in->depth > f->depth; in++) {
        if (in->depth > f->depth + 1) continue;
        count++;
        tokens += length_of(in);
    }
    bool is_named = f->name_end > f->name_start;
    if (is_named && (count < LEAST_WRAPPED || length_of(f) < LEAST_WRAPPER_TOKENS)) return false;
    return 4 * (uint64_t)tokens >= (is_named ? 3 : 2) * (uint64_t)length_of(f);
}

static void keep_units(function_list *all) {
    LIST(uint32_t)
    open = {0}; /* The last tokens of the units, but for wrappers, around the current function. */
    size_t kept = 0, outer = 0;
    for (size_t i = 0; i < all->count; i++) {
        function_span f = all->at[i];
        while (open.count && open.at[open.count - 1] < f.first_token) open.count--;
        if (open.count && f.name_end == f.name_start) continue;
        bool wraps = is_wrapper(&all->at[i], all->at + all->count);
        if (wraps && length_of(&f) > LARGEST_WRAPPER) continue;
        if (!wraps) *list_push(&open) = f.last_token;
        if (outer < kept && all->at[outer].last_token < f.first_token) outer = kept;
        f.depth = outer < kept;
        all->at[kept++] = f;
    }
    all->count = kept;
    g_free(open.at);
}

/* A run of statements, and what is in them. */
typedef struct {
    uint32_t first, last;
    bool loops, defines;
} survey;

static void look_into(survey *s, const node *n) {
    s->first = MIN(s->first, n->token);
    s->last = MAX(s->last, n->token);
    s->loops |= n->kind == NODE_LOOP || n->kind == NODE_EACH;
    s->defines |= n->kind == NODE_CLASS ||
                  (n->kind == NODE_FUNCTION && (n->label || !node_fits(n, LARGEST_LAMBDA)));
    for (const node *c = n->child; c; c = c->next) look_into(s, c);
}

static bool overlaps_any(const function_list *units, size_t count, survey s) {
    size_t low = FIRST_WHERE(i, 0, count, units->at[i].first_token > s.last);
    while (low && units->at[low - 1].depth) low--;
    return low && units->at[low - 1].last_token >= s.first;
}

static bool is_closer(const token *t) {
    return t->label == '}' || t->label == ')' || t->label == ']';
}

/* The tree leaves out the types and keywords before a first node, and the brackets after a last. */
static function_span span_of_script(const syntax *read, survey s, node *block) {
    const token *t = read->tokens;
    while (s.first && !t[s.first].starts_line && token_is_code(t[s.first - 1].kind)) s.first--;
    while (s.last + 1 < read->token_count && token_is_code(t[s.last + 1].kind) &&
           (!t[s.last + 1].starts_line || is_closer(&t[s.last + 1])))
        s.last++;
    return (function_span){t[s.first].start,       t[s.last].end,
                           .first_token = s.first, .body_start = t[s.first].start,
                           .last_token = s.last,   .function = block};
}

/* Each run of statements between definitions is a unit if it has a loop. */
static void add_scripts(function_list *units, const syntax *read, pool *nodes) {
    size_t functions = units->count;
    for (const node *n = read->tree->child; n;) {
        survey run = {UINT32_MAX, 0, false, false};
        const node *first = n;
        for (; n; n = n->next) {
            survey longer = run;
            look_into(&longer, n);
            if (longer.defines) break;
            run = longer;
        }
        if (run.loops) {
            node *block = node_new(nodes, NODE_BLOCK, 0, first, NULL), **tail = &block->child;
            for (; first != n; first = first->next, tail = &(*tail)->next)
                *tail = node_copy(nodes, first);
            function_span span = span_of_script(read, run, block);
            run.first = span.first_token, run.last = span.last_token;
            bool follows =
                units->count == functions || units->at[units->count - 1].end <= span.start;
            if (follows && !overlaps_any(units, functions, run)) *list_push(units) = span;
        }
        if (n) n = n->next;
    }
}

function_list units_in(const akin_file *file, const syntax *read, pool *nodes) {
    function_list units = functions_in(file, read, FUNCTIONS_NESTED);
    keep_units(&units);
    if (language_load(file->language)->has_macros) return units;
    add_scripts(&units, read, nodes);
    list_sort(&units, function_span_order);
    return units;
}
