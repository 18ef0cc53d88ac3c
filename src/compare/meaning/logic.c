/* Features of the normal form. Whatever reads input is a plain variable to the code around it, and
 * conversions are passed over, since that is where languages differ most. */
#include "compare/meaning/features.h"
#include "compare/meaning/spelling.h"

#include <math.h>

enum { MOST_OPERANDS = 6, LARGEST_READ = 24 };

/* Heads that are no node's kind and label. */
enum { HEAD_VARIABLE = 1, HEAD_OWN_CALL, HEAD_RECURSION, HEAD_LITERAL, HEAD_READ };

typedef struct {
    sightings *out;
    spellings *names;
    bool has_entry;
    uint32_t landmark;    /* The latest head that is no variable. */
    uint32_t previous[2]; /* The latest heads. */
} walker;

/* Where a node stands. */
typedef struct {
    const symbol *function;
    uint32_t parent, grandparent; /* Heads, within one statement. */
    uint32_t control;             /* Two bits for each loop or branch around it, innermost last. */
    uint32_t loops;
} setting;

/* What a node is to its parent. */
typedef struct {
    uint32_t head;
    uint32_t blind; /* The same, with all literals alike. */
    uint32_t shape; /* Its head with those of its operands. */
    symbol *variable;
} summary;

/* The one spelling of a library's name or an operator; 0 for any other node. */
static uint32_t library_name(const walker *w, const node *n) {
    if (n->kind == NODE_BINARY) return spelling_of(w->names, n->label);
    if (!n->symbol || n->kind == NODE_FUNCTION || n->kind == NODE_CLASS) return 0;
    uint32_t name = spelling_of(w->names, n->symbol->spelling);
    bool is_io = name == CALL_READS || name == CALL_PRINTS;
    return !n->symbol->own || (is_io && (n->kind != NODE_NAME || !n->symbol->writes)) ? name : 0;
}

/* `cout << a << b` is a call of `cout`. */
static uint32_t name_of(const walker *w, const node *n) {
    const node *stream = n;
    while (stream->kind == NODE_BINARY && stream->label == n->label &&
           (n->label == LABEL2('<', '<') || n->label == OP_SHIFT_RIGHT))
        stream = stream->child;
    uint32_t name = stream != n ? library_name(w, stream) : 0;
    return name == CALL_READS || name == CALL_PRINTS ? name : library_name(w, n);
}

static bool holds_read(const walker *w, const node *n) {
    if (name_of(w, n) == CALL_READS) return true;
    for (const node *c = n->child; c; c = c->next)
        if (holds_read(w, c)) return true;
    return false;
}

/* As `list(map(int, input().split()))` does. */
static bool only_reads(const walker *w, const node *n, uint32_t name) {
    if (name == CALL_READS) return true;
    bool passes_on = name == CALL_CONVERTS || name == CALL_SPLITS || name == label_of("map", 3) ||
                     name == label_of("list", 4);
    return passes_on && node_fits(n, LARGEST_READ) && holds_read(w, n);
}

static void sight_step(walker *w, uint32_t head, uint32_t place, setting at) {
    uint64_t pair = mix(w->previous[0], head);
    sight(w->out, FEATURE_STEPS, pair, place);
    sight(w->out, FEATURE_STEPS, mix(pair, w->previous[1]), place);
    w->previous[1] = w->previous[0];
    w->previous[0] = head;
    if (head == HEAD_VARIABLE) return;
    sight(w->out, FEATURE_STEP, head, place);
    /* Two landmarks in a row, whatever variables stand between them. */
    sight(w->out, FEATURE_STEPS, mix(mix(w->landmark, head), 2), place);
    w->landmark = head;
    sight(w->out, FEATURE_CONTEXT, mix(head, at.control & 63), place);
    if (at.parent) sight(w->out, FEATURE_CONTEXT, mix(mix(head, at.parent), at.grandparent), place);
}

static summary leaf(walker *w, const node *n, uint32_t head, uint32_t blind, setting at) {
    sight_step(w, head, n->token, at);
    return (summary){head, blind, head, NULL};
}

static summary visit_number(walker *w, const node *n, double value, setting at) {
    uint32_t head = (uint32_t)mix(NODE_NUMBER, label_of((const char *)&value, sizeof value));
    sight(w->out, FEATURE_NUMBER, head, n->token);
    /* Sizes of arrays and stand-ins for infinity differ from author to author. */
    if (fabs(value) >= 64) sight(w->out, FEATURE_STEP, mix(NODE_NUMBER, ilogb(value)), n->token);
    return leaf(w, n, head, HEAD_LITERAL, at);
}

static uint32_t head_of(const node *n, uint32_t name, setting at) {
    if (name) return (uint32_t)mix(NODE_CALL, name);
    if (n->kind == NODE_CALL && n->symbol && n->symbol == at.function) return HEAD_RECURSION;
    if (n->kind == NODE_CALL) return HEAD_OWN_CALL;
    if (n->kind == NODE_EACH) return (uint32_t)mix(NODE_LOOP, 0);
    return node_sign(n);
}

static bool is_commutative(uint32_t op) {
    return op == '+' || op == '*' || op == '&' || op == '|' || op == '^' || op == OP_AND ||
           op == OP_OR || op == OP_EQUAL || op == OP_UNEQUAL || op == label_of("max", 3) ||
           op == label_of("min", 3);
}

/* Pairs this use of a variable with its first use, and with its latest. */
static void sight_use(walker *w, symbol *variable, uint32_t use, uint32_t place) {
    uint32_t first = variable->last_context >> 32, latest = (uint32_t)variable->last_context;
    if (latest && latest != use) sight(w->out, FEATURE_FLOW, mix(latest + use, 0), place);
    if (first && first != latest && first != use)
        sight(w->out, FEATURE_FLOW, mix(first + use, 0), place);
    variable->last_context = (uint64_t)(first ? first : use) << 32 | use;
}

static bool holds_entry(const node *n) {
    if (n->kind == NODE_FUNCTION) return n->flags & NODE_ENTRY;
    for (const node *c = n->child; c && holds_statements(n); c = c->next)
        if (holds_entry(c)) return true;
    return false;
}

/* A program's own stand-in for the library's input: such a function, or a class that does not hold
 * the program's start and has little else. */
static bool is_reader(const walker *w, const node *n) {
    if (n->kind == NODE_FUNCTION)
        return n->symbol && spelling_of(w->names, n->symbol->spelling) == CALL_READS;
    int readers = 0, others = 0;
    for (const node *c = n->child; c && n->kind == NODE_CLASS; c = c->next)
        if (c->kind == NODE_FUNCTION) ++*(is_reader(w, c) ? &readers : &others);
    return readers && others <= readers + 1 && !holds_entry(n);
}

static summary visit(walker *w, const node *n, setting at);

static summary visit_statements(walker *w, const node *n, setting at) {
    at.parent = at.grandparent = 0;
    if (n->kind == NODE_FUNCTION) at = (setting){.function = n->symbol};
    uint32_t first = 0, previous = 0;
    for (const node *c = n->kind == NODE_FUNCTION ? n->child->next : n->child; c; c = c->next) {
        if (w->has_entry && is_reader(w, c)) continue;
        summary s = visit(w, c, at);
        if (previous) sight(w->out, FEATURE_STEPS, mix(mix(previous, s.shape), 1), c->token);
        if (!previous) first = s.head;
        previous = s.shape;
    }
    return (summary){first, first, first, NULL};
}

static summary visit_operation(walker *w, const node *n, uint32_t name, setting at) {
    uint32_t head = head_of(n, name, at);
    sight_step(w, head, n->token, at);
    if (name && n->kind != NODE_BINARY) sight(w->out, FEATURE_CALL, head, n->token);
    if (!n->child) return (summary){head, head, head, NULL};

    bool loops = n->kind == NODE_LOOP || n->kind == NODE_EACH, unordered = is_commutative(name);
    setting inner = {at.function, head, at.parent, at.control, at.loops + loops};
    if (loops || n->kind == NODE_IF) inner.control = at.control << 2 | (loops ? 1 : 2);
    summary operands[MOST_OPERANDS];
    uint64_t heads = 0, blinds = 0, shapes = 0;
    int count = 0;
    for (const node *c = n->child; c; c = c->next) {
        summary s = visit(w, c, inner);
        if (count == MOST_OPERANDS) continue;
        int side = unordered ? 0 : count;
        operands[count++] = s;
        heads += mix(s.head, side);
        blinds += mix(s.blind, side);
        shapes += mix(s.shape, side);
    }
    uint32_t shape = (uint32_t)mix(head, heads);
    sight(w->out, FEATURE_OPERATION, shape, n->token);
    if (blinds != heads) sight(w->out, FEATURE_EXPRESSION, mix(head, blinds), n->token);
    if (shapes != heads) sight(w->out, FEATURE_EXPRESSION, mix(head, shapes), n->token);
    if (loops) sight(w->out, FEATURE_LOOP, mix(operands[0].shape, at.loops), n->token);
    for (int i = 0; i < count; i++) {
        uint64_t side = unordered ? 0 : MIN(i, 1);
        if (count > 1 && operands[i].shape != operands[i].head)
            sight(w->out, FEATURE_EXPRESSION, mix(mix(head, side), operands[i].shape), n->token);
        uint32_t other = count > 1 ? operands[!i].head : 0;
        if (operands[i].variable)
            sight_use(w, operands[i].variable, (uint32_t)mix(mix(head, side), other) | 1, n->token);
    }
    /* What happens to an element happens to its array. */
    return (summary){head, head, shape, n->kind == NODE_INDEX ? operands[0].variable : NULL};
}

static summary visit(walker *w, const node *n, setting at) {
    if (holds_statements(n) || n->kind == NODE_FUNCTION) return visit_statements(w, n, at);
    double value;
    if (constant_value(&value, w->names, n)) return visit_number(w, n, value, at);
    if (n->kind == NODE_STRING && !n->child) {
        sight(w->out, FEATURE_STRING, n->label, n->token);
        return leaf(w, n, node_sign(n), HEAD_LITERAL, at);
    }
    uint32_t name = name_of(w, n);
    if (only_reads(w, n, name)) {
        sight(w->out, FEATURE_CONTEXT, mix(HEAD_READ, at.control & 63), n->token);
        return leaf(w, n, HEAD_VARIABLE, HEAD_VARIABLE, at);
    }
    if (name == CALL_CONVERTS && n->child && !n->child->next) return visit(w, n->child, at);
    if (name || (n->kind != NODE_NAME && n->kind != NODE_MEMBER))
        return visit_operation(w, n, name, at);
    summary s = leaf(w, n, HEAD_VARIABLE, HEAD_VARIABLE, at);
    s.variable = n->symbol;
    if (n->child && n->child->child) visit(w, n->child, at);
    return s;
}

/* Others may walk the tree next. */
static void forget_uses(const node *n) {
    if (n->symbol) n->symbol->last_context = 0;
    for (const node *c = n->child; c; c = c->next) forget_uses(c);
}

void sight_logic(sightings *out, const program *p, const node *normal_form) {
    walker w = {.out = out, .names = spellings_new(p), .has_entry = holds_entry(normal_form)};
    visit(&w, normal_form, (setting){0});
    spellings_free(w.names);
    forget_uses(normal_form);
}
