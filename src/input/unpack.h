/* Reads an archive from front to back, in memory, with libarchive. */
#pragma once
#include "input/entry.h"

#include <archive.h>
#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* All zeros is closed. It belongs to the thread that opened it. */
typedef struct {
    const entry *of;
    struct archive *reader;
    struct archive_entry *header; /* Of the member at `next` - 1. */
    size_t next, retries;
    const char *fault; /* What is wrong, where libarchive does not say or goes on; or NULL. */
    locale_t locale_before;
} unpacker;

/* `archive` lies on disk or has its bytes. Any failure shows in the first unpacker_next. */
void unpacker_open(unpacker *u, const entry *archive);
void unpacker_close(unpacker *u);
/* Steps to the next member, past any damaged header. Returns ARCHIVE_OK, ARCHIVE_EOF or
 * ARCHIVE_FATAL. */
int unpacker_next(unpacker *u);
bool unpacker_has_format(const unpacker *u, int format);

/* Has the reader undo each compression that needs no other program. */
void unpack_enable_compressions(struct archive *reader);
/* What last went wrong. */
const char *unpack_error(struct archive *reader);
