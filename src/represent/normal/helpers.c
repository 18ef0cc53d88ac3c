/* Puts helpers back where they are called, so that extracting one changes nothing: any function
 * with one call, and a one-line formula with many. */
#include "represent/normal/passes.h"

enum { LARGEST_FORMULA = 24, LARGEST_ARGUMENT = 16 };

typedef struct {
    pool *nodes;
    node **statement; /* Where what is hoisted out of the current statement goes. */
    int depth;
} site;

static bool is_helper(const symbol *s) {
    return s && s->function_count == 1 && !s->is_class && !s->busy && s->reads &&
           !(s->function->flags & (NODE_ENTRY | NODE_IMPLICIT));
}

static bool calls_helper(const node *n) {
    return n->kind == NODE_CALL && !(n->flags & NODE_HAS_RECEIVER) && is_helper(n->symbol);
}

static node *parameters_of(const node *function) { return function->child->child; }

static node *body_of(const node *function) { return function->child->next; }

/* What the function returns, if that is all that it does. */
static const node *formula_of(const node *function) {
    const node *n = body_of(function)->child;
    if (!n || n->next || !node_fits(n, LARGEST_FORMULA)) return NULL;
    if (!node_fits(function->child, LARGEST_FORMULA)) return NULL;
    for (const node *p = parameters_of(function); p; p = p->next)
        if (p->child->kind != NODE_NAME) return NULL;
    if (node_is(n, NODE_JUMP, LABEL_RETURN)) return n->child;
    return function->flags & NODE_ENDS_IN_RESULT && n->kind >= NODE_BINARY ? n : NULL;
}

/* Otherwise some arguments would be lost, as with `f = map g` or a variable number of them. */
static bool has_parameters_for(const node *call) {
    const node *p = parameters_of(call->symbol->function), *argument = call->child;
    while (p && argument) p = p->next, argument = argument->next;
    return !argument;
}

static void substitute(pool *nodes, node *n, const node *function, const node *call) {
    for (node *c = n->child; c; c = c->next) substitute(nodes, c, function, call);
    if (n->kind != NODE_NAME) return;
    const node *argument = call->child;
    for (const node *p = parameters_of(function); p && argument; p = p->next) {
        if (p->child->symbol == n->symbol) {
            node_replace(n, node_copy(nodes, argument));
            return;
        }
        argument = argument->next;
    }
}

static void remove_helper(symbol *helper) {
    helper->function_count = 0;
    node_replace(helper->function, &(node){NODE_BLOCK, .token = helper->function->token});
}

static void inline_formula(pool *nodes, node *call) {
    symbol *helper = call->symbol;
    const node *formula = formula_of(helper->function);
    if (!formula || !node_fits(call, LARGEST_ARGUMENT)) return;
    node *copy = node_copy(nodes, formula);
    substitute(nodes, copy, helper->function, call);
    node_replace(call, copy);
    if (++helper->inlined_calls == helper->reads) remove_helper(helper);
}

static node *name_of(pool *nodes, symbol *s, const node *place) {
    node *name = node_new(nodes, NODE_NAME, 0, place, NULL);
    name->symbol = s;
    return name;
}

/* The helper's own symbol serves as the variable of its result. Returns whether it set it. */
static bool store_results(pool *nodes, node *n, symbol *result) {
    if (node_is(n, NODE_JUMP, LABEL_RETURN)) {
        node *value = n->child;
        n->kind = value ? NODE_ASSIGN : NODE_BLOCK;
        n->label = 0;
        if (value) n->child = node_join(name_of(nodes, result, n), value);
        return value != NULL;
    }
    bool stored = false;
    for (node *c = n->child; c; c = c->next)
        if (c->kind != NODE_FUNCTION) stored |= store_results(nodes, c, result);
    return stored;
}

static void rename_parameters(node *n) {
    if (n->symbol && n->symbol->argument) n->symbol = n->symbol->argument;
    for (node *c = n->child; c; c = c->next) rename_parameters(c);
}

/* A variable that is passed takes its parameter's place. Any other argument is stored in it. */
static void pass_arguments(node *function, node *argument) {
    for (node *p = parameters_of(function), *next; p && argument; p = p->next, argument = next) {
        next = argument->next;
        argument->next = NULL;
        bool renames =
            p->child->kind == NODE_NAME && argument->kind == NODE_NAME && node_is_own(argument);
        p->child->next = renames ? NULL : argument;
        if (renames) p->child->symbol->argument = argument->symbol;
    }
    rename_parameters(body_of(function));
}

static int height_of(const node *n) {
    int tallest = 0;
    for (const node *c = n->child; c; c = c->next) {
        int height = height_of(c);
        tallest = MAX(tallest, height);
    }
    return tallest + 1;
}

static void inline_body(site *at, node *call, bool is_statement) {
    symbol *helper = call->symbol;
    node *function = helper->function, *body = body_of(function);
    if (at->depth + height_of(body) > TREE_DEPTH) return;
    /* Where there is no `return`, the last expression is the result. */
    bool implied = function->flags & NODE_ENDS_IN_RESULT;
    bool stored = !(implied && is_statement) && store_results(at->nodes, body, helper);
    node *last = stored && !implied ? NULL : node_last(body->child);
    if (last && !is_statement) {
        node *value = node_new(at->nodes, NODE_OTHER, 0, last, NULL);
        node_replace(value, last);
        node *target = node_join(name_of(at->nodes, helper, last), value);
        node_replace(last, &(node){NODE_ASSIGN, .token = last->token, .child = target});
    }
    pass_arguments(function, call->child);
    node *hoisted = node_new(at->nodes, NODE_BLOCK, 0, call, function->child);
    remove_helper(helper);
    node empty = {NODE_BLOCK, .token = call->token};
    node_replace(call, is_statement ? &empty : name_of(at->nodes, helper, call));
    hoisted->next = *at->statement;
    *at->statement = hoisted;
    at->statement = &hoisted->next;
}

static void visit_block(pool *nodes, node *block, int depth);

/* Each function is done once, and before it is put anywhere, whatever their order in the file. */
static void expand(pool *nodes, node *function, int depth) {
    if (function->flags & NODE_EXPANDED) return;
    function->flags |= NODE_EXPANDED;
    symbol *name = function->symbol;
    bool was_busy = name && name->busy;
    if (name) name->busy = true;
    visit_block(nodes, body_of(function), depth + 2);
    if (name) name->busy = was_busy;
}

static void visit(site *at, node *n, bool is_statement) {
    if (holds_statements(n)) {
        visit_block(at->nodes, n, at->depth + 1);
        return;
    }
    if (n->kind == NODE_FUNCTION) {
        expand(at->nodes, n, at->depth);
        return;
    }
    at->depth++;
    for (node *c = n->child; c; c = c->next) visit(at, c, false);
    at->depth--;
    if (!calls_helper(n) || at->depth > TREE_DEPTH || !has_parameters_for(n)) return;
    expand(at->nodes, n->symbol->function, at->depth);
    if (n->symbol->reads == 1) {
        inline_body(at, n, is_statement);
    } else {
        inline_formula(at->nodes, n);
    }
}

static void visit_block(pool *nodes, node *block, int depth) {
    for (node **link = &block->child; *link;) {
        site at = {nodes, link, depth};
        visit(&at, *link, true);
        link = &(*at.statement)->next;
    }
}

void inline_helpers(normal_tree *tree) { visit_block(tree->nodes, tree->root, 0); }
