/* The shapes of variables, functions and classes. */
#include "syntax/shapes.h"

static void name_function(const builder *b, node *function, const node *name) {
    function->label = name->label;
    unsigned flags = word_flags(b, name->label);
    if (flags & WORD_ENTRY) function->flags |= NODE_ENTRY;
    if (flags & WORD_IMPLICIT || name->kind == NODE_WORD || name->flags & NODE_IMPLICIT)
        function->flags |= NODE_IMPLICIT;
}

node *name_lambda(const builder *b, node *store) {
    node *name = store->child, *value = name->next;
    if (!b->lang->names_lambdas || name->kind != NODE_NAME || !node_is(value, NODE_FUNCTION, 0))
        return store;
    name_function(b, value, name);
    return value;
}

static bool are_as_long(const node *a, const node *b) {
    while (a && b) a = a->next, b = b->next;
    return !a && !b;
}

/* `a, b := 1, 2` is two declarations; `a, b := f()` is one, of a pattern. */
node *shape_variable(builder *b, node *n) {
    node values = {.child = take(n, ROLE_VALUE)}, *type = take_kind(n, NODE_TYPE);
    node targets = {.child = take_or_first(n, ROLE_NAME)};
    if (!targets.child) return values.child ? values.child : type;
    if (values.child && !are_as_long(targets.child, values.child)) {
        targets.child = as_one(b, targets.child);
        values.child = as_one(b, values.child);
    }
    node *list = NULL, **tail = &list;
    for (node *target; (target = take_first(&targets)); tail = &(*tail)->next) {
        node *declare = as_declare(b, target);
        if (values.child) declare->child->next = take_first(&values);
        *tail = name_lambda(b, declare);
    }
    return list;
}

/* A variable that its whole function sees is assigned here, and declared at the function's top. */
node *shape_hoisted(builder *b, node *n) {
    node *list = shape_variable(b, n);
    for (node *c = list; c; c = c->next) {
        if (c->kind != NODE_DECLARE) continue;
        if (c->child->kind == NODE_NAME)
            b->hoisted = node_join(as_declare(b, node_copy(b->nodes, c->child)), b->hoisted);
        c->kind = c->child->next ? NODE_ASSIGN : NODE_BLOCK;
        if (c->kind == NODE_BLOCK) c->child = NULL;
    }
    return list;
}

/* `vector<int> v(n);` reads like a prototype whose parameters are all unnamed and of odd types. */
static node *signature_as_variable(builder *b, node *signature) {
    node *arguments = take(signature, ROLE_PARAMETER), *name = take_first(signature);
    if (!arguments || !name) return NULL;
    for (node *a = arguments; a; a = a->next) {
        if (a->kind != NODE_TYPE || word_flags(b, a->label) & WORD_KEYWORD) return NULL;
        a->kind = NODE_NAME;
    }
    return pair(b, NODE_DECLARE, 0, name, make(b, NODE_ARGUMENTS, 0, arguments, arguments));
}

/* `Point p(x, y)` is `p = Point(x, y)`, and `int i(0)` is `i = 0`. */
static void construct(const builder *b, node *value, const node *type) {
    if (!value || value->kind != NODE_ARGUMENTS || !type) return;
    if (word_flags(b, type->label) & WORD_KEYWORD && value->child) {
        node_replace(value, value->child);
    } else {
        value->kind = NODE_CALL;
        value->label = type->label;
    }
}

/* Each declared name becomes a statement. A class that is defined here stays. */
node *shape_declaration(builder *b, node *n) {
    const node *type = take_kind(n, NODE_TYPE);
    node *list = NULL, **tail = &list, *latest = NULL;
    for (node *c; (c = take_first(n));) {
        if (c->role == ROLE_VALUE && latest && !latest->child->next) {
            latest->child->next = c;
            continue;
        }
        if (c->kind == NODE_SIGNATURE) c = signature_as_variable(b, c);
        if (!c) continue;
        if (c->kind == NODE_NAME || node_is(c, NODE_OTHER, LABEL_LIST)) c = as_declare(b, c);
        if (c->kind == NODE_DECLARE) {
            construct(b, c->child->next, type);
            latest = c;
        }
        *tail = c;
        tail = &c->next;
    }
    return list;
}

static node *shape_parameters(builder *b, node *function) {
    node taken = {.child = take(function, ROLE_PARAMETER)};
    node *block = make(b, NODE_BLOCK, 0, function, NULL), **tail = &block->child;
    for (node *p; (p = take_first(&taken));) {
        if (p->kind == NODE_TYPE || node_is(p, NODE_WORD, LABEL_SELF)) continue;
        *tail = as_declare(b, p);
        tail = &(*tail)->next;
    }
    return block;
}

static bool is_docstring(const node *first) {
    return first && first->kind == NODE_STRING && !first->child && first->next;
}

node *shape_function(builder *b, node *n) {
    node *signature = take_kind(n, NODE_SIGNATURE);
    if (signature) n->child = node_join(signature->child, n->child);
    take_kind(n, NODE_TYPE);
    node *name = node_last(take(n, ROLE_NAME)), *parameters = shape_parameters(b, n);
    n->label = 0;
    if (name) name_function(b, n, name);
    node *first = take(n, ROLE_INIT), *guards = nest_alternatives(b, take(n, ROLE_ELSE));
    node *body = as_block(b, n, node_join(first, node_join(n->child, guards)));
    if (is_docstring(body->child)) take_first(body);
    while (b->hoisted && b->hoisted->token >= n->token) {
        node *declare = b->hoisted;
        b->hoisted = declare->next;
        declare->next = body->child;
        body->child = declare;
    }
    ending end = n->flags & NODE_ENTRY ? END_OF_PROGRAM : END_OF_FUNCTION;
    if (b->lang->last_is_result || !name) {
        n->flags |= NODE_ENDS_IN_RESULT;
        end = END_IN_RESULT;
    }
    fold_exits(body, end, room_to_nest(b));
    n->child = node_join(parameters, body);
    return n;
}

node *shape_class(builder *b, node *n) {
    node *name = node_last(take(n, ROLE_NAME));
    node *fields = shape_parameters(b, n)->child;
    take_kind(n, NODE_TYPE);
    n->label = name ? name->label : 0;
    n->child = node_join(fields, n->child);
    /* `struct point p;` only names a type. */
    n->kind = n->kind == NODE_SPECIFIER && !n->child ? NODE_TYPE : NODE_CLASS;
    return n;
}

node *shape_exported(node *n) {
    for (node *c = n->child; c; c = c->next)
        if (c->kind == NODE_FUNCTION) c->flags |= NODE_IMPLICIT;
    return n->child;
}
