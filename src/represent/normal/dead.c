/* Drops the statements that cannot affect what a program does.
 *
 * A statement that calls, jumps or writes through something is live. So is each store to a
 * variable that a live statement reads, and each branch or loop around a live statement. Code in
 * which nothing is live has its results in its variables, and stays whole. */
#include "base/list.h"
#include "represent/normal/passes.h"

/* A store, branch or loop, which is dead until shown to be live. */
typedef struct suspect {
    node *statement;
    struct suspect *around;     /* The branch or loop that it is in. */
    struct suspect *next_store; /* To the same variable. */
    struct suspect *earlier;    /* In its region. */
    bool live;
} suspect;

/* A function, or a part of what lies outside all functions. */
typedef struct {
    suspect *latest;
    bool acts;
} region;

typedef struct {
    pool *nodes;
    LIST(suspect *) all, waiting;
    LIST(region) idle; /* Functions that only store. */
    region members;    /* Of all classes. Without an entry, other code may read them. */
    bool has_entry;
} search;

static void revive(search *s, suspect *x) {
    for (; x && !x->live; x = x->around) {
        x->live = true;
        *list_push(&s->waiting) = x;
    }
}

static void need(search *s, symbol *variable) {
    if (!variable || variable->needed) return;
    variable->needed = true;
    for (suspect *x = variable->stores; x; x = x->next_store) revive(s, x);
}

static void need_all(search *s, const node *n) {
    need(s, n->symbol);
    for (const node *c = n->child; c; c = c->next) need_all(s, c);
}

static bool runs_own_code(const node *n) {
    if (n->kind == NODE_FUNCTION || n->kind == NODE_JUMP) return true;
    if (n->kind == NODE_CALL && node_is_own(n)) return true;
    for (const node *c = n->child; c; c = c->next)
        if (runs_own_code(c)) return true;
    return false;
}

/* The test of a branch or loop, or the collection that it goes through. NULL for other nodes. */
static const node *control_of(const node *n) {
    if (n->kind == NODE_EACH) return n->child->next;
    return n->kind == NODE_IF || n->kind == NODE_LOOP ? n->child : NULL;
}

static suspect *add_suspect(search *s, region *r, node *statement, suspect *around) {
    suspect *x = pool_take(s->nodes, sizeof *x);
    *x = (suspect){statement, around, .earlier = r->latest};
    *list_push(&s->all) = x;
    return r->latest = x;
}

static void add_store(search *s, region *r, node *store, suspect *around) {
    symbol *variable = store->child->symbol;
    suspect *x = add_suspect(s, r, store, around);
    x->next_store = variable->stores;
    variable->stores = x;
    if (variable->needed) revive(s, x);
}

static void keep_whole(search *s, const region *r) {
    for (suspect *x = r->latest; x; x = x->earlier)
        if (!node_is_literal(x->statement)) revive(s, x);
}

static bool has_live_code(const region *r) {
    const suspect *x = r->latest;
    while (x && !x->live) x = x->earlier;
    return x != NULL;
}

static void visit_statements(search *s, region *r, node *block, suspect *around, bool has_value);

static void visit_live(search *s, region *r, node *n) {
    if (n->kind == NODE_FUNCTION) {
        region inner = {0};
        s->has_entry |= (n->flags & NODE_ENTRY) != 0;
        need_all(s, n->child);
        visit_statements(s, &inner, n->child->next, NULL, n->flags & NODE_ENDS_IN_RESULT);
        if (!inner.acts) *list_push(&s->idle) = inner;
    } else if (holds_statements(n)) {
        visit_statements(s, n->kind == NODE_CLASS ? &s->members : r, n, NULL, true);
    } else {
        need(s, n->symbol);
        for (node *c = n->child; c; c = c->next) visit_live(s, r, c);
    }
}

/* `has_value` says that the last statement may be a result, any in a loop an item of a
 * comprehension, and any name a call, as in Ruby. */
static bool is_idle(const node *n, const suspect *around, bool has_value) {
    if (node_is_literal(n)) return !n->child && (!has_value || (n->next && !around));
    return n->kind == NODE_NAME && !has_value;
}

static void visit_statement(search *s, region *r, node *n, suspect *around, bool has_value) {
    const node *control = control_of(n);
    if (control) {
        suspect *x = add_suspect(s, r, n, around);
        if (has_effect(control)) revive(s, x);
        for (node *c = control->next; c; c = c->next) visit_statements(s, r, c, x, has_value);
    } else if (n->kind == NODE_BLOCK) {
        visit_statements(s, r, n, around, has_value);
    } else if (is_idle(n, around, has_value)) {
        add_suspect(s, r, n, around);
    } else if (is_store(n) && !(n->kind == NODE_ASSIGN && n->child->symbol->may_alias)) {
        node *value = n->child->next;
        add_store(s, r, n, around);
        if (!value || !runs_own_code(value)) return;
        revive(s, around);
        visit_live(s, r, value);
    } else {
        r->acts |= n->kind != NODE_FUNCTION && n->kind != NODE_CLASS;
        revive(s, around);
        visit_live(s, r, n);
    }
}

static void visit_statements(search *s, region *r, node *block, suspect *around, bool has_value) {
    for (node *n = block->child; n; n = n->next) visit_statement(s, r, n, around, has_value);
}

static void spread(search *s) {
    while (s->waiting.count) {
        const node *n = s->waiting.at[--s->waiting.count]->statement, *control = control_of(n);
        /* A value that runs the program's own code has been visited, statement by statement. */
        const node *value = is_store(n) ? n->child->next : NULL;
        if (control) need_all(s, control);
        if (value && !runs_own_code(value)) need_all(s, value);
        if (is_store(n)) need(s, n->child->symbol);
    }
}

static bool sweep(const search *s) {
    bool changed = false;
    for (size_t i = s->all.count; i--;) {
        node *n = s->all.at[i]->statement;
        if (s->all.at[i]->live) continue;
        const node *value = is_store(n) ? n->child->next : NULL;
        node empty = {NODE_BLOCK, .token = n->token};
        node_replace(n, value && runs_own_code(value) ? value : &empty);
        changed = true;
    }
    return changed;
}

bool drop_dead_code(normal_tree *tree) {
    for (symbol *variable = tree->symbols; variable; variable = variable->next) {
        variable->needed = false;
        variable->stores = NULL;
    }
    search s = {.nodes = tree->nodes};
    region top = {0};
    visit_statements(&s, &top, tree->root, NULL, true);
    if (!s.has_entry) keep_whole(&s, &s.members);
    if (!top.acts && !s.has_entry) keep_whole(&s, &top);
    spread(&s);
    for (size_t i = 0; i < s.idle.count; i++)
        if (!has_live_code(&s.idle.at[i])) keep_whole(&s, &s.idle.at[i]);
    spread(&s);
    bool changed = sweep(&s);
    g_free(s.all.at);
    g_free(s.waiting.at);
    g_free(s.idle.at);
    return changed;
}
