/* SupLearn: a tree's nodes in depth-first order, with a space and a tower for each language. */
#include "compare/methods/methods.h"
#include "compare/methods/onespace/network.h"
#include "compare/methods/onespace/words.h"

static void write_node(GString *out, const node *n) {
    static const char DIGITS[] = "0123456789abcdef";
    g_string_append_c(out, (char)('A' + n->kind));
    for (uint32_t rest = n->label; rest; rest >>= 4) g_string_append_c(out, DIGITS[rest & 15]);
    g_string_append_c(out, ' ');
}

static void write_subtree(GString *out, const node *n) {
    write_node(out, n);
    for (const node *c = n->child; c; c = c->next) write_subtree(out, c);
}

/* A sentence for each inner node: its parent, itself and its children. */
static void write_family(GString *out, const node *parent, const node *n) {
    if (!n->child) return;
    write_node(out, parent);
    write_node(out, n);
    for (const node *c = n->child; c; c = c->next) write_node(out, c);
    end_sentence(out);
    for (const node *c = n->child; c; c = c->next) write_family(out, n, c);
}

static void write_tree(GString *out, G_GNUC_UNUSED const akin_submission *s, const node *form) {
    write_subtree(out, form);
}

static void write_families(GString *out, G_GNUC_UNUSED const akin_submission *s, const node *form) {
    for (const node *root = form->child; root; root = root->next) write_family(out, form, root);
}

static const network_design design = {.parses = true,
                                      .is_separate = true,
                                      .has_towers = true,
                                      .write = write_tree,
                                      .contexts = write_families};

const method suplearn_method = NETWORK_METHOD(
    "suplearn", "SupLearn: vectors of tree nodes, and a BiLSTM for each language.", &design);
