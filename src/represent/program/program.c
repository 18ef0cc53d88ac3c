/* Reads a submission's files as one program, so it makes no difference which file holds what. */
#include "represent/program/program.h"

#include "base/order.h"
#include "represent/program/starter.h"
#include "represent/program/steps.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const akin_language *language;
    node *tree;
    uint64_t outline; /* A hash of its tokens, without names. 0 if it is all starter code. */
    uint32_t code_tokens, index;
} parsed_file;

struct program_reader {
    const starter_code *base;
    syntax_reader *syntax;
    pool nodes;
    LIST(parsed_file) files;
};

program_reader *program_reader_new(const starter_code *base) {
    program_reader *reader = g_new0(program_reader, 1);
    reader->base = base;
    reader->syntax = syntax_reader_new();
    return reader;
}

void program_reader_free(program_reader *reader) {
    syntax_reader_free(reader->syntax);
    pool_clear(&reader->nodes);
    g_free(reader->files.at);
    g_free(reader);
}

/* Added to labels, so that languages of two families have nothing in common. */
static uint32_t family_label(const akin_language *lang) {
    return (uint32_t)XXH3_64bits(lang->family, strlen(lang->family));
}

/* The place of the family's first language. */
static uint8_t family_number(const akin_language *lang) {
    uint8_t i = 0;
    while (strcmp(akin_language_at(i)->family, lang->family) != 0) i++;
    return i;
}

static void append_tokens(program *p, const syntax *parsed, uint32_t family) {
    /* Names that share a slot hide each other's last use; the chain finds it all the same. */
    enum { SLOTS = 64, RING = FARTHEST_USE + 1 };
    uint32_t latest[SLOTS] = {0}, earlier[RING], labels[RING], place = 0;
    list_reserve(&p->tokens, p->tokens.count + parsed->token_count);
    for (size_t i = 0; i < parsed->token_count; i++) {
        const token *t = &parsed->tokens[i];
        program_token *made = list_push(&p->tokens);
        *made = (program_token){t->label + family, t->start, t->end, .kind = t->kind};
        made->is_brace = t->label == '{' || t->label == '}';
        if (!token_is_code(t->kind) || made->is_brace) continue;
        place++;
        if (t->kind != TOKEN_NAME) continue;
        uint32_t *slot = &latest[mix(0, t->label) % SLOTS], use = *slot;
        while (use && place - use < RING && labels[use % RING] != t->label)
            use = earlier[use % RING];
        if (use && place - use < RING) made->last_use = place - use;
        labels[place % RING] = t->label;
        earlier[place % RING] = *slot;
        *slot = place;
    }
}

static parsed_file read_file(program *p, program_reader *reader, size_t index) {
    const akin_file *file = &p->submission->files[index];
    uint32_t first = p->tokens.count;
    syntax parsed = syntax_read(reader->syntax, file, &reader->nodes, first);
    append_tokens(p, &parsed, family_label(file->language));
    p->file_tokens[index + 1] = p->tokens.count;
    p->over_budget[index] = parsed.over_budget;
    if (reader->base && parsed.token_count)
        starter_code_mark(reader->base, p->tokens.at + first, parsed.token_count, file->text);

    parsed_file result = {file->language, parsed.tree, 0, 0, index};
    for (size_t i = first; i < p->tokens.count; i++) {
        const program_token *t = &p->tokens.at[i];
        p->code_tokens += token_is_code(t->kind);
        if (!token_counts(t)) continue;
        result.code_tokens++;
        result.outline = mix(result.outline, t->kind == TOKEN_NAME ? 0 : t->label);
    }
    p->own_tokens += result.code_tokens;
    return result;
}

/* An order that the files' names do not affect. */
static int compare_files(const void *a, const void *b) {
    const parsed_file *x = a, *y = b;
    return strcmp(x->language->family, y->language->family) ?: ORDER(x->outline, y->outline);
}

/* Joins the files of one family, from `file` on, and returns the first file of the next. */
static parsed_file *add_family(program *p, program_reader *reader, parsed_file *file, node *all,
                               uint32_t *most_tokens) {
    const akin_language *first = file->language;
    node *root = node_new(&reader->nodes, NODE_BLOCK, 0, file->tree, NULL), **tail = &root->child;
    uint32_t tokens = 0;
    for (const parsed_file *end = reader->files.at + reader->files.count;
         file < end && strcmp(file->language->family, first->family) == 0; file++) {
        for (*tail = file->tree->child; *tail;) tail = &(*tail)->next;
        if (file->code_tokens) p->identity = mix(p->identity, file->outline);
        tokens += file->code_tokens;
    }
    if (!tokens) return file;
    uint8_t *slot = &p->families[p->family_count++];
    if (tokens > *most_tokens) {
        *slot = p->families[0];
        slot = p->families;
        p->is_parsed = first->parsed;
    }
    *slot = family_number(first);
    *most_tokens = MAX(*most_tokens, tokens);

    normalise(&(normal_tree){.root = root, .nodes = &reader->nodes, .lang = language_load(first)});
    if (reader->base) drop_starter_code(root, p);
    write_steps(p, root, family_label(first));
    root->label = family_label(first);
    all->child = node_join(all->child, root);
    return file;
}

const node *program_read(program *out, program_reader *reader, const akin_submission *submission) {
    size_t count = submission->file_count;
    *out = (program){
        .submission = submission,
        .file_tokens = g_new0(uint32_t, count + 1),
        .file_order = g_new0(uint32_t, count),
        .over_budget = g_new0(bool, count),
        .families = g_new0(uint8_t, count),
    };
    pool_clear(&reader->nodes);
    reader->files.count = 0;
    for (size_t i = 0; i < count; i++) *list_push(&reader->files) = read_file(out, reader, i);
    node *all = node_new(&reader->nodes, NODE_BLOCK, 0, &(node){0}, NULL);
    if (!count) return all;

    qsort(reader->files.at, count, sizeof(parsed_file), compare_files);
    for (size_t i = 0; i < count; i++) out->file_order[i] = reader->files.at[i].index;
    uint32_t most_tokens = 0;
    for (parsed_file *file = reader->files.at; file < reader->files.at + count;)
        file = add_family(out, reader, file, all, &most_tokens);
    return all;
}

void program_clear(program *p) {
    g_free(p->tokens.at);
    g_free(p->steps.at);
    g_free(p->file_tokens);
    g_free(p->file_order);
    g_free(p->over_budget);
    g_free(p->families);
}

bool share_a_family(const program *a, const program *b) {
    for (size_t i = 0; i < a->family_count; i++)
        if (memchr(b->families, a->families[i], b->family_count)) return true;
    return false;
}

size_t program_file_of(const program *p, uint32_t token_index) {
    return FIRST_WHERE(i, 0, p->submission->file_count - 1, p->file_tokens[i + 1] > token_index);
}
