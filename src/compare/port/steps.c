/* What one language must spell out and another may leave unsaid is passed over: `return`, casts,
 * pointers, `this`, and whether a value comes from a field or from a getter. */
#include "compare/port/steps.h"

#include "base/order.h"
#include "represent/normal/passes.h"

#include <string.h>

enum { IS_LOCAL = 1, IS_SELF, MOST_SORTED = 8, LONGEST_OBJECT = 24 };
enum { IN_LOOP = 1, IN_BRANCH };

/* Statements that wait for the one that holds them to be written. */
typedef struct {
    const node *block;
    uint32_t control;
    int arm; /* Of a branch, or -1. */
} waiting;

typedef struct {
    routine *out;
    parsed_file *file;
    LIST(waiting) blocks;
    uint32_t control;
} writer;

static bool is_null(uint32_t label) {
    static const char *const words[] = {"null", "nil", "None", "NULL", "nullptr", "undefined"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (label == label_for(words[i])) return true;
    return false;
}

static uint32_t word_of(const node *n) {
    if (n->kind == NODE_NAME && n->symbol->last_use == IS_SELF) return WORD_SELF;
    if (n->kind != NODE_NAME && n->kind != NODE_WORD) return 0;
    switch (n->label) {
    case LABEL_TRUE: return WORD_TRUE;
    case LABEL_FALSE: return WORD_FALSE;
    case LABEL_SELF: return WORD_SELF;
    default: return is_null(n->label) ? WORD_NULL : 0;
    }
}

static void mark_locals(const node *target, uint32_t self) {
    if (target->kind == NODE_NAME && !(target->flags & NODE_OF_SELF))
        target->symbol->last_use = target->label == self ? IS_SELF : IS_LOCAL;
    for (const node *c = target->child; c && target->kind == NODE_OTHER; c = c->next)
        mark_locals(c, self);
}

/* Moves a binary node to its operator's token, if it has one. Its operands must not have moved. */
static void point_at_operator(const parsed_file *file, node *n) {
    uint32_t right = n->child->next->token;
    for (uint32_t at = right; at > n->token && right - at < LONGEST_OBJECT; at--)
        if (language_spelling(file->tree.lang, file->tokens[at - 1].label) == n->label)
            n->token = at - 1;
}

static void unify_operator(const parsed_file *file, node *n) {
    if (!n->child || !n->child->next) return;
    uint32_t spelling = spelling_of(file->names, n->label);
    if (n->kind == NODE_CALL && spelling == OP_EQUAL && n->flags & NODE_HAS_RECEIVER &&
        !n->child->next->next)
        *n = (node){NODE_BINARY, .label = OP_EQUAL, .token = n->token, .child = n->child,
                    .next = n->next};
    if (n->kind != NODE_BINARY) return;
    if (n->label == label_for("is")) n->label = OP_EQUAL;
    if (n->label == label_for(">>>")) n->label = OP_SHIFT_RIGHT;
    if (spelling == '/') n->label = '/';
}

static void prepare(parsed_file *file, node *n, uint32_t self) {
    if (n->kind == NODE_BINARY && n->child && n->child->next) point_at_operator(file, n);
    bool assigns = n->kind == NODE_ASSIGN && !n->label && file->tree.lang->assignment_declares;
    if (n->kind == NODE_DECLARE || assigns) mark_locals(n->child, self);
    for (node *c = n->child; c; c = c->next)
        if (c->kind != NODE_CLASS && !(c->flags & NODE_IS_ROUTINE)) prepare(file, c, self);
    unify_operator(file, n);
    unify_expression(&file->tree, n, false);
}

static double value_of(const token *t) {
    const char *text = t->text + (*t->text == '-');
    int base = t->length > 2 && *text == '0' ? g_ascii_tolower(text[1]) : 0;
    if (base != 'b' && base != 'o') return number_value(text, t->text + t->length - text);
    double value = 0;
    for (text += 2; text < t->text + t->length && !g_ascii_isalpha(*text); text++)
        if (g_ascii_isdigit(*text)) value = value * (base == 'b' ? 2 : 8) + *text - '0';
    return value;
}

bool read_number(step *out, const parsed_file *file, const node *n) {
    bool negative = node_is(n, NODE_UNARY, '-');
    const node *digits = negative ? n->child : n;
    if (digits->kind != NODE_NUMBER) return false;
    const token *t = &file->tokens[digits->token];
    if (negative && t->label == '-') t++;
    uint32_t label =
        t->kind == TOKEN_NUMBER && digits->label == '0' ? number_label(value_of(t)) : digits->label;
    *out = (step){STEP_NUMBER, negative ? ~label : label, 1,
                  MIN(file->tokens[n->token].start, t->start), t->end};
    return true;
}

/* Whether the node only passes on its one operand. */
static bool is_transparent(const writer *w, const node *n) {
    if (!n->child || n->child->next) return false;
    switch (n->kind) {
    case NODE_UNARY: return n->label == '*' || n->label == '&' || n->label == '+';
    case NODE_JUMP: return n->label == LABEL_RETURN;
    case NODE_CALL: return spelling_of(w->file->names, n->label) == CALL_CONVERTS;
    default: return n->kind == NODE_OTHER || n->kind == NODE_BLOCK;
    }
}

static uint32_t head_of(const node *n) {
    if (word_of(n)) return head_for(STEP_WORD, word_of(n));
    switch (n->kind) {
    case NODE_NAME: return n->symbol->last_use == IS_LOCAL ? STEP_LOCAL : STEP_NAME;
    case NODE_CALL:
        if (n->label == label_for("panic")) return head_for(STEP_JUMP, JUMP_THROW);
        return n->label ? STEP_NAME : STEP_OTHER;
    case NODE_MEMBER: return STEP_NAME;
    case NODE_STRING: return STEP_STRING;
    case NODE_UNARY:
    case NODE_BINARY: return head_for(STEP_OPERATOR, n->label);
    case NODE_DECLARE: return STEP_ASSIGN;
    case NODE_ASSIGN: return head_for(STEP_ASSIGN, n->label);
    case NODE_INDEX: return STEP_INDEX;
    case NODE_IF: return STEP_BRANCH;
    case NODE_LOOP:
    case NODE_EACH: return STEP_LOOP;
    case NODE_JUMP:
        return head_for(STEP_JUMP, n->label == LABEL_RETURN     ? JUMP_RETURN
                                   : n->label == LABEL_BREAK    ? JUMP_BREAK
                                   : n->label == LABEL_CONTINUE ? JUMP_CONTINUE
                                                                : JUMP_THROW);
    default: return STEP_OTHER;
    }
}

/* The order that the normal form gives to operands depends on which names a file declares. */
static void sort_operands(step *operation) {
    uint32_t op = operation->head >> 8, count = 0;
    if (kind_of_step(operation) != STEP_OPERATOR ||
        !(op == OP_EQUAL || op == OP_UNEQUAL || op == OP_AND || op == OP_OR || op == '+' ||
          op == '*' || op == '&' || op == '|' || op == '^'))
        return;
    struct {
        uint64_t key;
        const step *at;
    } operands[MOST_SORTED];
    for (const step *s = operation + 1; s < operation + operation->size; s += s->size) {
        if (count == MOST_SORTED) return;
        /* Tests are not commutative: one guards the next. Else literals go last. */
        uint64_t rank = kind_of_step(s) == STEP_NUMBER || kind_of_step(s) == STEP_STRING ||
                        kind_of_step(s) == STEP_WORD;
        uint64_t key = rank << 32 | s->start;
        uint32_t i = count++;
        for (; i && operands[i - 1].key > key; i--) operands[i] = operands[i - 1];
        operands[i].key = key;
        operands[i].at = s;
    }
    g_autofree step *sorted = g_new(step, operation->size);
    for (uint32_t i = 0, used = 0; i < count; used += operands[i++].at->size)
        memcpy(sorted + used, operands[i].at, operands[i].at->size * sizeof(step));
    memcpy(operation + 1, sorted, (operation->size - 1) * sizeof(step));
}

/* `a.b.c` starts at `a`, but its step is about `c`. */
static const token *token_of(const parsed_file *file, const node *n) {
    const token *t = &file->tokens[n->token];
    if (n->kind != NODE_MEMBER && n->kind != NODE_CALL && n->kind != NODE_NAME) return t;
    for (size_t i = n->token; i < MIN(n->token + LONGEST_OBJECT, file->token_count); i++)
        if (file->tokens[i].label == n->label) return &file->tokens[i];
    return t;
}

static void write_node(writer *w, const node *n);

static void write_operands(writer *w, const node *n) {
    bool branches = n->kind == NODE_IF, loops = n->kind == NODE_LOOP || n->kind == NODE_EACH;
    uint32_t control =
        branches || loops ? w->control << 2 | (loops ? IN_LOOP : IN_BRANCH) : w->control;
    bool has_object = n->kind == NODE_MEMBER || n->flags & NODE_HAS_RECEIVER;
    for (const node *c = n->child; c; c = c->next) {
        if (c == n->child && (n->kind == NODE_EACH || n->kind == NODE_FUNCTION)) continue;
        if (c == n->child && has_object && word_of(c) == WORD_SELF) continue;
        if (c->kind == NODE_CLASS || c->flags & NODE_IS_ROUTINE) continue;
        if (c->kind == NODE_BLOCK)
            *list_push(&w->blocks) = (waiting){c, control, branches ? c != n->child->next : -1};
        else
            write_node(w, c);
    }
}

static void write_node(writer *w, const node *n) {
    while (is_transparent(w, n) && n->child->kind != NODE_BLOCK) n = n->child;
    size_t at = w->out->steps.count;
    step *made = list_push(&w->out->steps);
    if (read_number(made, w->file, n)) return;
    const token *t = token_of(w->file, n);
    *made = (step){head_of(n), n->label, 1, t->start, t->end};
    if (made->head == STEP_LOCAL) made->label = spelling_of(w->file->names, n->label);
    write_operands(w, n);
    w->out->steps.at[at].size = w->out->steps.count - at;
    sort_operands(&w->out->steps.at[at]);
}

static bool says_nothing(const node *n) {
    return n->kind == NODE_CLASS || n->flags & NODE_IS_ROUTINE ||
           (n->kind == NODE_DECLARE && !n->child->next) || (n->kind == NODE_WORD && !word_of(n));
}

static void write_block(writer *w, const node *block, uint32_t control);

static void write_statement(writer *w, const node *n, uint32_t control, bool is_step) {
    routine *r = w->out;
    size_t index = r->statements.count, outer = w->blocks.count, first = r->steps.count;
    *list_push(&r->statements) = (statement){first,        UINT32_MAX,
                                             {NONE, NONE}, w->control = control,
                                             is_step,      node_is(n, NODE_JUMP, LABEL_RETURN)};
    write_node(w, n);
    for (size_t i = first; i < r->steps.count; i++)
        r->statements.at[index].start = MIN(r->statements.at[index].start, r->steps.at[i].start);
    for (size_t i = outer, end = w->blocks.count; i < end; i++) {
        waiting inner = w->blocks.at[i];
        first = r->steps.count;
        write_block(w, inner.block, inner.control);
        if (inner.arm >= 0 && r->steps.count > first)
            r->statements.at[index].arms[inner.arm] = first;
    }
    w->blocks.count = outer;
}

static void write_block(writer *w, const node *block, uint32_t control) {
    bool is_in_loop = (control & 3) == IN_LOOP;
    for (const node *n = block->child; n; n = n->next) {
        if (n->kind == NODE_BLOCK)
            write_block(w, n, control);
        else if (!says_nothing(n))
            write_statement(w, n, control, is_in_loop && n->token < block->child->token);
    }
}

static int by_start(const void *a, const void *b) {
    const statement *x = a, *y = b;
    return ORDER(x->start, y->start) ?: ORDER(x->first, y->first);
}

void write_routine(routine *out, parsed_file *file, node *function, uint32_t self) {
    prepare(file, function, self);
    for (const node *p = function->child->child; p; p = p->next) out->parameters++;
    writer w = {.out = out, .file = file};
    write_block(&w, function->child->next, 0);
    g_free(w.blocks.at);
    out->steps.at = g_renew(step, out->steps.at, out->steps.capacity = out->steps.count);
    out->statements.at =
        g_renew(statement, out->statements.at, out->statements.capacity = out->statements.count);
    list_sort(&out->statements, by_start);
}
