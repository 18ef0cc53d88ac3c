/* What the parts that word a pair's case share. Each adds its reasons, most telling first. */
#pragma once
#include "evidence/passages.h"
#include "reasons/background.h"

typedef struct {
    akin_case made; /* First, as this is what the caller gets. */
    LIST(akin_reason) reasons;
    LIST(akin_renaming) renamings;
    LIST(akin_file_pair) files;
    uint32_t *others;
    GStringChunk *strings;

    /* While it is being made. */
    const background *class;
    const program *sides[2];
    passage *passages; /* For each match. */
} draft_case;

/* `spans` has a place in each side, or NULL. */
void add_reason(draft_case *d, akin_reason_kind kind, const token_span *a, const token_span *b,
                const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Text on one line, shortened and in quotation marks. The case owns it. */
const char *quoted(draft_case *d, const char *text, size_t length);
/* The same, of a side's tokens. */
const char *quoted_tokens(draft_case *d, int side, token_span span);
/* "No other submission has", "1 other submission has" and so on. The case owns it. */
const char *others_have(draft_case *d, uint32_t others);

/* edits.c: names that differ, and statements that were inserted or moved. */
void add_edits(draft_case *d);
/* quirks.c: the unusual comments, typos, constants, texts and names that both have. */
void add_quirks(draft_case *d);
/* look_alikes.c */
void add_look_alikes(draft_case *d);
