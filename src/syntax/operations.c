/* The shapes of assignments, operators, members and calls. */
#include "syntax/shapes.h"

#include <string.h>

/* Some grammars give the operator a node of its own, between the operands. Returns that node. */
static node *lift_operator(node *n) {
    node *middle = n->child ? n->child->next : NULL;
    if (n->label || !middle || !middle->next || middle->next->next || middle->child) return NULL;
    n->label = middle->label;
    n->child->next = middle->next;
    return middle;
}

/* `+=` gives `+`; `=` and `:=` give 0. */
static uint32_t assigning_operator(uint32_t label) {
    for (int shift = 8; shift <= 16; shift += 8)
        if (label >> shift == '=')
            return label == LABEL2(':', '=') ? 0 : label & ((1U << shift) - 1);
    return 0;
}

node *shape_assign(builder *b, node *n) {
    take_kind(n, NODE_TYPE);
    lift_operator(n);
    node *target = take_first(n);
    if (!n->child) return target ? as_declare(b, target) : NULL;
    n->kind = NODE_ASSIGN;
    n->label = assigning_operator(n->label);
    n->child = node_join(target, as_one(b, n->child));
    return b->lang->assignment_declares && !n->label ? name_lambda(b, n) : n;
}

node *shape_unary(builder *b, node *n) {
    if (!n->label && n->child && n->child->next && n->child->kind == NODE_WORD)
        n->label = take_first(n)->label;
    if (!n->child || n->child->next) return as_other(n);
    if (!n->label) return n->child;
    n->label = language_spelling(b->lang, n->label);
    bool steps = n->label == LABEL2('+', '+') || n->label == LABEL2('-', '-');
    if (!steps) return n;
    return pair(b, NODE_ASSIGN, n->label & 0xff, n->child,
                make(b, NODE_NUMBER, '1', n->child, NULL));
}

/* To some grammars, `+=` is one more operator. A lone `=` may also compare. */
static bool assigns(const node *binary) {
    if (binary->label == '=') return binary->child->role == ROLE_NAME;
    return binary->label >> 8 == '=' && strchr("+-*/%&|^", (char)binary->label);
}

node *shape_binary(builder *b, node *n) {
    const node *lifted = lift_operator(n);
    word_rule rule = language_word(b->lang, n->label);
    if (rule.same) n->label = rule.same;
    if (!n->child || !n->child->next) return as_other(n);
    if (assigns(n)) return shape_assign(b, n);
    if (n->label == '=') n->label = OP_EQUAL;
    if (rule.flags & WORD_APPLIES) return shape_call(b, n);
    if (lifted && lifted->kind == NODE_NAME && !rule.same) { /* As in `a max b`. */
        n->kind = NODE_CALL;
        return loop_of_call(b, n);
    }
    return rule.flags & WORD_NEGATES ? make(b, NODE_UNARY, '!', n, n) : n;
}

static word_rule operator_rule(const builder *b, const node *op) {
    word_rule rule = language_word(b->lang, op->label);
    if (!rule.precedence) rule.precedence = language_word(b->lang, '_').precedence;
    return rule;
}

/* Takes an operand off `row`, with each operator after it that binds tighter than `floor`. */
static node *climb(builder *b, node *row, int floor) {
    node *left = take_first(row);
    while (row->child && operator_rule(b, row->child).precedence > floor) {
        node *op = take_first(row);
        word_rule rule = operator_rule(b, op);
        op->next = climb(b, row, rule.precedence - (rule.flags & WORD_GROUPS_RIGHT ? 1 : 0));
        node *shaped = shape_binary(b, pair(b, NODE_BINARY, 0, left, op));
        left = shaped ? shaped : make(b, NODE_OTHER, LABEL_LIST, op, NULL);
    }
    return left;
}

node *shape_infix(builder *b, node *n) {
    int count = 0;
    for (const node *c = n->child; c; c = c->next) count++;
    if (count % 2 && count / 2 <= room_to_nest(b) + 1) return climb(b, n, -1);
    n->label = LABEL_LIST;
    return as_other(n);
}

/* `this.x` is the name `x`, which no local hides. */
node *shape_member(node *n) {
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

static bool is_named(const node *n) {
    return n && (n->kind == NODE_NAME || n->kind == NODE_MEMBER || n->kind == NODE_TYPE);
}

/* `Optional.of(x)`, `static_cast<int>(x)` and `x.get()` are `x`. NULL for any other call. */
static node *wrapped_value(const builder *b, uint32_t name, node *receiver, node *arguments) {
    if (!arguments) return word_flags(b, name) & WORD_UNWRAPS ? receiver : NULL;
    if (receiver) name = receiver->kind == NODE_NAME ? receiver->label : 0;
    return !arguments->next && word_flags(b, name) & WORD_WRAPS ? arguments : NULL;
}

node *shape_call(builder *b, node *n) {
    /* Ruby's `require` and its kin. */
    if (b->tokens->at[n->token - b->first_token].kind == TOKEN_IMPORT) return NULL;
    node *receiver = as_one(b, take(n, ROLE_OBJECT)),
         *callee = as_one(b, take_or_first(n, ROLE_NAME));
    take_kind(n, NODE_TYPE);
    if (callee && !receiver &&
        (callee->kind == NODE_JUMP || (callee->kind == NODE_CALL && b->lang->curries))) {
        callee->child = node_join(callee->child, n->child);
        return callee->kind == NODE_CALL ? loop_of_call(b, callee) : callee;
    }
    n->kind = NODE_CALL;
    n->label = is_named(callee) ? callee->label : 0;
    if (callee && !receiver) receiver = is_named(callee) ? callee->child : callee;
    if (callee) n->flags |= callee->flags & NODE_OF_SELF;
    if (node_is(receiver, NODE_WORD, LABEL_SELF)) receiver = NULL;
    if (receiver && receiver->kind == NODE_NAME && word_flags(b, n->label) & WORD_CONSTRUCTS) {
        n->label = receiver->label;
        receiver = NULL;
    }
    node *value = wrapped_value(b, n->label, receiver, n->child);
    if (value) return value;
    if (receiver) n->flags |= NODE_HAS_RECEIVER;
    n->child = node_join(receiver, n->child);
    return loop_of_call(b, n);
}
