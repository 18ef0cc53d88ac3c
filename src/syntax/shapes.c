/* Brings each grammar's way of writing a construct to the one shape that tree.h states.
 *
 * A part is found by its role and, where the grammar gives none, by its position. Broken code may
 * lack any part; such a node stays as NODE_OTHER with what it has. */
#include "syntax/build.h"

enum { LONGEST_ELSE_CHAIN = 32, LARGEST_COPY = 16 };

static node *make(builder *b, node_kind kind, uint32_t label, const node *place, node *children) {
    return node_new(b->nodes, kind, label, place, children);
}

static node *pair(builder *b, node_kind kind, uint32_t label, node *left, node *right) {
    return make(b, kind, label, left, node_join(left, right));
}

static node *as_other(node *n) {
    n->kind = NODE_OTHER;
    return n;
}

static node *as_block(builder *b, const node *place, node *list) {
    if (list && !list->next && list->kind == NODE_BLOCK) return list;
    return make(b, NODE_BLOCK, 0, list ? list : place, list);
}

static node *as_one(builder *b, node *list) {
    return list && list->next ? make(b, NODE_OTHER, LABEL_LIST, list, list) : list;
}

/* Unlinks the children of this role or this kind, and returns them. */
static node *take_matching(node *parent, int role, int kind) {
    node *taken = NULL, **tail = &taken;
    for (node **link = &parent->child, *c; (c = *link);) {
        if (c->role != role && c->kind != kind) {
            link = &c->next;
            continue;
        }
        *link = c->next;
        c->next = NULL;
        *tail = c;
        tail = &c->next;
    }
    return taken;
}

static node *take(node *parent, node_role role) { return take_matching(parent, role, -1); }

static node *take_kind(node *parent, node_kind kind) { return take_matching(parent, -1, kind); }

static node *take_first(node *parent) {
    node *first = parent->child;
    if (!first) return NULL;
    parent->child = first->next;
    first->next = NULL;
    return first;
}

static node *take_or_first(node *parent, node_role role) {
    node *taken = take(parent, role);
    return taken ? taken : take_first(parent);
}

static bool is_named(const node *n) {
    return n && (n->kind == NODE_NAME || n->kind == NODE_MEMBER || n->kind == NODE_TYPE);
}

static unsigned word_flags(const builder *b, uint32_t label) {
    return language_word(b->lang, label).flags;
}

/* Declarations */

static node *as_declare(builder *b, node *target) {
    return target->kind == NODE_DECLARE ? target : make(b, NODE_DECLARE, 0, target, target);
}

/* `vector<int> v(n);` reads like a prototype whose parameters are all unnamed and of odd types. */
static node *signature_as_variable(builder *b, node *signature) {
    node *arguments = take(signature, ROLE_PARAMETER), *name = take_first(signature);
    if (!arguments || !name) return NULL;
    for (node *a = arguments; a; a = a->next) {
        if (a->kind != NODE_TYPE || word_flags(b, a->label) & WORD_KEYWORD) return NULL;
        a->kind = NODE_NAME;
    }
    return pair(b, NODE_DECLARE, 0, name, as_one(b, arguments));
}

static node *shape_variable(builder *b, node *n) {
    node *value = as_one(b, take(n, ROLE_VALUE)), *type = take_kind(n, NODE_TYPE);
    node *target = as_one(b, take_or_first(n, ROLE_NAME));
    if (!target) return value ? value : type;
    node *declare = as_declare(b, target);
    if (value) declare->child->next = value;
    return declare;
}

/* Each declared name becomes a statement. A class that is defined here stays. */
static node *shape_declaration(builder *b, node *n) {
    take_kind(n, NODE_TYPE);
    node *list = NULL, **tail = &list, *latest = NULL;
    for (node *c; (c = take_first(n));) {
        if (c->role == ROLE_VALUE && latest && !latest->child->next) {
            latest->child->next = c;
            continue;
        }
        if (c->kind == NODE_SIGNATURE) c = signature_as_variable(b, c);
        if (c && c->kind == NODE_NAME) c = as_declare(b, c);
        if (!c) continue;
        if (c->kind == NODE_DECLARE) latest = c;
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

static node *shape_function(builder *b, node *n) {
    node *signature = take_kind(n, NODE_SIGNATURE);
    if (signature) n->child = node_join(signature->child, n->child);
    node *name = node_last(take(n, ROLE_NAME));
    node *parameters = shape_parameters(b, n);
    take_kind(n, NODE_TYPE);
    n->label = name ? name->label : 0;
    unsigned flags = word_flags(b, n->label);
    if (flags & WORD_ENTRY) n->flags |= NODE_ENTRY;
    if (flags & WORD_IMPLICIT || (name && (name->kind == NODE_WORD || name->flags & NODE_IMPLICIT)))
        n->flags |= NODE_IMPLICIT;
    n->child = node_join(parameters, as_block(b, n, n->child));
    return n;
}

/* `struct point p;` only names a type. */
static node *shape_class(builder *b, node *n) {
    node *name = node_last(take(n, ROLE_NAME));
    node *fields = shape_parameters(b, n)->child;
    take_kind(n, NODE_TYPE);
    n->label = name ? name->label : 0;
    n->child = node_join(fields, n->child);
    if (!n->child) n->kind = NODE_TYPE;
    return n;
}

/* Statements */

/* The last of `list` is the test; whatever leads up to it goes in front of the statement. */
static node *shape_test(builder *b, const node *statement, node *list, node **before) {
    node *test = node_last(list), **link = &list;
    while (*link != test) link = &(*link)->next;
    *link = NULL;
    *before = node_join(*before, list);
    if (!test) return make(b, NODE_WORD, LABEL_TRUE, statement, NULL);
    if (test->kind == NODE_NUMBER)
        test = make(b, NODE_WORD, test->label == '0' ? LABEL_FALSE : LABEL_TRUE, test, NULL);
    bool negated = word_flags(b, statement->label) & WORD_NEGATES;
    return negated ? make(b, NODE_UNARY, '!', test, test) : test;
}

static node *preceded_by(builder *b, node *before, node *statement) {
    statement->label = 0;
    return before ? make(b, NODE_BLOCK, 0, statement, node_join(before, statement)) : statement;
}

/* Grammars with `elif` list the later branches side by side. Each goes into the one before. */
static void nest_alternatives(node *branch) {
    for (int depth = 0; depth < LONGEST_ELSE_CHAIN; depth++) {
        if (!branch || !branch->next || branch->kind != NODE_IF) return;
        node *otherwise = node_last(branch->child);
        if (otherwise->child) return;
        otherwise->child = branch->next;
        branch->next = NULL;
        branch = otherwise->child;
    }
}

static node *shape_if(builder *b, node *n) {
    node *before = take(n, ROLE_INIT), *otherwise = take(n, ROLE_ELSE);
    node *test = shape_test(b, n, take_or_first(n, ROLE_TEST), &before);
    nest_alternatives(otherwise);
    n->child = node_join(test, node_join(as_block(b, n, n->child), as_block(b, n, otherwise)));
    return preceded_by(b, before, n);
}

/* `for i in range(from, to, step)` is the counting loop of other languages. */
static node *shape_counting(builder *b, node *n, node *counter, node *range, node *body) {
    node *from = range->child->next ? take_first(range) : make(b, NODE_NUMBER, '0', range, NULL);
    node *to = take_first(range), *step = take_first(range);
    bool down = node_is(step, NODE_UNARY, '-');
    if (down) step = step->child;
    if (!step) step = make(b, NODE_NUMBER, '1', range, NULL);
    node *test = pair(b, NODE_BINARY, down ? '>' : '<', node_copy(b->nodes, counter), to);
    step = pair(b, NODE_ASSIGN, down ? '-' : '+', node_copy(b->nodes, counter), step);
    n->child = node_join(test, make(b, NODE_BLOCK, 0, n, node_join(body, step)));
    return preceded_by(b, pair(b, NODE_DECLARE, 0, counter, from), n);
}

static node *shape_each(builder *b, node *n, node *collection) {
    node *target = as_one(b, take_or_first(n, ROLE_NAME));
    if (!target) target = make(b, NODE_OTHER, LABEL_LIST, n, NULL);
    take_kind(n, NODE_TYPE);
    node *body = as_block(b, n, n->child);
    bool is_range = (collection->kind == NODE_CALL || collection->kind == NODE_BINARY) &&
                    word_flags(b, collection->label) & WORD_RANGE && collection->child;
    node *counter = target->kind == NODE_DECLARE ? target->child : target;
    if (is_range && counter->kind == NODE_NAME && !counter->next)
        return shape_counting(b, n, counter, collection, body);
    n->kind = NODE_EACH;
    n->label = 0;
    n->child = node_join(as_declare(b, target), node_join(collection, body));
    return n;
}

/* `for (init; test; step) body` is `init; while (test) { body; step }`, and so is `do`. */
static node *shape_loop(builder *b, node *n) {
    node *collection = as_one(b, take(n, ROLE_VALUE));
    if (collection) return shape_each(b, n, collection);
    node *before = take(n, ROLE_INIT), *step = take(n, ROLE_STEP), *tests = take(n, ROLE_TEST);
    const node *first = n->child;
    if (!tests && first && first->next && first->role != ROLE_BODY) tests = take_first(n);
    node *test = shape_test(b, n, tests, &before);
    n->child = node_join(test, make(b, NODE_BLOCK, 0, n, node_join(n->child, step)));
    return preceded_by(b, before, n);
}

static void drop_final_break(node **link) {
    while (*link && (*link)->next) link = &(*link)->next;
    if (*link && (*link)->kind == NODE_BLOCK) drop_final_break(&(*link)->child);
    if (node_is(*link, NODE_JUMP, LABEL_BREAK)) *link = NULL;
}

/* Each case is an `if` on the subject. Cases with no statements share the next one's. */
static node *shape_switch(builder *b, node *n) {
    node *before = take(n, ROLE_INIT),
         *subject = node_join(take(n, ROLE_TEST), take(n, ROLE_VALUE));
    if (!subject && n->child && n->child->kind != NODE_CASE) subject = take_first(n);
    subject = as_one(b, subject);
    if (subject && !node_fits(subject, LARGEST_COPY)) {
        before = node_join(before, subject);
        subject = make(b, NODE_OTHER, LABEL_LIST, subject, NULL);
    }
    if (n->child && !n->child->next && n->child->kind == NODE_BLOCK) n->child = n->child->child;
    node *list = NULL, **tail = &list, *tests = NULL;
    for (node *c; (c = take_first(n));) {
        if (c->kind == NODE_CASE) {
            node values = {.child = node_join(take(c, ROLE_VALUE), take(c, ROLE_TEST))};
            for (node *v; (v = take_first(&values));) {
                if (subject) v = pair(b, NODE_BINARY, OP_EQUAL, v, node_copy(b->nodes, subject));
                tests = node_join(v, tests);
            }
            if (!c->child) continue;
            drop_final_break(&c->child);
            node *body = as_block(b, c, c->child);
            if (tests && tests->next) tests = make(b, NODE_BINARY, OP_OR, c, tests);
            c = tests ? make(b, NODE_IF, 0, c,
                             node_join(tests, node_join(body, as_block(b, c, NULL))))
                      : body;
            tests = NULL;
        }
        *tail = c;
        tail = &c->next;
    }
    return make(b, NODE_BLOCK, 0, n, node_join(before, list));
}

/* Expressions */

/* Some grammars give the operator a node of its own, between the operands. */
static void lift_operator(node *n) {
    node *middle = n->child ? n->child->next : NULL;
    if (n->label || !middle || !middle->next || middle->next->next || middle->child) return;
    n->label = middle->label;
    n->child->next = middle->next;
}

/* `+=` gives `+`; `=` and `:=` give 0. */
static uint32_t assigning_operator(uint32_t label) {
    for (int shift = 8; shift <= 16; shift += 8)
        if (label >> shift == '=')
            return label == LABEL2(':', '=') ? 0 : label & ((1U << shift) - 1);
    return 0;
}

static node *shape_assign(builder *b, node *n) {
    take_kind(n, NODE_TYPE);
    lift_operator(n);
    node *target = take_first(n);
    if (!n->child) return target ? as_declare(b, target) : NULL;
    n->label = assigning_operator(n->label);
    n->child = node_join(target, as_one(b, n->child));
    return n;
}

static node *shape_unary(builder *b, node *n) {
    if (!n->child || n->child->next) return as_other(n);
    n->label = language_spelling(b->lang, n->label);
    bool steps = n->label == LABEL2('+', '+') || n->label == LABEL2('-', '-');
    if (!steps) return n;
    return pair(b, NODE_ASSIGN, n->label & 0xff, n->child,
                make(b, NODE_NUMBER, '1', n->child, NULL));
}

static node *shape_binary(builder *b, node *n) {
    lift_operator(n);
    n->label = language_spelling(b->lang, n->label);
    return n->child && n->child->next ? n : as_other(n);
}

/* `this.x` is the name `x`, which no local hides. */
static node *shape_member(node *n) {
    node *name = node_last(n->child);
    if (!name || name == n->child || name->child) return name == n->child ? name : as_other(n);
    if (node_is(n->child, NODE_WORD, LABEL_SELF)) {
        name->flags |= NODE_OF_SELF;
        return name;
    }
    n->label = name->label;
    n->child->next = NULL;
    return n;
}

static node *shape_call(builder *b, node *n) {
    node *receiver = as_one(b, take(n, ROLE_OBJECT)),
         *callee = as_one(b, take_or_first(n, ROLE_NAME));
    n->label = is_named(callee) ? callee->label : 0;
    if (callee && !receiver) receiver = is_named(callee) ? callee->child : callee;
    if (callee) n->flags |= callee->flags & NODE_OF_SELF;
    if (node_is(receiver, NODE_WORD, LABEL_SELF)) receiver = NULL;
    if (receiver) n->flags |= NODE_HAS_RECEIVER;
    take_kind(n, NODE_TYPE);
    n->child = node_join(receiver, n->child);
    return n;
}

node *shape_node(builder *b, node *n) {
    switch (n->kind) {
    case NODE_DECLARE: return shape_variable(b, n);
    case NODE_DECLARATION: return shape_declaration(b, n);
    case NODE_FUNCTION: return shape_function(b, n);
    case NODE_CLASS: return shape_class(b, n);
    case NODE_IF: return shape_if(b, n);
    case NODE_LOOP: return shape_loop(b, n);
    case NODE_SWITCH: return shape_switch(b, n);
    case NODE_ASSIGN: return shape_assign(b, n);
    case NODE_UNARY: return shape_unary(b, n);
    case NODE_BINARY: return shape_binary(b, n);
    case NODE_MEMBER: return shape_member(n);
    case NODE_CALL: return shape_call(b, n);
    case NODE_JUMP: n->label = language_spelling(b->lang, n->label); return n;
    case NODE_OTHER: return n;
    default: n->label = 0; return n;
    }
}
