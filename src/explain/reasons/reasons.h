/* What the parts that word a pair's case share. Each adds its reasons, most telling first. */
#pragma once
#include "explain/evidence/passages.h"
#include "explain/reasons/background.h"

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
    bool shows_common; /* As in case_facts. */
    passage *passages; /* For each match. */
    uint32_t *usual,
        *fewest;            /* For each match: the others who have a usual part, and a rare one. */
    uint32_t *match_of[2];  /* For each token: its match, from 1, or 0. */
    GHashTable *origins[2]; /* Made when they are first asked for. */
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

/* Whether few enough others have all of a match for it to be worth a sentence. */
bool is_telling(const draft_case *d, size_t match);

/* origins.c: whose a name is, by any of its tokens. */
typedef enum { NAME_OF_LIBRARY, NAME_OF_A_VALUE, NAME_DECLARED } name_origin;
name_origin origin_of(draft_case *d, int side, uint32_t token_index);

/* edits.c: names that differ, and statements that were inserted or moved. */
void add_edits(draft_case *d);
/* quirks.c: the unusual comments, typos, constants, texts and names that both have. */
void add_quirks(draft_case *d);
/* look_alikes.c */
void add_look_alikes(draft_case *d);
