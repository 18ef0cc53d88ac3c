/* Walks tree-sitter's tree once and builds the neutral one, by the language's tables. */
#include "syntax/build.h"

/* What the grammar could not place keeps its parts. */
static const symbol_rule error_rule = {.kind = NODE_OTHER};

static const symbol_rule *rule_of(const language *lang, TSNode source) {
    TSSymbol symbol = ts_node_symbol(source);
    return symbol == (TSSymbol)-1 ? &error_rule : &lang->symbols[symbol];
}

static uint32_t token_at(builder *b, uint32_t offset) {
    while (b->next_token < b->tokens->count && b->offsets[b->next_token] <= offset) b->next_token++;
    return b->first_token + (b->next_token ? b->next_token - 1 : 0);
}

/* Asking the cursor for a field is slow, so only these kinds do. */
static bool uses_roles(node_kind kind) {
    const uint32_t kinds = 1U << NODE_CLASS | 1U << NODE_FUNCTION | 1U << NODE_SIGNATURE |
                           1U << NODE_DECLARE | 1U << NODE_DECLARATION | 1U << NODE_IF |
                           1U << NODE_LOOP | 1U << NODE_SWITCH | 1U << NODE_CASE | 1U << NODE_CALL;
    return kinds >> kind & 1;
}

static bool is_leaf(node_kind kind) {
    return kind == NODE_NAME || kind == NODE_FIELD || kind == NODE_TYPE || kind == NODE_NUMBER ||
           kind == NODE_WORD;
}

static node *convert(builder *b, TSTreeCursor *cursor, TSNode source, const symbol_rule *rule,
                     bool with_roles, int depth);

/* Gives `parent` its children, and its first operator as its label. */
static void convert_children(builder *b, TSTreeCursor *cursor, node *parent, bool with_roles,
                             int depth) {
    node **tail = &parent->child;
    node_role following = ROLE_NONE;
    do {
        TSNode source = ts_tree_cursor_current_node(cursor);
        const symbol_rule *rule = rule_of(b->lang, source);
        if (rule->next_role) following = rule->next_role;
        if (rule->is_operator && !parent->label) parent->label = rule->label;
        if (rule->kind == NODE_DROP) continue;
        node_role role = rule->role;
        if (with_roles && !role)
            role = b->lang->field_roles[ts_tree_cursor_current_field_id(cursor)];
        if (with_roles && !role) role = following;
        *tail = convert(b, cursor, source, rule, with_roles && !role, depth + 1);
        for (; *tail; tail = &(*tail)->next)
            if (role || rule->kind != NODE_SPLICE) (*tail)->role = role;
    } while (ts_tree_cursor_goto_next_sibling(cursor));
    ts_tree_cursor_goto_parent(cursor);
}

/* `needs_roles` says that the parent wants the roles of this node's children, if it is spliced. */
static node *convert(builder *b, TSTreeCursor *cursor, TSNode source, const symbol_rule *rule,
                     bool needs_roles, int depth) {
    uint32_t start = ts_node_start_byte(source);
    node n = {.kind = rule->kind, .token = token_at(b, start)};
    if (depth > TREE_DEPTH) return node_new(b->nodes, NODE_OTHER, 0, &n, NULL);
    if (!is_leaf(n.kind) && ts_node_child_count(source) && ts_tree_cursor_goto_first_child(cursor))
        convert_children(b, cursor, &n, n.kind == NODE_SPLICE ? needs_roles : uses_roles(n.kind),
                         depth);
    if (n.kind == NODE_SPLICE) return n.child;

    node *made = node_new(b->nodes, n.kind, n.label, &n, n.child);
    if (is_leaf(n.kind) || n.kind == NODE_STRING) {
        uint32_t length = ts_node_end_byte(source) - start;
        if (!length) return NULL; /* The parser made it up to get past an error. */
        label_leaf(b, made, b->text + start, length);
        return made;
    }
    if (n.kind == NODE_OTHER) made->label = rule->label;
    if (n.kind == NODE_JUMP && !n.label) made->label = rule->label;
    return shape_node(b, made);
}

node *tree_from_grammar(builder *b, const TSTree *tree) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    node root = {.token = b->first_token};
    if (ts_tree_cursor_goto_first_child(&cursor)) convert_children(b, &cursor, &root, false, 0);
    ts_tree_cursor_delete(&cursor);
    return node_new(b->nodes, NODE_BLOCK, 0, &root, root.child);
}
