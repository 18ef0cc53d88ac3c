/* For the tests of what is read: fixtures that are archives, and what a collection should be. */
#pragma once
#include "support.h"

#include <archive.h>
#include <archive_entry.h>

#define CODE "x = 1\n"
#define PATH(name) ((akin_input){.path = (name)})
#define BASE(name) ((akin_input){.role = AKIN_INPUT_BASE, .path = (name)})
#define AGAINST(name) ((akin_input){.role = AKIN_INPUT_REFERENCE, .path = (name)})
#define FILES(name) ((akin_input){.role = AKIN_INPUT_FILES, .path = (name)})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Takes the collection. */
void assert_read_as(akin_collection *taken, const char *expected);
/* The same, but `part` is only some of the description. */
void assert_read_with(akin_collection *taken, const char *part);
/* A line "NAME|STUDENT|FULL NAME|LABEL|TIME|NUMBER OF FILES" for each submission. */
void assert_people(const akin_collection *collection, const char *expected);
/* One of the sentences on how it was read, as "PATH: SENTENCE", holds `part`. */
void assert_explained(const akin_collection *collection, const char *part);
void assert_refused(akin_input input, akin_status status, const char *cause);
size_t place_named(const akin_collection *collection, const char *name);

/* Writes CODE to each file in the folder. */
void put_files(const char *folder, const char *const *names);
/* Writes random_program(seed, 6) after `before`. */
void put_random(const char *path, const char *before, uint32_t seed);

/* The extension tells the format. `options` are libarchive's, and may be NULL. */
struct archive *archive_begin(const char *path, const char *options);
void archive_put(struct archive *writer, const char *name, const void *bytes, size_t length);
void archive_end(struct archive *writer);
/* An archive of CODE under each name. */
void put_archive(const char *path, const char *const *names);
/* An archive of all that is below `folder`. */
void pack(const char *path, const char *folder);
