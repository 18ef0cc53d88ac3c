/* Follows values through a snippet, once, in the order of its text. Its inputs are where the flow
 * starts: parameters, variables that it never sets, and constants. Its outputs are where it ends:
 * what is returned or printed, and what is set and never read. */
#include "compare/methods/simon/types.h"

#include <string.h>

typedef struct {
    uint32_t label;
    generic_type type, first_type; /* Now, and before the snippet changed it. */
    uint32_t writes;
    bool is_parameter, is_free, is_constant;
    bool is_pending; /* Nothing has read its latest value. */
} variable;

typedef struct {
    const syntax *parsed;
    bool is_java;
    GHashTable *variables;
    unsigned literals, returned, shown; /* Sets of types. */
} flow;

static unsigned bit_of(generic_type type) { return 1U << type & ~1U; }

static bool token_is(const flow *f, size_t index, const char *text) {
    return index < f->parsed->token_count &&
           f->parsed->tokens[index].label == label_of(text, strlen(text));
}

static generic_type type_named_at(const flow *f, size_t index) {
    if (index >= f->parsed->token_count) return TYPE_UNKNOWN;
    const token *t = &f->parsed->tokens[index];
    generic_type type = look_up_name(t->label).names;
    return !type && t->kind == TOKEN_NAME && g_ascii_isupper(*t->text) ? TYPE_OBJECT : type;
}

/* The tree has no types, so they are read from the tokens around a declared name. */
static generic_type declared_type(const flow *f, size_t name) {
    if (!f->is_java) return token_is(f, name + 1, ":") ? type_named_at(f, name + 2) : TYPE_UNKNOWN;
    size_t at = name - 1;
    if (token_is(f, at, "]") || token_is(f, at, ".") || token_is(f, name + 1, "["))
        return TYPE_LIST;
    for (int depth = 0; at < f->parsed->token_count; at--) {
        const token *t = &f->parsed->tokens[at];
        int change = t->kind != TOKEN_SYMBOL ? 0 : *t->text == '>' ? 1 : -(*t->text == '<');
        if (!depth && change <= 0) break;
        depth += change * (int)t->length;
    }
    return type_named_at(f, at);
}

static generic_type declared_result(const flow *f, const node *function) {
    for (size_t at = function->token; at + 1 < f->parsed->token_count; at++) {
        if (f->is_java && f->parsed->tokens[at].label == function->label)
            return declared_type(f, at);
        if (token_is(f, at, ")") && token_is(f, at + 1, ":")) break;
        if (token_is(f, at, "-") && token_is(f, at + 1, ">")) return type_named_at(f, at + 2);
    }
    return TYPE_UNKNOWN;
}

static variable *variable_of(const flow *f, const node *name) {
    variable *v = g_hash_table_lookup(f->variables, &name->label);
    if (v) return v;
    v = g_new0(variable, 1);
    v->label = name->label;
    g_hash_table_insert(f->variables, &v->label, v);
    return v;
}

static bool is_variable(const node *n) {
    return n && n->kind == NODE_NAME && !(n->flags & NODE_LIBRARY);
}

static generic_type read_variable(const flow *f, const node *name, generic_type hint) {
    if (name->flags & NODE_LIBRARY && !g_hash_table_contains(f->variables, &name->label))
        return TYPE_UNKNOWN;
    variable *v = variable_of(f, name);
    if (hint && (!v->type || (v->type == TYPE_ITERABLE && !f->is_java && hint != TYPE_NUMBER)))
        v->type = hint;
    if (!v->writes) v->first_type = v->type, v->is_free = true;
    v->is_pending = false;
    return v->type;
}

static generic_type follow(flow *f, const node *n, generic_type hint);

static void follow_all(flow *f, const node *list) {
    for (; list; list = list->next) follow(f, list, TYPE_UNKNOWN);
}

/* What a list, set or dictionary in brackets is. */
static generic_type type_of_brackets(const flow *f, const node *n) {
    if (token_is(f, n->token, "{") && !f->is_java) {
        bool has_pairs = !n->child || n->child->kind == NODE_OTHER;
        return has_pairs ? TYPE_DICTIONARY : TYPE_SET;
    }
    bool is_list = n->label == LABEL_LIST || token_is(f, n->token, "[") ||
                   token_is(f, n->token, "{") || token_is(f, n->token, "new");
    return is_list ? TYPE_LIST : TYPE_UNKNOWN;
}

static bool is_constant(const node *n) {
    if (n->kind != NODE_OTHER) return n->kind == NODE_NUMBER || n->kind == NODE_STRING;
    return n->child && is_constant(n->child);
}

static void follow_store(flow *f, const node *n, bool is_item) {
    const node *target = n->child, *value = target->next;
    if (n->label) follow(f, target, TYPE_UNKNOWN);
    generic_type declared = target->kind == NODE_NAME && (n->kind == NODE_DECLARE || !f->is_java)
                                ? declared_type(f, target->token)
                                : TYPE_UNKNOWN;
    generic_type type = value ? follow(f, value, TYPE_UNKNOWN) : TYPE_UNKNOWN;
    if (target->kind == NODE_INDEX || target->kind == NODE_MEMBER) {
        follow(f, target, TYPE_UNKNOWN);
        if (is_variable(target->child)) variable_of(f, target->child)->is_pending = true;
    } else if (target->kind != NODE_NAME) {
        for (const node *c = target->child; c; c = c->next)
            if (c->kind == NODE_NAME) variable_of(f, c)->writes++;
    } else {
        variable *v = variable_of(f, target);
        bool keeps_type = v->type && (f->is_java || n->label);
        if (!is_item || f->is_java) v->type = declared ? declared : keeps_type ? v->type : type;
        v->is_constant = !v->writes++ && !v->is_free && value && is_constant(value);
        v->is_pending = value && n->label != '-' && !(n->label && value->label == '1');
    }
}

static generic_type follow_call(flow *f, const node *n) {
    library_name name = look_up_name(n->label);
    const node *argument = n->child;
    if (n->flags & NODE_HAS_RECEIVER) {
        follow(f, argument, name.receiver);
        argument = argument->next;
    }
    bool prints = n->label == label_of("print", 5) || n->label == label_of("println", 7);
    for (const node *first = argument; argument; argument = argument->next) {
        generic_type type = follow(f, argument, argument == first ? name.takes : TYPE_UNKNOWN);
        if (prints) f->shown |= bit_of(type);
        if (!prints && is_constant(argument)) f->literals |= bit_of(type);
    }
    if (name.returns || name.names) return name.returns ? name.returns : name.names;
    bool makes = token_is(f, n->token, "new") && !(n->flags & NODE_HAS_RECEIVER);
    return makes ? TYPE_OBJECT : TYPE_UNKNOWN;
}

static generic_type follow_operator(flow *f, const node *n) {
    static const uint32_t tests[] = {
        OP_EQUAL, OP_UNEQUAL, OP_AT_MOST, OP_AT_LEAST,      OP_AND,          OP_OR,
        '<',      '>',        '!',        LABEL2('i', 'n'), LABEL2('i', 's')};
    bool is_arithmetic = n->label == '-' || n->label == '/' || n->label == LABEL2('*', '*');
    generic_type type = is_arithmetic ? TYPE_NUMBER : TYPE_UNKNOWN;
    for (const node *c = n->child; c; c = c->next) {
        generic_type own = follow(f, c, type);
        if (!type || own == TYPE_STRING) type = own;
    }
    if (n->label == LABEL2('i', 'n')) type = TYPE_UNKNOWN;
    if (is_variable(n->child)) read_variable(f, n->child, type);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        if (n->label == tests[i]) return TYPE_BOOL;
    return type;
}

/* A call whose result nobody takes is there to change its receiver, or else its first argument. */
static void follow_statement(flow *f, const node *n) {
    unsigned shown = f->shown;
    generic_type type = follow(f, n, TYPE_UNKNOWN);
    if (n->kind >= NODE_BINARY || n->kind == NODE_OTHER) f->shown |= bit_of(type);
    if (n->kind != NODE_CALL || type || shown != f->shown || !n->child) return;
    bool of_a_class = n->flags & NODE_HAS_RECEIVER && n->child->flags & NODE_LIBRARY;
    const node *changed = of_a_class ? n->child->next : n->child;
    if (n->flags & NODE_HAS_RECEIVER && is_variable(changed))
        variable_of(f, changed)->is_pending = true;
}

static generic_type follow_index(flow *f, const node *n) {
    const node *index = n->child->next;
    generic_type key = index ? follow(f, index, TYPE_UNKNOWN) : TYPE_UNKNOWN;
    generic_type whole = follow(f, n->child,
                                f->is_java           ? TYPE_LIST
                                : key == TYPE_STRING ? TYPE_DICTIONARY
                                                     : TYPE_ITERABLE);
    bool is_slice = index && index->kind == NODE_OTHER;
    return is_slice || whole == TYPE_STRING ? whole : TYPE_UNKNOWN;
}

/* The type of a node's value. `hint` is what its use says of a variable whose type is not known. */
static generic_type follow(flow *f, const node *n, generic_type hint) {
    switch (n->kind) {
    case NODE_NAME: return read_variable(f, n, hint);
    case NODE_NUMBER: return TYPE_NUMBER;
    case NODE_STRING: follow_all(f, n->child); return TYPE_STRING;
    case NODE_WORD:
        return n->label == LABEL_TRUE || n->label == LABEL_FALSE ? TYPE_BOOL : TYPE_UNKNOWN;
    case NODE_CALL: return follow_call(f, n);
    case NODE_BINARY:
    case NODE_UNARY: return follow_operator(f, n);
    case NODE_OTHER: follow_all(f, n->child); return type_of_brackets(f, n);
    default: break;
    }
    const node *first = n->child;
    if (!first) return TYPE_UNKNOWN;
    switch (n->kind) {
    case NODE_DECLARE:
    case NODE_ASSIGN: follow_store(f, n, false); break;
    case NODE_INDEX: return follow_index(f, n);
    case NODE_MEMBER:
        follow(f, first, TYPE_UNKNOWN);
        return n->label == label_of("length", 6) ? TYPE_NUMBER : TYPE_UNKNOWN;
    case NODE_JUMP:
        hint = follow(f, first, TYPE_UNKNOWN);
        if (n->label == LABEL_RETURN) f->returned |= bit_of(hint);
        break;
    case NODE_EACH: /* Where its value is taken, it is a comprehension. */
        if (first->child) follow_store(f, first, true);
        if (first->next) follow(f, first->next, TYPE_ITERABLE);
        if (first->next) follow_all(f, first->next->next);
        return TYPE_LIST;
    case NODE_BLOCK:
    case NODE_CLASS:
        for (const node *c = first; c; c = c->next) follow_statement(f, c);
        break;
    default: follow_all(f, first);
    }
    return TYPE_UNKNOWN;
}

/* Counts the functions that stand by themselves or in classes, but for `main`. */
static size_t find_functions(const node **last, const node *list) {
    size_t count = 0;
    for (const node *n = list; n; n = n->next) {
        if (holds_statements(n)) count += find_functions(last, n->child);
        if (n->kind == NODE_FUNCTION && n->label && !(n->flags & NODE_ENTRY)) *last = n, count++;
    }
    return count;
}

static void follow_function(flow *f, const node *function) {
    for (const node *p = function->child->child; p; p = p->next) {
        if (!p->child || p->child->kind != NODE_NAME) continue;
        follow_store(f, p, false);
        variable *v = variable_of(f, p->child);
        *v = (variable){v->label, v->type, v->type, .is_parameter = true};
    }
    follow_all(f, function->child->next);
    generic_type result = declared_result(f, function);
    if (result) f->returned = bit_of(result);
}

type_signature signature_of(const akin_language *about, const syntax *parsed) {
    bool is_java = strcmp(about->name, "java") == 0;
    if ((!is_java && strcmp(about->name, "python") != 0) || parsed->over_budget)
        return (type_signature){0};
    const node *function = NULL;
    if (find_functions(&function, parsed->tree) > 1) return (type_signature){0};
    g_autoptr(GHashTable) variables = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    flow f = {parsed, is_java, .variables = variables};
    if (function)
        follow_function(&f, function);
    else
        follow(&f, parsed->tree, TYPE_UNKNOWN);
    unsigned parameters = 0, sources = 0, sinks = f.shown;
    g_autoptr(GList) all = g_hash_table_get_values(variables);
    for (const GList *item = all; item; item = item->next) {
        const variable *v = item->data;
        if (v->is_parameter) parameters |= bit_of(v->first_type ? v->first_type : TYPE_OBJECT);
        if (v->is_free || v->is_constant) sources |= bit_of(v->is_free ? v->first_type : v->type);
        if (v->is_pending) sinks |= bit_of(v->type);
    }
    unsigned inputs = parameters ? parameters : sources;
    return (type_signature){inputs ? inputs : f.literals, f.returned ? f.returned : sinks};
}
