#include "syntax/tree.h"

node *node_new(pool *p, node_kind kind, uint32_t label, const node *place, node *children) {
    node *n = pool_take(p, sizeof *n);
    *n = (node){.kind = kind, .label = label, .token = place->token, .child = children};
    return n;
}

node *node_last(node *list) {
    while (list && list->next) list = list->next;
    return list;
}

bool node_leaves(const node *n) {
    if (n->kind == NODE_BLOCK) return n->child && node_leaves(node_last(n->child));
    if (n->kind == NODE_IF) return node_leaves(n->child->next) && node_leaves(n->child->next->next);
    return n->kind == NODE_JUMP;
}

node *node_join(node *a, node *b) {
    if (!a) return b;
    if (b) node_last(a)->next = b;
    return a;
}

node *node_copy(pool *p, const node *n) {
    node *copy = pool_take(p, sizeof *copy);
    *copy = *n;
    copy->next = NULL;
    node **tail = &copy->child;
    for (const node *c = n->child; c; c = c->next) {
        *tail = node_copy(p, c);
        tail = &(*tail)->next;
    }
    return copy;
}

static int room_left(const node *n, int room) {
    room--;
    for (const node *c = n->child; c && room >= 0; c = c->next) room = room_left(c, room);
    return room;
}

bool node_fits(const node *n, int limit) { return room_left(n, limit) >= 0; }

void node_replace(node *n, const node *other) {
    node *next = n->next;
    *n = *other;
    n->next = next;
}
