/* Checks a port: which function of one tree is which of another, what each lacks, and where the
 * pairs differ.
 *
 *     akin_collection_read (two AKIN_INPUT_SUBMISSION) -> akin_port_check -> akin_port_write
 *
 * The conventions are those of akin.h. */
#ifndef AKIN_PORT_H
#define AKIN_PORT_H

#include <akin/evidence.h>
#include <akin/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    akin_region region;
    const char *name;
    const char *owner; /* Its class, or NULL. */
    bool is_test;      /* Never set if a side has nothing but tests. */
} akin_port_function;

typedef enum {
    AKIN_DIFFERS_IN_CONSTANT = 0, /* The sides have two numbers in one place, */
    AKIN_DIFFERS_IN_TEXT,         /* or two short strings, */
    AKIN_DIFFERS_IN_OPERATOR,     /* or two operators, */
    AKIN_DIFFERS_IN_NAME,         /* or two names, such as `min` and `max`. */
    AKIN_DIFFERS_IN_CONDITION,    /* One side's test has a part that the other's lacks. */
    AKIN_DIFFERS_IN_BRANCH,       /* One side has a branch that the other lacks, */
    AKIN_DIFFERS_IN_STATEMENT,    /* or a call or an assignment. */
} akin_difference_kind;

/* The word for it in reports, such as "constant". */
const char *akin_difference_name(akin_difference_kind kind);

typedef struct {
    /* The line that shows it: the definition, for a named constant. On the side that lacks
     * something, the line next to where it would stand. */
    akin_region line;
    const char *text; /* What differs, as the code spells it; NULL on the side that lacks it. */
} akin_difference_side;

typedef struct {
    akin_difference_kind kind;
    akin_difference_side sides[2];
} akin_difference;

typedef enum {
    AKIN_PORT_PAIRED = 0, /* No difference was found. */
    AKIN_PORT_DRIFTED,
    AKIN_PORT_REWORKED, /* A pair, but written so differently that only its numbers were compared.
                         */
    AKIN_PORT_UNSURE,   /* Each is the other's best, with a score below the threshold. */
    AKIN_PORT_ONLY_A,
    AKIN_PORT_ONLY_B,
    AKIN_PORT_STATE_COUNT
} akin_port_state;

/* Two functions, or one that the other side lacks. */
typedef struct {
    akin_port_state state;
    const akin_port_function *sides[2]; /* One may be NULL. */
    float score;                        /* From 0 to 1; 0 for a function alone. */
    const akin_difference *drifts;      /* In the order of the code. */
    size_t drift_count;
    bool in_tests;
} akin_port_entry;

typedef struct {
    const akin_collection *collection;
    const akin_submission *sides[2];
    size_t function_counts[2];
    /* Pairs, best first, then what only the first side has, then the second, each by its place. */
    const akin_port_entry *entries;
    size_t entry_count;
    size_t counts[AKIN_PORT_STATE_COUNT];      /* Of the entries outside tests, */
    size_t test_counts[AKIN_PORT_STATE_COUNT]; /* and of those in them. */
    size_t short_ones;          /* Unpaired, but below `least_lines`, and so no entry. */
    float threshold;            /* The least score of a pair. */
    const akin_notice *notices; /* The files whose functions could not be found. */
    size_t notice_count;
} akin_port;

typedef struct {
    uint32_t sides[2];    /* Two submissions. Swapping them only swaps the result's sides. */
    uint32_t least_lines; /* A shorter function is not listed as missing. */
} akin_port_options;

/* Of `options`, which may be NULL, it heeds the threshold, model, jobs and progress. The result
 * borrows `collection`. AKIN_EEMPTY if a side has no function. */
akin_status akin_port_check(akin_port **out, const akin_collection *collection,
                            const akin_port_options *wanted, const akin_options *options,
                            akin_error *err);
void akin_port_free(akin_port *port);

/* Flushes `stream`. */
akin_status akin_port_write(const akin_port *port, FILE *stream, const akin_report_options *options,
                            akin_error *err);

#ifdef __cplusplus
}
#endif

#endif
