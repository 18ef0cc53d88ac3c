/* What the fuzz targets share. An input's first line says what kind of thing the rest is. */
#pragma once
#include <akin/akin.h>
#include <akin/gate.h>
#include <glib.h>
#include <string.h>

#define FIXTURE(path) AKIN_SOURCE_DIR "/" path

/* Each target defines these two. `fuzz` returns false if it does not know the kind. */
bool fuzz(const char *kind, const char *bytes, size_t length);
void write_seeds(void);

/* seeds.c */

void seed(const char *kind, const void *bytes, size_t length);
void seed_file(const char *kind, const char *path);
/* A line "---- KIND" starts each of the file's seeds. `kind`, unless NULL, overrides those. */
void seed_sections(const char *kind, const char *path);

/* files.c */

/* A path in a folder that goes when the process ends. It is never freed. */
const char *scratch(const char *name);
/* These write a file, and return its path. */
const char *put(const char *path, const void *bytes, size_t length);
/* For a valid file that is too large to mutate. Each edit is three bytes of offset, a byte of
 * length, and so many bytes to write there. A length of 255 cuts the file off there instead. */
const char *put_edited(const char *path, GBytes *original, const char *edits, size_t length);
GBytes *get(const char *path);
/* Removes a file or a folder, if it is there. */
void discard(const char *path);
/* A stream that keeps nothing. */
FILE *nowhere(void);

/* uses.c */

extern const akin_options one_thread;

/* Whether a call succeeded. One that failed must have said why. */
bool succeeded(akin_status status, akin_error *err);
/* Holds a file to what collection.h promises. */
void inspect_file(const akin_file *file);
/* Reads and inspects a collection. NULL if it is refused. */
akin_collection *read_inputs(const akin_input *inputs, size_t count);
#define READ(...)                                                                                  \
    read_inputs((akin_input[]){__VA_ARGS__},                                                       \
                sizeof((akin_input[]){__VA_ARGS__}) / sizeof(akin_input))
/* Seven small files in three languages, some of them twins. */
const akin_collection *samples(void);

/* Scores all pairs, and writes them in the format that `choice` picks. */
void check_and_report(const akin_collection *collection, akin_options options, size_t choice);
void review_and_report(const akin_duplicates *found, const akin_baseline *baseline, size_t choice);
/* Gives the collection, unless NULL, to the verb that `choice` picks. What a reader lets through
 * must do no harm there. */
void use_collection(akin_collection *collection, size_t choice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_collection, akin_collection_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_result, akin_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(akin_duplicates, akin_duplicates_free)
