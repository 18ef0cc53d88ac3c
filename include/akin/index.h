/* A collection that is kept in one file, and the questions that it answers. docs/reference.md
 * describes both. akin_collection_read takes an index as it takes any path. akin.h has the
 * conventions, but an index is for one thread at a time. */
#ifndef AKIN_INDEX_H
#define AKIN_INDEX_H

#include <akin/gate.h>
#include <akin/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeping */

enum { AKIN_USUAL_POST_SCORE = 3 };

typedef struct {
    int64_t least_score; /* Of an answer in a Stack Exchange dump. */
    const char *site;    /* The dump's host; NULL to go by its path. */
    FILE *notices;       /* For what was skipped, and how a dump was read. May be NULL. */
    bool replace; /* Other code from a stored place replaces what is stored. Else it fails. */
    akin_ignores *ignores; /* What is left out. May be NULL. */
} akin_add_options;

/* Counts of submissions. */
typedef struct {
    size_t added, replaced, unchanged;
} akin_additions;

/* Stores all of the inputs or none, and makes the index if there is none and it succeeds. Their
 * roles and filters are ignored. The path "-" is a dump on standard input. `how` may be NULL. */
akin_status akin_index_add(akin_additions *out, const char *path, const akin_input *inputs,
                           size_t count, const akin_add_options *how, const akin_options *options,
                           akin_error *err);

/* Erases the submissions with these names or students, or below these folders. If a name fits none,
 * nothing is removed. `names` ends with NULL. */
akin_status akin_index_remove(size_t *removed, const char *path, const char *const *names,
                              akin_error *err);

/* Checks the file, and writes what it holds as a table or JSON. As TSV, it lists the submissions.
 */
akin_status akin_index_info_write(const char *path, FILE *stream, akin_format format,
                                  akin_error *err);

/* Asking */

typedef struct akin_index akin_index;

/* Until it is closed, it answers as the file was at this moment. An index that another model made
 * is first brought up to date. */
akin_status akin_index_open(akin_index **out, const char *path, const akin_options *options,
                            akin_error *err);
void akin_index_close(akin_index *index);

typedef struct {
    const char *text;            /* A sentence; or, if that is NULL, */
    const akin_submission *code; /* a snippet, which is the first file of this. */
    const char *language;        /* Find only entries in it; NULL for all. */
    bool described;              /* Find only entries with a description. */
    bool exact;                  /* Score every entry, not only the likeliest. */
    size_t top;                  /* 0 for 10. */
} akin_query;

/* A function or a snippet. */
typedef struct {
    const char *name;
    const akin_language *language;
    const char *code;
    /* Each may be NULL. Spaces part the tags. */
    const char *title, *text, *tags, *url, *author, *licence;
    float score; /* From 0 to 1. */
} akin_hit;

typedef struct {
    akin_hit *at; /* Best first. */
    size_t count;
} akin_hits;

akin_status akin_index_search(akin_hits **out, akin_index *index, const akin_query *query,
                              const akin_options *options, akin_error *err);
void akin_hits_free(akin_hits *hits);

typedef struct {
    const char *summary; /* NULL if no described entry is close. */
    char **tags;         /* Likeliest first; ends with NULL. */
    akin_hits *grounds;  /* The entries that these rest on. */
} akin_description;

/* `options->threshold` sets the least score that is close. */
akin_status akin_index_describe(akin_description **out, akin_index *index,
                                const akin_submission *code, const akin_options *options,
                                akin_error *err);
void akin_description_free(akin_description *description);

/* These write a table, TSV or a line of JSON. `asked` names the query. */
void akin_hits_write(const akin_hits *hits, const char *asked, FILE *stream, akin_format format);
void akin_description_write(const akin_description *description, const char *asked, FILE *stream,
                            akin_format format);

/* Reads a sentence from each line of a file or pipe. The list ends with NULL. */
akin_status akin_sentences_read(char ***out, const char *path, akin_error *err);
void akin_sentences_free(char **sentences);

#ifdef __cplusplus
}
#endif

#endif
