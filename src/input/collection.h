#pragma once
#include "input/store/snippet.h"

#include <akin/akin.h>

/* The part of a submission's name below the folder that it was found in, or all of it. */
const char *collection_relative(const akin_collection *collection, const char *name);
/* The same, less any folders that only wrap the submissions. */
const char *collection_unwrapped(const akin_collection *collection, const char *name);

/* What is known of a submission beside what an akin_submission says. */
typedef struct {
    snippet_facts snippet;
    const char *id;       /* The student's, or NULL. */
    const char *download; /* If its student is known there by name alone; else NULL. */
} provenance;

/* Of the file's submission; NULL unless the file is of this collection. */
const provenance *collection_provenance(const akin_collection *collection, const akin_file *file);
/* What is known of the post that a file is from; NULL unless it is a post of this collection. */
const snippet_facts *collection_post(const akin_collection *collection, const akin_file *file);

/* Later stages depend on this collection, of all that the work has read. */
void collection_note(const akin_collection *collection, const akin_options *options);

/* Whether akin_may_pair is false for any two submissions. */
bool collection_has_exempt(const akin_collection *collection);

/* Whether it is a known student's or in a team. Any other is exempt only as reference work. */
bool collection_has_ties(const akin_collection *collection, size_t submission);

/* What the getters lend, open to change. The bytes of a file's text may be overwritten too.
 * Whoever changes a name or a notice's path calls collection_resort. */
typedef struct {
    akin_submission *submissions;
    akin_file *files; /* The starter code, then each submission's files in turn. */
    akin_notice *skipped, *readings;
    size_t submission_count, file_count, skipped_count, reading_count;
} collection_parts;

collection_parts collection_open(akin_collection *collection);
/* Sorts the submissions and notices again. Those who may not be paired stay so. */
void collection_resort(akin_collection *collection);
/* A copy that lives as long as the collection. NULL stays NULL. */
const char *collection_keep(akin_collection *collection, const char *text);
