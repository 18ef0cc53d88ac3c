/* Gives each name its symbol, by lexical scope. */
#include "base/list.h"
#include "represent/normal/passes.h"

typedef struct {
    symbol *global, *local;
} meaning;

typedef struct {
    meaning *of;
    symbol *hidden;
} binding;

typedef struct {
    normal_tree *tree;
    GHashTable *meanings; /* By label. */
    LIST(binding) bindings;
    LIST(node *) functions; /* Each waits for the end of its scope, to see all that it declares. */
    int scopes;             /* 0 at the top of a file or class. */
    bool in_named_function;
} resolver;

static symbol *new_symbol(resolver *r, uint32_t label) {
    symbol *s = pool_take(r->tree->nodes, sizeof *s);
    s->spelling = language_spelling(r->tree->lang, label);
    s->next = r->tree->symbols;
    return r->tree->symbols = s;
}

static meaning *meaning_of(resolver *r, uint32_t label) {
    meaning *m = g_hash_table_lookup(r->meanings, GUINT_TO_POINTER(label));
    if (m) return m;
    m = pool_take(r->tree->nodes, sizeof *m);
    g_hash_table_insert(r->meanings, GUINT_TO_POINTER(label), m);
    return m;
}

static symbol *global(resolver *r, uint32_t label) {
    meaning *m = meaning_of(r, label);
    return m->global ? m->global : (m->global = new_symbol(r, label));
}

static symbol *visible(resolver *r, const node *n) {
    symbol *local = n->flags & NODE_OF_SELF ? NULL : meaning_of(r, n->label)->local;
    return local ? local : global(r, n->label);
}

static void bind_local(resolver *r, uint32_t label, symbol *s) {
    meaning *m = meaning_of(r, label);
    *list_push(&r->bindings) = (binding){m, m->local};
    m->local = s;
}

static void resolve(resolver *r, node *n);

static void resolve_all(resolver *r, node *list) {
    for (; list; list = list->next) resolve(r, list);
}

/* Marks the names of a target or pattern as the program's own; `declares` makes them new. */
static void resolve_target(resolver *r, node *n, bool declares) {
    if (n->kind == NODE_OTHER) {
        for (node *c = n->child; c; c = c->next) resolve_target(r, c, declares);
        return;
    }
    if (n->kind == NODE_NAME && !(n->flags & NODE_OF_SELF)) {
        bool implied = r->tree->lang->assignment_declares && r->in_named_function &&
                       !meaning_of(r, n->label)->local;
        if ((declares && r->scopes) || implied) bind_local(r, n->label, new_symbol(r, n->label));
    }
    resolve(r, n);
    if (n->kind == NODE_NAME || n->kind == NODE_MEMBER) n->symbol->own = true;
}

static void resolve_definition(resolver *r, node *n);

static void resolve_scope(resolver *r, node *list, int scopes) {
    size_t outer_bindings = r->bindings.count, outer_functions = r->functions.count;
    int outer_scopes = r->scopes;
    r->scopes = scopes;
    resolve_all(r, list);
    while (r->functions.count > outer_functions)
        resolve_definition(r, r->functions.at[--r->functions.count]);
    r->scopes = outer_scopes;
    while (r->bindings.count > outer_bindings) {
        const binding *b = &r->bindings.at[--r->bindings.count];
        b->of->local = b->hidden;
    }
}

static void mark_aliases(const node *target) {
    if (target->kind == NODE_NAME) target->symbol->may_alias = true;
    if (target->kind != NODE_OTHER) return;
    for (const node *c = target->child; c; c = c->next) mark_aliases(c);
}

static void resolve_definition(resolver *r, node *n) {
    if (n->label) {
        n->symbol = global(r, n->label);
        n->symbol->own = true;
        n->symbol->is_class |= n->kind == NODE_CLASS;
    }
    bool outer = r->in_named_function;
    if (n->kind == NODE_CLASS) {
        r->in_named_function = false;
        resolve_scope(r, n->child, 0);
    } else {
        /* The parameters' block is no scope of its own: the body sees them. */
        r->in_named_function |= n->label != 0;
        n->child->kind = NODE_OTHER;
        resolve_scope(r, n->child, r->scopes + 1);
        n->child->kind = NODE_BLOCK;
        for (const node *p = n->child->child; p; p = p->next) mark_aliases(p->child);
    }
    r->in_named_function = outer;
}

static void resolve(resolver *r, node *n) {
    switch (n->kind) {
    case NODE_NAME:
        /* An undeclared name is a variable too: snippets and patterns have no declarations. */
        n->symbol = visible(r, n);
        n->symbol->own |= !(n->flags & NODE_LIBRARY);
        return;
    case NODE_CALL:
        if (n->label)
            n->symbol = n->flags & NODE_HAS_RECEIVER ? global(r, n->label) : visible(r, n);
        break;
    case NODE_MEMBER: n->symbol = global(r, n->label); break;
    case NODE_TYPE:
        n->kind = NODE_WORD;
        if (language_word(r->tree->lang, n->label).flags & WORD_KEYWORD) return;
        n->label = 0;
        return;
    case NODE_DECLARE:
    case NODE_ASSIGN:
        resolve_all(r, n->child->next);
        resolve_target(r, n->child, n->kind == NODE_DECLARE);
        return;
    case NODE_OUTER:
        for (node *c = n->child; c; c = c->next) bind_local(r, c->label, global(r, c->label));
        *n = (node){.kind = NODE_BLOCK, .token = n->token, .next = n->next};
        return;
    case NODE_FUNCTION: *list_push(&r->functions) = n; return;
    case NODE_CLASS: resolve_definition(r, n); return;
    case NODE_BLOCK:
    case NODE_EACH:
        if (r->tree->lang->assignment_declares) break;
        resolve_scope(r, n->child, r->scopes + 1);
        if (n->kind == NODE_EACH) mark_aliases(n->child->child);
        return;
    case NODE_ARGUMENTS:
    case NODE_SIGNATURE:
    case NODE_CASE: n->kind = NODE_OTHER; break; /* Out of place, in broken code. */
    default: break;
    }
    resolve_all(r, n->child);
}

void resolve_names(normal_tree *tree) {
    resolver r = {.tree = tree, .meanings = g_hash_table_new(NULL, NULL)};
    resolve_scope(&r, tree->root->child, 0);
    g_hash_table_unref(r.meanings);
    g_free(r.bindings.at);
    g_free(r.functions.at);
}
