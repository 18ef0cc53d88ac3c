/* The SQLite file. The first failure sticks and makes all later calls do nothing, so a run of
 * statements is checked once, at its end. */
#pragma once
#include <akin/akin.h>
#include <glib.h>
#include <sqlite3.h>

enum { STORE_FORMAT = 1 };

typedef struct {
    sqlite3 *db;
    char *path;
    bool is_new;            /* There was no file until it was opened. */
    GHashTable *statements; /* By the address of their text. */
    akin_status status;
    akin_error error;
} store;

/* Whether the file is a database of SQLite's, be it an index or not. */
bool is_database(const char *path);

/* The caller closes `s` whatever happens. */
void store_open(store *s, const char *path, bool may_create);
/* Undoes what is not committed, and returns the first failure. */
akin_status store_close(store *s, akin_error *err);
/* After a failure: deletes a new file, unless another program uses it or has added to it. */
void store_unmake(store *s);
akin_status store_status(const store *s, akin_error *err);

void store_fail(store *s, akin_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);
void store_fail_as_damaged(store *s);
/* Takes what a call of SQLite's returned. True if nothing has failed so far. */
bool store_accepts(store *s, int code);

/* Reads the whole file, to find damage to its structure. */
void store_verify(store *s);
/* Waits for any other writer, and refuses a damaged file. */
void store_begin_writing(store *s);
/* Rewrites the file and empties its log, so that nothing deleted remains in either. */
void store_scrub(store *s);

typedef struct {
    int type;
    int64_t number; /* Or the length of a blob. */
    const void *bytes;
} sql_value;

#define SQL_INT(x) ((sql_value){SQLITE_INTEGER, (int64_t)(x), NULL})
#define SQL_TEXT(x) ((sql_value){SQLITE_TEXT, 0, (x)})
#define SQL_BLOB(x, length) ((sql_value){SQLITE_BLOB, (int64_t)(length), (x)})
#define WITH(...) ((const sql_value[]){__VA_ARGS__})

/* `sql` is a literal, and has one use at a time. There is a value for each of its parameters, whose
 * bytes are borrowed. */
sqlite3_stmt *store_query(store *s, const char *sql, const sql_value *values);
/* False at the end, or after a failure. */
bool store_step(store *s, sqlite3_stmt *rows);
/* Runs it to its end. Returns the first column of its last row, or 0. */
int64_t store_do(store *s, const char *sql, const sql_value *values);

static inline const char *column_text(sqlite3_stmt *row, int column) {
    return (const char *)sqlite3_column_text(row, column);
}
