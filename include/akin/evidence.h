/* What a pair shares, and why that is unusual. akin.h has the conventions. */
#ifndef AKIN_EVIDENCE_H
#define AKIN_EVIDENCE_H

#include <akin/check.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const akin_file *file;
    uint32_t start, end;               /* Bytes of file->text; `end` is one past the last. */
    uint32_t first_line, first_column; /* From 1; columns count characters. */
    uint32_t last_line, last_column;   /* Of the last character. */
} akin_region;

typedef struct {
    akin_region a, b;
    uint32_t a_tokens, b_tokens; /* Tokens in each region, less starter code. */
    /* NULL for a passage. Else "constant", "text", "operation", "call" or "loop": the two regions
     * are lines that hold the same one. Such matches come most telling first, and may share a line.
     */
    const char *kind;
} akin_match;

typedef struct {
    const akin_match *matches; /* In the order of side a. Regions of one side never overlap. */
    size_t match_count;
    uint32_t a_matched, b_matched; /* Sums over the matches. */
    uint32_t a_tokens, b_tokens;   /* Each side's size, less starter code. */
    const char *grounds; /* NULL, or lines of text: what decided, for a method that reads words. */
} akin_evidence;

/* Finds what two different submissions share, leaving out what most of the collection has, unless
 * the two are equals, or are flagged and share nothing else. */
akin_evidence *akin_result_explain(const akin_result *result, uint32_t a, uint32_t b);
void akin_evidence_free(akin_evidence *evidence);

/* Reasons: the evidence in plain words. They name no third submission, and claim no guilt. */

typedef enum {
    AKIN_REASON_EQUAL = 0, /* The two differ at most in names, layout and comments. */
    AKIN_REASON_PASSAGE,   /* A matched passage, and how few others have it. */
    AKIN_REASON_RENAMED,   /* Names differ consistently: see `renamings`. */
    AKIN_REASON_MOVED,     /* A passage stands in another place. */
    AKIN_REASON_INSERTED,  /* One side has statements inside a passage that the other lacks. */
    AKIN_REASON_COMMENT,   /* These five: both have it, and few others or none. */
    AKIN_REASON_TYPO,
    AKIN_REASON_CONSTANT,
    AKIN_REASON_TEXT,
    AKIN_REASON_NAME,
    AKIN_REASON_LOOK_ALIKE, /* A name has letters of another script, or invisible ones. */
    AKIN_REASON_CLASS,      /* How alike the pairs that are not flagged are. */
} akin_reason_kind;

typedef struct {
    akin_reason_kind kind;
    const char *sentence; /* It calls the sides A and B, and may quote their code. */
    akin_region a, b;     /* Where to look. `file` is NULL on a side that has no such place. */
} akin_reason;

typedef struct {
    const char *a, *b; /* A name, and what stands in its place on the other side. */
    uint32_t uses;
} akin_renaming;

/* Two files that matches join. */
typedef struct {
    const akin_file *a, *b;
    uint32_t a_matched, b_matched;
    uint32_t a_tokens, b_tokens; /* Each file's size, less starter code. */
    float score;                 /* The matched share of the two together. */
} akin_file_pair;

#define AKIN_UNCOUNTED UINT32_MAX

typedef struct {
    const akin_evidence *evidence;
    /* For each match: at most so many other people have that passage. AKIN_UNCOUNTED for a line, or
     * a passage too broken to look for. */
    const uint32_t *others;
    const akin_reason *reasons; /* Most telling first. */
    size_t reason_count;
    const akin_renaming *renamings; /* Most used first. */
    size_t renaming_count;
    const akin_file_pair *files; /* Most matched first. */
    size_t file_count;
} akin_case;

/* The evidence of a pair of a "was it copied?" result, with its reasons. The first call reads the
 * whole collection once more. Threads may call it at once. */
akin_case *akin_result_case(const akin_result *result, uint32_t a, uint32_t b);
void akin_case_free(akin_case *c);

#ifdef __cplusplus
}
#endif

#endif
