#include "input/store/store.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEADER_BYTES = 100, VERSION_AT = 60, APPLICATION_AT = 68, PATIENCE_MS = 30000 };

/* docs/formats.md explains it. The application's id spells "akin". */
static const char SCHEMA[] =
    "PRAGMA page_size = 16384; BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS submissions(id INTEGER PRIMARY KEY, place TEXT NOT NULL UNIQUE,"
    " digest INTEGER NOT NULL, is_snippet INTEGER NOT NULL, name TEXT NOT NULL, path TEXT,"
    " student TEXT, full_name TEXT, label TEXT, time TEXT, problem TEXT, title TEXT, text TEXT,"
    " tags TEXT, url TEXT, author TEXT, licence TEXT, student_id TEXT, download TEXT,"
    " root_length INTEGER, wrapper_length INTEGER);"
    "CREATE INDEX IF NOT EXISTS submissions_by_digest ON submissions(digest);"
    "CREATE TABLE IF NOT EXISTS files(id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " submission INTEGER NOT NULL, place TEXT NOT NULL, path TEXT NOT NULL,"
    " own_length INTEGER NOT NULL, language TEXT NOT NULL, sha256 TEXT, cells BLOB,"
    " code TEXT NOT NULL);"
    "CREATE INDEX IF NOT EXISTS files_by_submission ON files(submission);"
    "CREATE TABLE IF NOT EXISTS derivation(model INTEGER NOT NULL, recipe INTEGER NOT NULL);"
    "CREATE TABLE IF NOT EXISTS entries(id INTEGER PRIMARY KEY, file INTEGER NOT NULL,"
    " start INTEGER, stop INTEGER, doc_start INTEGER, doc_stop INTEGER, described INTEGER,"
    " vector BLOB);"
    "CREATE INDEX IF NOT EXISTS entries_by_file ON entries(file);"
    "CREATE TABLE IF NOT EXISTS blocks(id INTEGER PRIMARY KEY, live INTEGER, briefs BLOB);"
    "CREATE TABLE IF NOT EXISTS words(id INTEGER PRIMARY KEY, postings BLOB);"
    "PRAGMA application_id = 0x616b696e; PRAGMA user_version = 1; COMMIT";

void store_fail(store *s, akin_status status, const char *format, ...) {
    if (s->status) return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    s->status = fail(&s->error, status, "%s", message);
}

void store_fail_as_damaged(store *s) {
    store_fail(s, AKIN_EINVAL, "the index %s is damaged; restore it, or make a new one", s->path);
}

bool store_accepts(store *s, int code) {
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        store_fail_as_damaged(s);
    } else if (code == SQLITE_BUSY) {
        store_fail(s, AKIN_EIO, "another program is writing to the index %s; try again", s->path);
    } else if (code != SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE) {
        int cause =
            code == SQLITE_IOERR || code == SQLITE_CANTOPEN ? sqlite3_system_errno(s->db) : 0;
        store_fail(s, AKIN_EIO, "cannot use the index %s: %s", s->path,
                   cause ? g_strerror(cause) : sqlite3_errstr(code));
    }
    return !s->status;
}

akin_status store_status(const store *s, akin_error *err) {
    if (s->status && err) *err = s->error;
    return s->status;
}

static void run_script(store *s, const char *sql) {
    if (!s->status) store_accepts(s, sqlite3_exec(s->db, sql, NULL, NULL, NULL));
}

/* As a URI, since SQLite gives some plain names a meaning. It touches nothing yet. */
static int connect_to(sqlite3 **db, const char *path, int flags, const char *parameters) {
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri =
        g_strconcat("file:", *path == '/' ? "" : "./", escaped, parameters, NULL);
    return sqlite3_open_v2(uri, db, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL);
}

/* Through SQLite, since closing a descriptor of one's own would release the process's locks. */
static bool read_header(char header[HEADER_BYTES], sqlite3 *db) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    return file && file->pMethods && !file->pMethods->xRead(file, header, HEADER_BYTES, 0) &&
           memcmp(header, "SQLite format 3", 16) == 0;
}

bool is_database(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return false;
    sqlite3 *db;
    char header[HEADER_BYTES];
    bool is_one = !connect_to(&db, path, SQLITE_OPEN_READONLY, "") && read_header(header, db);
    sqlite3_close(db);
    return is_one;
}

static void refuse_foreign(store *s) {
    store_fail(s, AKIN_EINVAL, "%s is not an index of akin's", s->path);
}

static void refuse_newer(store *s, int64_t format) {
    if (format > STORE_FORMAT)
        store_fail(s, AKIN_EINVAL, "the index %s was written by a newer akin; upgrade to use it",
                   s->path);
}

/* Comes before any statement, which might replay another program's journal. */
static void check_header(store *s) {
    char header[HEADER_BYTES];
    if (!read_header(header, s->db) || memcmp(header + APPLICATION_AT, "akin", 4) != 0) {
        refuse_foreign(s);
        return;
    }
    uint32_t format;
    memcpy(&format, header + VERSION_AT, sizeof format);
    refuse_newer(s, GUINT32_FROM_BE(format));
}

/* Where no log exists, and none can be made or cleared away, the file is all there is. */
static bool is_frozen(const char *path, mode_t mode) {
    g_autofree char *real = realpath(path, NULL);
    if (!real) return false;
    g_autofree char *folder = g_path_get_dirname(real), *log = g_strconcat(real, "-wal", NULL);
    bool may_write = (mode & 0222) && access(real, W_OK) == 0 && access(folder, W_OK) == 0;
    return !may_write && access(log, F_OK) != 0;
}

static void finalise(void *statement) { sqlite3_finalize(statement); }

void store_open(store *s, const char *path, bool may_create) {
    *s = (store){.path = g_strdup(path),
                 .statements = g_hash_table_new_full(NULL, NULL, NULL, finalise)};
    struct stat file = {0};
    bool exists = stat(path, &file) == 0;
    s->is_new = !exists;
    if (!exists && !may_create)
        store_fail(s, AKIN_EIO, "cannot read the index %s: %s", path, g_strerror(errno));
    if (exists && !S_ISREG(file.st_mode)) refuse_foreign(s);
    int flags = SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0);
    if (s->status ||
        !store_accepts(s, connect_to(&s->db, path, flags,
                                     is_frozen(path, file.st_mode) ? "?immutable=1" : "")))
        return;
    if (file.st_size || !may_create) check_header(s);
    sqlite3_busy_timeout(s->db, PATIENCE_MS);
    /* An index may come from anyone, and a view or trigger in it could run for ever. */
    sqlite3_db_config(s->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(s->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_db_config(s->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    run_script(s, "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;"
                  "PRAGMA secure_delete = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
    int64_t format = store_do(s, "PRAGMA user_version", NULL);
    refuse_newer(s, format);
    if (format < 1 && may_create && !store_do(s, "SELECT count(*) FROM sqlite_schema", NULL))
        run_script(s, SCHEMA);
    else if (format < 1)
        store_fail_as_damaged(s);
}

akin_status store_close(store *s, akin_error *err) {
    g_clear_pointer(&s->statements, g_hash_table_unref);
    sqlite3_close(g_steal_pointer(&s->db));
    g_clear_pointer(&s->path, g_free);
    return store_status(s, err);
}

/* Leaving WAL mode fails while another has the file open in it. Outside that mode, SQLite refuses
 * to write to a file that was deleted, so a writer who comes later fails too, and loses nothing. */
void store_unmake(store *s) {
    if (!s->is_new || !s->db) return;
    g_hash_table_remove_all(s->statements);
    sqlite3_exec(s->db, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_busy_timeout(s->db, 0);
    store alone = {.db = s->db, .path = s->path, .statements = s->statements};
    run_script(&alone, "PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE");
    bool is_used = store_do(&alone, "SELECT count(*) FROM sqlite_schema", NULL) &&
                   store_do(&alone, "SELECT count(*) FROM submissions", NULL);
    /* A full disk has no room even for that transaction. */
    const char *path = sqlite3_db_filename(s->db, "main");
    struct stat file;
    bool is_blank =
        sqlite3_errcode(s->db) == SQLITE_FULL && stat(path, &file) == 0 && !file.st_size;
    if (is_blank || (!alone.status && !is_used)) unlink(path);
}

void store_verify(store *s) {
    if (!store_do(s, "SELECT quick_check = 'ok' FROM pragma_quick_check(1)", NULL))
        store_fail_as_damaged(s);
}

void store_begin_writing(store *s) {
    store_verify(s);
    run_script(s, "PRAGMA journal_mode = WAL; PRAGMA cache_size = -65536;"
                  "PRAGMA journal_size_limit = 0; BEGIN IMMEDIATE");
}

void store_scrub(store *s) {
    g_hash_table_remove_all(s->statements);
    run_script(s, "VACUUM");
    sqlite3_stmt *outcome = store_query(s, "PRAGMA wal_checkpoint(TRUNCATE)", NULL);
    if (store_step(s, outcome) && sqlite3_column_int(outcome, 0))
        store_fail(s, AKIN_EIO, "another program is still reading %s", s->path);
}

static int bind(sqlite3_stmt *statement, int place, sql_value v) {
    if (v.type == SQLITE_INTEGER) return sqlite3_bind_int64(statement, place, v.number);
    if (v.type == SQLITE_TEXT) return sqlite3_bind_text(statement, place, v.bytes, -1, NULL);
    return sqlite3_bind_blob64(statement, place, v.bytes, v.number, NULL);
}

sqlite3_stmt *store_query(store *s, const char *sql, const sql_value *values) {
    if (s->status) return NULL;
    sqlite3_stmt *statement = g_hash_table_lookup(s->statements, sql);
    if (!statement) {
        if (!store_accepts(s, sqlite3_prepare_v2(s->db, sql, -1, &statement, NULL))) return NULL;
        g_hash_table_insert(s->statements, (char *)sql, statement);
    }
    sqlite3_reset(statement);
    for (int i = 0; values && i < sqlite3_bind_parameter_count(statement); i++)
        store_accepts(s, bind(statement, i + 1, values[i]));
    return statement;
}

bool store_step(store *s, sqlite3_stmt *rows) {
    if (s->status) return false;
    int code = sqlite3_step(rows);
    store_accepts(s, code);
    if (code == SQLITE_DONE) sqlite3_clear_bindings(rows); /* Their bytes were only borrowed. */
    return code == SQLITE_ROW;
}

int64_t store_do(store *s, const char *sql, const sql_value *values) {
    int64_t number = 0;
    for (sqlite3_stmt *rows = store_query(s, sql, values); store_step(s, rows);)
        number = sqlite3_column_int64(rows, 0);
    return number;
}
