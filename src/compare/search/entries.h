/* An entry is what a search finds: a snippet, a function, or a file that has no functions. */
#pragma once
#include "compare/search/compact.h"
#include "compare/search/form.h"
#include "compare/search/terms.h"
#include "input/store/snippet.h"

/* Raise it with any change to what is derived from a file. Each index then derives it anew. */
enum { RECIPE = 1 };

enum { BRIEF_IS_LIVE = 1, BRIEF_IS_DESCRIBED = 2 };

/* What a search reads of every entry. All zeros once the entry is removed. */
typedef struct {
    uint64_t signs[SIGN_WORDS];
    token_form form;
    uint32_t language; /* See language_label. */
    uint32_t flags;
} brief;

typedef struct {
    brief brief;
    uint8_t nibbles[NIBBLE_BYTES];
    uint32_t start, end, doc_start, doc_end; /* Bytes of its file. */
    term_list terms;
} index_entry;

typedef LIST(index_entry) index_entries;

uint32_t language_label(const akin_language *about);

/* One for each thread. */
typedef struct entry_reader entry_reader;

entry_reader *entry_reader_new(const model *m);
void entry_reader_free(entry_reader *r);

/* The caller frees `.at`, and each entry's terms. */
index_entries entries_of(entry_reader *r, const akin_file *file, const snippet_facts *facts);

/* A query, in the terms of the entries. */
typedef struct {
    probe probe;
    token_form form;
    size_t tokens;   /* 0 for a sentence. */
    term_list terms; /* Of a sentence. The caller frees `.at`. */
} question;

question question_of_code(entry_reader *r, const akin_file *file);
question question_of_sentence(entry_reader *r, const char *text);
