/* Reads an archive from front to back, in memory, with libarchive. */
#pragma once
#include "input/entry.h"

#include <archive.h>
#include <locale.h>

/* All zeros is closed. It belongs to the thread that opened it. */
typedef struct {
    const entry *of;
    struct archive *reader;
    struct archive_entry *header; /* Of the member at `next` - 1. */
    size_t next;
    locale_t locale_before;
} unpacker;

/* `archive` lies on disk or has its bytes. Any failure shows in the first unpacker_next. */
void unpacker_open(unpacker *u, const entry *archive);
void unpacker_close(unpacker *u);
/* Steps to the next member. Returns ARCHIVE_OK, ARCHIVE_EOF or ARCHIVE_FATAL. */
int unpacker_next(unpacker *u);

/* Has the reader undo each compression that needs no other program. */
void unpack_enable_compressions(struct archive *reader);
/* What last went wrong. */
const char *unpack_error(struct archive *reader);
