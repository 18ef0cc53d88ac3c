/* The shapes of branches and loops. */
#include "syntax/shapes.h"

enum { LARGEST_COPY = 16 };

/* The last of `list` is the test; whatever leads up to it goes in front of the statement. */
static node *shape_test(builder *b, const node *statement, node *list, node **before) {
    node **link = &list;
    while (*link && (*link)->next) link = &(*link)->next;
    node *test = *link;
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

/* Branches */

static node *make_if(builder *b, const node *place, node *test, node *then, node *otherwise) {
    node *sides = node_join(as_block(b, place, then), as_block(b, place, otherwise));
    return make(b, NODE_IF, 0, place, node_join(test, sides));
}

/* As Python's `__name__ == "__main__"`. */
static bool tests_for_entry(const builder *b, const node *test) {
    return node_is(test, NODE_BINARY, OP_EQUAL) && test->child->next->kind == NODE_STRING &&
           test->child->kind == NODE_NAME && word_flags(b, test->child->label) & WORD_ENTRY;
}

node *shape_if(builder *b, node *n) {
    node *before = take(n, ROLE_INIT), *otherwise = nest_alternatives(b, take(n, ROLE_ELSE));
    node *test = shape_test(b, n, take_or_first(n, ROLE_TEST), &before);
    if (tests_for_entry(b, test)) test = make(b, NODE_WORD, LABEL_TRUE, test, NULL);
    return preceded_by(b, before, make_if(b, n, test, n->child, otherwise));
}

static node *joined_by(builder *b, uint32_t op, const node *place, node *operands) {
    return operands && operands->next ? make(b, NODE_BINARY, op, place, operands) : operands;
}

/* Adds to `tests` a comparison of the subject with each of the case's values. */
static node *compare_values(builder *b, node *c, const node *subject, node *tests) {
    node values = {.child = take(c, ROLE_VALUE)};
    for (node *v; (v = take_first(&values));) {
        if (node_is(v, NODE_WORD, '*')) continue; /* It matches anything. */
        if (subject) v = pair(b, NODE_BINARY, OP_EQUAL, v, node_copy(b->nodes, subject));
        tests = node_join(v, tests);
    }
    return tests;
}

/* A chain of `if` on the subject. Cases with no statements share the next one's. */
node *shape_switch(builder *b, node *n) {
    node *before = take(n, ROLE_INIT), *subject = take(n, ROLE_TEST);
    if (!subject) subject = take(n, ROLE_VALUE);
    if (!subject && n->child && n->child->kind != NODE_CASE) subject = take_first(n);
    subject = as_one(b, subject);
    if (subject && !node_fits(subject, LARGEST_COPY)) {
        before = node_join(before, subject);
        subject = make(b, NODE_OTHER, LABEL_LIST, subject, NULL);
    }
    if (n->child && !n->child->next && n->child->kind == NODE_BLOCK) n->child = n->child->child;
    node cases = {.child = take_kind(n, NODE_CASE)};
    node *branches = NULL, **tail = &branches, *otherwise = n->child, *tests = NULL;
    for (node *c; (c = take_first(&cases));) {
        tests = compare_values(b, c, subject, tests);
        node *guards = take(c, ROLE_TEST);
        if (!c->child) continue;
        fold_exits(c, END_OF_CASE, room_to_nest(b));
        node *test = joined_by(b, OP_AND, c, node_join(joined_by(b, OP_OR, c, tests), guards));
        tests = NULL;
        if (test) {
            *tail = make_if(b, c, test, c->child, NULL);
            tail = &(*tail)->next;
        } else {
            otherwise = node_join(as_block(b, c, c->child), otherwise);
        }
    }
    *tail = otherwise;
    return make(b, NODE_BLOCK, 0, n, node_join(before, nest_alternatives(b, branches)));
}

/* Loops */

/* `for i in range(from, to, step)` is the counting loop of other languages. */
static node *shape_counting(builder *b, node *n, node *counter, node *range, node *body) {
    unsigned flags = word_flags(b, range->label);
    node *from = range->child->next ? take_first(range) : make(b, NODE_NUMBER, '0', range, NULL);
    node *to = take_first(range), *step = take_first(range);
    bool down = flags & WORD_FALLING;
    if (node_is(step, NODE_UNARY, '-')) {
        down = true;
        step = step->child;
    }
    if (!step) step = make(b, NODE_NUMBER, '1', range, NULL);
    uint32_t op = down ? '>' : '<';
    if (!(flags & WORD_RANGE)) op = LABEL2(op, '=');
    node *test = pair(b, NODE_BINARY, op, node_copy(b->nodes, counter), to);
    step = pair(b, NODE_ASSIGN, down ? '-' : '+', node_copy(b->nodes, counter), step);
    n->child = node_join(test, make(b, NODE_BLOCK, 0, n, node_join(body, step)));
    return preceded_by(b, pair(b, NODE_DECLARE, 0, counter, from), n);
}

static bool is_range(const builder *b, const node *n) {
    return (n->kind == NODE_CALL || n->kind == NODE_BINARY) && n->child &&
           word_flags(b, n->label) & (WORD_RANGE | WORD_CLOSED_RANGE | WORD_FALLING);
}

/* A test on such a loop filters its items. */
static node *shape_each(builder *b, node *n, node *collection) {
    node *filter = joined_by(b, OP_AND, n, take(n, ROLE_TEST));
    node *target = as_one(b, take(n, ROLE_NAME));
    if (!target && n->child && n->child->next && n->child->role != ROLE_BODY)
        target = take_first(n);
    if (!target || (target->kind == NODE_OTHER && !target->child))
        target = make(b, NODE_NAME, '_', n, NULL);
    take_kind(n, NODE_TYPE);
    node *body = as_block(b, n, filter ? make_if(b, filter, filter, n->child, NULL) : n->child);
    fold_exits(body, END_OF_LOOP, room_to_nest(b));
    node *counter = target->kind == NODE_DECLARE ? target->child : target;
    if (is_range(b, collection) && counter->kind == NODE_NAME && !counter->next)
        return shape_counting(b, n, counter, collection, body);
    n->kind = NODE_EACH;
    n->label = 0;
    n->child = node_join(as_declare(b, target), node_join(collection, body));
    return n;
}

/* `for (init; test; step) body` is `init; while (test) { body; step }`, and so is `do`. */
node *shape_loop(builder *b, node *n) {
    node *collection = as_one(b, take(n, ROLE_VALUE));
    if (collection) return shape_each(b, n, collection);
    node *before = take(n, ROLE_INIT), *step = take(n, ROLE_STEP), *tests = take(n, ROLE_TEST);
    const node *first = n->child;
    if (!tests && first && first->next && first->role != ROLE_BODY) tests = take_first(n);
    node *test = shape_test(b, n, tests, &before);
    node *body = make(b, NODE_BLOCK, 0, n, n->child);
    fold_exits(body, END_OF_LOOP, room_to_nest(b));
    body->child = node_join(body->child, step);
    n->child = node_join(test, body);
    return preceded_by(b, before, n);
}

/* Puts `body` inside the clauses: a loop for each that has a value, and an `if` for the others. */
static node *nest_clauses(builder *b, node *clause, node *body, int room) {
    if (!clause || !room) return node_join(clause, body);
    node *inner = as_block(b, clause, nest_clauses(b, clause->next, body, room - 1));
    node *collection = as_one(b, take(clause, ROLE_VALUE));
    inner->role = ROLE_BODY;
    *clause = (node){NODE_LOOP, .token = clause->token, .child = node_join(clause->child, inner)};
    return collection ? shape_each(b, clause, collection) : shape_if(b, clause);
}

node *shape_comprehension(builder *b, node *n) {
    node *clauses = take_kind(n, NODE_CASE);
    return nest_clauses(b, clauses, n->child, room_to_nest(b));
}

node *loop_of_call(builder *b, node *call) {
    node *function = node_last(call->child);
    if (function == call->child || !node_is(function, NODE_FUNCTION, 0)) return call;
    if (!(word_flags(b, call->label) & WORD_ITERATES)) return call;
    node **link = &call->child;
    while (*link != function) link = &(*link)->next;
    *link = NULL;
    node *parameters = function->child;
    node *loop = make(b, NODE_LOOP, 0, call, parameters->next);
    node *target = as_one(b, parameters->child);
    if (!target) target = make(b, NODE_NAME, LABEL2('i', 't'), function, NULL);
    target->role = ROLE_NAME;
    loop->child = node_join(target, loop->child);
    return shape_each(b, loop, is_range(b, call) ? call : as_one(b, call->child));
}
