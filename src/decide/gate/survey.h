/* The copies of a result, laid out for comparing with a baseline. */
#pragma once
#include "decide/gate/samples.h"

typedef struct {
    const akin_file *file;
    char *path;          /* From the root. */
    bool wants_samples;  /* See survey_sample. */
    sample_list samples; /* Empty until then. */
} surveyed_file;

typedef struct surveyed_copy {
    const akin_clone_class *class;
    const akin_clone *clone;
    bool is_near_miss; /* Then it is no container of a true copy. */
    surveyed_file *in;
    const struct surveyed_copy *container; /* The outermost copy that it lies within, or NULL. */
    sample *samples;                       /* Those of its file that lie within it. */
    size_t sample_count;
    const baseline_entry *known_by; /* NULL if it is new. */
    bool keeps_entry;               /* It is part of what `known_by` knows, which is kept whole. */
} surveyed_copy;

typedef struct {
    surveyed_file *files;
    size_t file_count;
    GHashTable *by_path;        /* To a surveyed_file. */
    LIST(surveyed_copy) copies; /* Class by class. */
    surveyed_copy *
        *order; /* By file and place, but those with a container, then near misses, last. */
    const char *root;
    unsigned jobs;
} survey;

/* `near_misses` may be NULL. */
survey survey_of(const akin_duplicates *found, const akin_duplicates *near_misses, const char *root,
                 unsigned jobs);
/* Samples the files that want it and are not sampled yet. */
void survey_sample(survey *s);
void survey_clear(survey *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

/* What became of an entry. */
typedef enum {
    FATE_GONE = 0,
    FATE_MATCHED, /* It vouches for a copy, or most of it for parts of copies. */
    FATE_ALONE,   /* Its code is still there, but is no copy. */
    FATE_UNREAD,  /* Its file exists, and was not among the inputs. */
} entry_fate;

/* Sets `known_by` of each copy. Returns the fate of each entry; g_free releases that. */
entry_fate *survey_recognise(survey *s, const akin_baseline *baseline);
