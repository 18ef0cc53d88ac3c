/* One way to write each expression: `b > a` is `a < b`, `!(a == b)` is `a != b`, `x = x + 1` is
 * `x += 1`, and the operands of `+` and its kin are in an order that names do not affect. */
#include "represent/normal/passes.h"

enum { MOST_SORTED = 24 };

void set_shape(node *n) {
    uint64_t shape = node_is_literal(n) ? n->kind : node_sign(n);
    for (const node *c = n->child; c; c = c->next) shape = mix(shape, c->shape);
    n->shape = (uint32_t)shape;
}

bool same_value(const node *a, const node *b) {
    if (a->kind != b->kind || a->label != b->label || a->symbol != b->symbol) return false;
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if (!same_value(a, b)) return false;
    return !a && !b;
}

bool has_effect(const node *n) {
    if (n->kind == NODE_CALL || n->kind == NODE_ASSIGN || n->kind == NODE_JUMP) return true;
    for (const node *c = n->child; c; c = c->next)
        if (has_effect(c)) return true;
    return false;
}

static bool is_associative(uint32_t op) {
    return op == '+' || op == '*' || op == '&' || op == '|' || op == '^' || op == OP_AND ||
           op == OP_OR;
}

static bool has_two_operands(const node *n) {
    return n->kind == NODE_BINARY && n->child && n->child->next && !n->child->next->next;
}

static void swap_operands(node *n, uint32_t op) {
    node *left = n->child, *right = left->next;
    left->next = NULL;
    n->child = node_join(right, left);
    n->label = op;
}

static void become_truth(node *n, bool value) {
    *n = (node){NODE_WORD, .label = value ? LABEL_TRUE : LABEL_FALSE, .token = n->token,
                .next = n->next};
}

static void sort_operands(node *n) {
    int count = 0;
    for (const node *c = n->child; c; c = c->next)
        if (++count > MOST_SORTED) return;
    node *sorted = NULL;
    for (node *c = n->child, *next; c; c = next) {
        next = c->next;
        node **link = &sorted;
        while (*link && (*link)->shape <= c->shape) link = &(*link)->next;
        c->next = *link;
        *link = c;
    }
    n->child = sorted;
}

void negate(normal_tree *tree, node *test) {
    uint32_t op = test->label;
    if (node_is(test, NODE_UNARY, '!')) {
        node_replace(test, test->child);
    } else if (is_truth(test)) {
        become_truth(test, op == LABEL_FALSE);
    } else if (has_two_operands(test) && (op == OP_EQUAL || op == OP_UNEQUAL)) {
        test->label = op == OP_EQUAL ? OP_UNEQUAL : OP_EQUAL;
    } else if (has_two_operands(test) && (op == '<' || op == OP_AT_MOST)) {
        swap_operands(test, op == '<' ? OP_AT_MOST : '<');
    } else if (test->kind == NODE_BINARY && (op == OP_AND || op == OP_OR)) {
        test->label = op == OP_AND ? OP_OR : OP_AND;
        for (node *c = test->child; c; c = c->next) negate(tree, c);
        sort_operands(test);
    } else {
        node *inner = node_new(tree->nodes, NODE_OTHER, 0, test, NULL);
        node_replace(inner, test);
        node_replace(test, &(node){NODE_UNARY, .label = '!', .token = test->token, .child = inner});
    }
    set_shape(test);
}

/* `(a + b) + c` has three operands. */
static void flatten(node *n) {
    for (node **link = &n->child; *link; link = &(*link)->next)
        if (node_is(*link, NODE_BINARY, n->label)) *link = node_join((*link)->child, (*link)->next);
}

/* Takes out the operand that `link` points to. One that is left alone takes the operator's place.
 */
static void remove_operand(node *n, node **link) {
    *link = (*link)->next;
    if (!n->child->next) node_replace(n, n->child);
}

/* `a && false` is false, and `a && true` is `a`. */
static void settle_logic(node *n) {
    uint32_t decisive = n->label == OP_AND ? LABEL_FALSE : LABEL_TRUE;
    for (node **link = &n->child; *link; link = &(*link)->next) {
        if (node_is(*link, NODE_WORD, decisive)) {
            become_truth(n, decisive == LABEL_TRUE);
            return;
        }
        if (node_is(*link, NODE_WORD, LABEL_TRUE + LABEL_FALSE - decisive)) {
            remove_operand(n, link);
            return;
        }
    }
}

static bool is_digit(const node *n) {
    return n->kind == NODE_NUMBER && n->label >= '0' && n->label <= '9';
}

static void settle_comparison(normal_tree *tree, node *n, bool trust_numbers) {
    node *left = n->child, *right = left->next;
    uint32_t op = n->label;
    if (trust_numbers && is_digit(left) && is_digit(right)) {
        bool less = left->label < right->label, equal = left->label == right->label;
        if (op == '<' || op == OP_AT_MOST) become_truth(n, less || (equal && op == OP_AT_MOST));
        if (op == OP_EQUAL || op == OP_UNEQUAL) become_truth(n, equal == (op == OP_EQUAL));
    } else if (op == OP_AT_MOST && node_is(right, NODE_BINARY, '-') &&
               node_is(right->child->next, NODE_NUMBER, '1')) {
        node_replace(right, right->child); /* `i <= n - 1` is `i < n`. */
        n->label = '<';
    } else if (op == OP_EQUAL || op == OP_UNEQUAL) {
        const node *word = left->kind == NODE_WORD ? left : right;
        bool with_true = node_is(word, NODE_WORD, LABEL_TRUE);
        if (!with_true && !node_is(word, NODE_WORD, LABEL_FALSE)) return;
        node_replace(n, word == left ? right : left);
        if (with_true != (op == OP_EQUAL)) negate(tree, n);
    }
}

static void unify_binary(normal_tree *tree, node *n, bool trust_numbers) {
    if (is_associative(n->label)) flatten(n);
    if (is_associative(n->label) || n->label == OP_EQUAL || n->label == OP_UNEQUAL)
        sort_operands(n);
    if (n->label == OP_AND || n->label == OP_OR) {
        settle_logic(n);
    } else if (has_two_operands(n)) {
        if (n->label == '>' || n->label == OP_AT_LEAST)
            swap_operands(n, n->label == '>' ? '<' : OP_AT_MOST);
        settle_comparison(tree, n, trust_numbers);
    }
}

static void unify_assignment(node *n) {
    node *target = n->child, *value = target->next;
    if (n->label || value->kind != NODE_BINARY) return;
    for (node **link = &value->child; *link; link = &(*link)->next) {
        if (same_value(*link, target)) {
            n->label = value->label;
            remove_operand(value, link);
            set_shape(value);
            return;
        }
        if (!is_associative(value->label)) return;
    }
}

static bool only_qualifies(const language *lang, const node *object) {
    const symbol *s = object->symbol;
    if (object->kind == NODE_NAME)
        return s->own ? s->is_class : !(language_word(lang, s->spelling).flags & WORD_INPUT);
    if (object->kind == NODE_CALL) return s && s->is_class && !object->child;
    return node_is(object, NODE_WORD, LABEL_SELF);
}

/* `Limits.MOST` is `MOST`, `std::sort` is `sort`, and `new Main().solve()` is `solve()`. */
static void drop_qualifier(const language *lang, node *n) {
    node *object = n->child;
    if (node_is(object, NODE_UNARY, '&')) node_replace(object, object->child); /* `(&s)->x` */
    if (!only_qualifies(lang, object)) return;
    n->child = object->next;
    n->flags &= ~NODE_HAS_RECEIVER;
    if (n->kind == NODE_MEMBER) n->kind = NODE_NAME;
}

void unify_expression(normal_tree *tree, node *n, bool trust_numbers) {
    if (n->kind == NODE_BINARY) {
        unify_binary(tree, n, trust_numbers);
    } else if (n->kind == NODE_ASSIGN) {
        unify_assignment(n);
    } else if (node_is(n, NODE_UNARY, '!')) {
        node_replace(n, n->child);
        negate(tree, n);
    } else if (node_is(n, NODE_UNARY, '*') && node_is(n->child, NODE_UNARY, '&')) {
        node_replace(n, n->child->child);
    } else if (n->kind == NODE_MEMBER || n->flags & NODE_HAS_RECEIVER) {
        drop_qualifier(tree->lang, n);
    }
    set_shape(n);
}
