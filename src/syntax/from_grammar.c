/* Walks tree-sitter's tree once and builds the neutral one, by the language's tables. */
#include "syntax/shapes.h"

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

#define KIND(name) (UINT64_C(1) << NODE_##name)

/* Asking the cursor for a field is slow, so only these kinds do. */
static bool uses_roles(node_kind kind) {
    const uint64_t kinds = KIND(CLASS) | KIND(SPECIFIER) | KIND(FUNCTION) | KIND(SIGNATURE) |
                           KIND(DECLARE) | KIND(HOISTED) | KIND(DECLARATION) | KIND(IF) |
                           KIND(LOOP) | KIND(SWITCH) | KIND(CASE) | KIND(CALL);
    return kinds >> kind & 1;
}

static bool is_leaf(node_kind kind) {
    const uint64_t kinds =
        KIND(NAME) | KIND(FIELD) | KIND(SHORTHAND) | KIND(TYPE) | KIND(NUMBER) | KIND(WORD);
    return kinds >> kind & 1;
}

static node *shape(builder *b, node *n, const symbol_rule *rule) {
    switch (n->kind) {
    case NODE_DECLARE: return shape_variable(b, n);
    case NODE_HOISTED: return shape_hoisted(b, n);
    case NODE_DECLARATION: return shape_declaration(b, n);
    case NODE_FUNCTION: return shape_function(b, n);
    case NODE_CLASS:
    case NODE_SPECIFIER: return shape_class(b, n);
    case NODE_EXPORTED: return shape_exported(n);
    case NODE_IF: return shape_if(b, n);
    case NODE_LOOP: return shape_loop(b, n);
    case NODE_COMPREHENSION: return shape_comprehension(b, n);
    case NODE_SWITCH: return shape_switch(b, n);
    case NODE_ASSIGN: return shape_assign(b, n);
    case NODE_UNARY: return shape_unary(b, n);
    case NODE_BINARY: return shape_binary(b, n);
    case NODE_INFIX: return shape_infix(b, n);
    case NODE_MEMBER: return shape_member(n);
    case NODE_CALL: return shape_call(b, n);
    case NODE_LAST: return node_last(n->child);
    case NODE_LIST:
        n->label = LABEL_LIST;
        return n->child && !n->child->next ? n->child : as_other(n);
    case NODE_JUMP:
        n->label = language_spelling(b->lang, n->label ? n->label : rule->label);
        n->child = as_one(b, n->child);
        return n;
    case NODE_OTHER: n->label = rule->label; return n;
    default: n->label = 0; return n;
    }
}

/* The rule for the child at the cursor, with what its parent's rule says of it. */
static symbol_rule rule_within(const symbol_rule *parent, symbol_rule rule,
                               const TSTreeCursor *cursor) {
    for (const child_rule *c = parent->children; c; c = c->next) {
        bool applies =
            c->field ? rule.kind != NODE_DROP && c->field == ts_tree_cursor_current_field_id(cursor)
                     : c->label == rule.label && c->is_token == rule.is_token;
        if (applies) symbol_rule_change(&rule, c->change);
    }
    return rule;
}

/* Whether a word such as `override` is among these modifiers. */
static bool marks_implicit(builder *b, TSNode modifiers) {
    size_t i = token_at(b, ts_node_start_byte(modifiers)) - b->first_token;
    for (uint32_t end = ts_node_end_byte(modifiers); i < b->tokens->count && b->offsets[i] < end;)
        if (word_flags(b, b->tokens->at[i++].label) & WORD_IMPLICIT) return true;
    return false;
}

static node *convert(builder *b, TSTreeCursor *cursor, TSNode source, const symbol_rule *rule,
                     bool needs_roles);

/* Gives `parent` its children, and its first operator as its label. */
static void convert_children(builder *b, TSTreeCursor *cursor, node *parent,
                             const symbol_rule *parent_rule, bool with_roles) {
    node **tail = &parent->child;
    node_role following = ROLE_NONE;
    b->depth++;
    do {
        TSNode source = ts_tree_cursor_current_node(cursor);
        symbol_rule rule = rule_within(parent_rule, *rule_of(b->lang, source), cursor);
        if (rule.is_operator && !parent->label) parent->label = rule.label;
        if (rule.kind == NODE_DROP && rule.role) following = rule.role;
        if (rule.kind == NODE_MODIFIERS && marks_implicit(b, source))
            parent->flags |= NODE_IMPLICIT;
        if (rule.kind == NODE_DROP || rule.kind == NODE_MODIFIERS) continue;
        node_role role = rule.role;
        if (with_roles && !role)
            role = b->lang->field_roles[ts_tree_cursor_current_field_id(cursor)];
        if (!role && (with_roles || parent_rule->children)) role = following;
        if (role == ROLE_IGNORED) continue;
        *tail = convert(b, cursor, source, &rule, with_roles && !role);
        for (; *tail; tail = &(*tail)->next)
            if (rule.kind != NODE_SPLICE || !(*tail)->role) (*tail)->role = role;
    } while (ts_tree_cursor_goto_next_sibling(cursor));
    b->depth--;
    ts_tree_cursor_goto_parent(cursor);
}

/* `needs_roles` says that the parent wants the roles of this node's children, if it is spliced. */
static node *convert(builder *b, TSTreeCursor *cursor, TSNode source, const symbol_rule *rule,
                     bool needs_roles) {
    uint32_t start = ts_node_start_byte(source);
    node n = {.kind = rule->kind, .token = token_at(b, start)};
    if (!is_leaf(n.kind) && ts_node_child_count(source)) {
        if (b->depth >= TREE_DEPTH)
            return node_from_tokens(b, n.token, token_at(b, MAX(ts_node_end_byte(source), 1) - 1));
        if (ts_tree_cursor_goto_first_child(cursor))
            convert_children(b, cursor, &n, rule,
                             n.kind == NODE_SPLICE ? needs_roles : uses_roles(n.kind));
    }
    if (n.kind == NODE_SPLICE) return n.child;
    /* In broken code, a jump may have lost the test that guards it. */
    if ((n.kind == NODE_BLOCK || n.kind == NODE_CASE) && !ts_node_has_error(source))
        drop_unreachable(&n);

    node *made = make(b, n.kind, n.label, &n, n.child);
    made->flags = n.flags;
    if (!is_leaf(n.kind) && n.kind != NODE_STRING) return shape(b, made, rule);
    uint32_t length = ts_node_end_byte(source) - start;
    if (!length) return NULL; /* The parser made it up to get past an error. */
    label_leaf(b, made, b->text + start, length);
    return made;
}

node *tree_from_grammar(builder *b, const TSTree *tree) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
    node root = {.token = b->first_token};
    if (ts_tree_cursor_goto_first_child(&cursor))
        convert_children(b, &cursor, &root, &error_rule, false);
    ts_tree_cursor_delete(&cursor);
    return node_new(b->nodes, NODE_BLOCK, 0, &root, root.child);
}
