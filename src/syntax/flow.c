/* What follows a branch or a jump: its `else`, or nothing that can run. */
#include "syntax/shapes.h"

void drop_unreachable(node *parent) {
    bool reachable = true;
    for (node **link = &parent->child, *n; (n = *link);) {
        reachable |= n->role == ROLE_TARGET || n->kind == NODE_CASE;
        if (reachable || n->kind == NODE_FUNCTION || n->kind == NODE_CLASS) {
            reachable &= !node_leaves(n);
            link = &n->next;
        } else {
            *link = n->next;
        }
    }
}

/* If `n` is an `if` with no `else`, what follows it becomes its `else`. */
static bool adopt_rest(node *n) {
    if (!n || !n->next || n->kind != NODE_IF || node_last(n->child)->child) return false;
    node_last(n->child)->child = n->next;
    n->next = NULL;
    return true;
}

node *nest_alternatives(const builder *b, node *list) {
    node *branch = list;
    for (int room = room_to_nest(b); room && adopt_rest(branch); room--)
        branch = node_last(branch->child)->child;
    return list;
}

/* Whether the jump only goes where the end of the body would. */
static bool is_idle(const node *jump, ending end) {
    if (end == END_OF_LOOP) return jump->label == LABEL_CONTINUE && !jump->child;
    if (end == END_OF_CASE) return jump->label == LABEL_BREAK && !jump->child;
    if (jump->label != LABEL_RETURN) return false;
    return !jump->child || end == END_IN_RESULT ||
           (end == END_OF_PROGRAM && node_is(jump->child, NODE_NUMBER, '0'));
}

static bool is_guard(node *n, ending end) {
    if (n->kind != NODE_IF || !node_leaves(n->child->next)) return false;
    const node *last = n->child->next;
    while (last->kind == NODE_BLOCK) last = node_last(last->child);
    return end >= END_OF_FUNCTION || (last->kind == NODE_JUMP && is_idle(last, end));
}

void fold_exits(node *body, ending end, int room) {
    for (node *n = body->child; n; n = n->next) {
        if (room && n->next && is_guard(n, end) && adopt_rest(n)) room--;
        if (n->next) continue;
        if (n->kind == NODE_JUMP && is_idle(n, end))
            *n = (node){NODE_BLOCK, .token = n->token,
                        .child = end == END_IN_RESULT ? n->child : NULL};
        if (n->kind == NODE_BLOCK) fold_exits(n, end, room);
        if (n->kind != NODE_IF) continue;
        fold_exits(n->child->next, end, room);
        fold_exits(n->child->next->next, end, room);
    }
}
