/* The limits of reading, each with the reason that is given for what passes it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#define MEGABYTES(count) ((size_t)(count) << 20)

#define FILE_LIMIT MEGABYTES(8)
#define FILE_LIMIT_REASON "larger than the limit of 8 MB for a file"
/* These also hold pictures or a grader's output, which are not kept. */
#define DOCUMENT_LIMIT MEGABYTES(128)
#define DOCUMENT_LIMIT_REASON "larger than the limit of 128 MB for a notebook or a platform's list"
/* So a notebook counts for this much less against a limit on code. */
#define NOTEBOOK_BYTES_PER_CODE 4
#define SUBMISSION_LIMIT MEGABYTES(256)
#define SUBMISSION_LIMIT_REASON "past the limit of 256 MB for a submission"
/* One of many in a folder or download, whose author may wish to stall the check of the rest. */
#define STUDENT_LIMIT MEGABYTES(32)
#define STUDENT_LIMIT_REASON "past the limit of 32 MB of code for one submission among others"
#define STUDENT_ENTRY_LIMIT 50000
#define STUDENT_ENTRY_LIMIT_REASON                                                                 \
    "past the limit of 50,000 entries for one submission among others"
/* Of a notebook or row, less what lies too deep to be code. Each takes up to 200 bytes when it is
 * parsed.
 */
#define VALUE_LIMIT 1000000
#define VALUE_LIMIT_REASON "past the limit of 1,000,000 values for a notebook"
#define TOKEN_LIMIT 2000000
#define TOKEN_LIMIT_REASON "past the limit of 2,000,000 tokens for a file or a student"
/* A larger file is not searched for code that its name does not announce. */
#define GUESS_LIMIT MEGABYTES(1)

#define NESTING_LIMIT 5
#define NESTING_LIMIT_REASON "past the limit of 5 archives inside each other"
#define MEMBER_NAME_LIMIT 1024
#define MEMBER_NAME_LIMIT_REASON "holds a name longer than the limit of 1,024 bytes"
/* Real source code does not pack to a fiftieth. */
#define INFLATION_LIMIT(packed) (MEGABYTES(16) + 50 * (packed))
#define INFLATION_LIMIT_REASON "past the limit of 16 MB plus 50 times the size of its archive"
/* Other formats pack the starter code in every student's folder to almost nothing. */
#define SOLID_INFLATION_LIMIT(packed) (MEGABYTES(64) + 1000 * (packed))
#define SOLID_INFLATION_LIMIT_REASON                                                               \
    "past the limit of 64 MB plus 1,000 times the size of its archive"
#define UNPACKED_CODE_LIMIT MEGABYTES(4096)
#define UNPACKED_CODE_LIMIT_REASON "past the limit of 4 GB of code from all archives"

/* What the archives of one submission, or of one download, may still cost. */
typedef struct {
    size_t archives, entries, bytes;
    const char *reason;
    size_t cache; /* Bytes that may be kept while listing, to spare unpacking them twice. */
    bool is_download;
} allowance;

#define SUBMISSION_ALLOWANCE                                                                       \
    ((allowance){1000, 200000, MEGABYTES(512),                                                     \
                 "past the limit of 1,000 archives, 200,000 entries or 512 MB unpacked for a "     \
                 "submission",                                                                     \
                 MEGABYTES(2), false})
#define DOWNLOAD_ALLOWANCE                                                                         \
    ((allowance){100000, 2000000, MEGABYTES(16384),                                                \
                 "past the limit of 100,000 archives, 2,000,000 entries or 16 GB unpacked for a "  \
                 "download",                                                                       \
                 MEGABYTES(256), true})
