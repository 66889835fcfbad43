#include "common/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/files.h"
#include "common/store/database_schema.h"

enum { RETRY_MS = 5, PATIENT_TRIES = 10, CHECKPOINT_PAGES = 100 };

file_path database_path(void) {
    file_path path = path_in_data("ledger.sqlite");
    file_path resolved; // SQLite keeps its other files beside a link's target
    return realpath(path.text, resolved.text) ? resolved : path;
}

// Errors.

static void fail(database *db, database_status status, const char *cause) {
    if (db->status) return;
    db->status = status;
    failure_set(&db->why, "the ledger %s %s", database_path().text, cause);
}

static void fail_with_cause(database *db, database_status status, const char *state, const char *cause) {
    fail(db, status, path_format("%s (%s)", state, cause).text);
}

static void fail_as_busy(database *db) { fail(db, DATABASE_BUSY, "is locked by another program"); }

static void check(database *db, int code) {
    switch (code) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE: break;
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL: fail_as_busy(db); break;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: fail_with_cause(db, DATABASE_DAMAGED, "is damaged", sqlite3_errstr(code)); break;
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR: {
        int cause = sqlite3_system_errno(db->connection);
        fail_with_cause(db, DATABASE_REFUSED, "cannot be used",
                        cause ? strerror(cause) : sqlite3_errstr(code));
        break;
    }
    case SQLITE_FULL:
    case SQLITE_READONLY:
        fail_with_cause(db, DATABASE_REFUSED, "cannot be written", sqlite3_errstr(code));
        break;
    default: fail_with_cause(db, DATABASE_FAILED, "cannot be used", sqlite3_errmsg(db->connection));
    }
}

// Statements.

static void run_script(database *db, const char *sql) {
    if (!db->status) check(db, sqlite3_exec(db->connection, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(database *db, const char *sql) {
    EACH (const database_statement, known, db->statements)
        if (known->sql == sql) return known->prepared;
    sqlite3_stmt *prepared = NULL;
    check(db, sqlite3_prepare_v2(db->connection, sql, -1, &prepared, NULL));
    if (prepared) vector_push(&db->statements, (database_statement){.sql = sql, .prepared = prepared});
    return prepared;
}

static int bind_value(sqlite3_stmt *query, int index, const database_value *value) {
    switch (value->type) {
    case SQLITE_INTEGER: return sqlite3_bind_int64(query, index, value->integer);
    case SQLITE_FLOAT: return sqlite3_bind_double(query, index, value->real);
    case SQLITE_TEXT: return sqlite3_bind_text(query, index, value->text, -1, SQLITE_STATIC);
    case SQLITE_BLOB:
        return sqlite3_bind_blob64(query, index, value->bytes->data, value->bytes->size, SQLITE_STATIC);
    default: return sqlite3_bind_null(query, index);
    }
}

sqlite3_stmt *database_query(database *db, const char *sql, const database_value *values, size_t count) {
    sqlite3_stmt *query = db->status ? NULL : prepare(db, sql);
    if (!query) return NULL;
    sqlite3_reset(query);
    for (size_t i = 0; i < count; i++) check(db, bind_value(query, (int)i + 1, &values[i]));
    return query;
}

bool database_next(database *db, sqlite3_stmt *query) {
    if (db->status) return false;
    int code = sqlite3_step(query);
    check(db, code);
    return code == SQLITE_ROW;
}

const char *database_peek_text(sqlite3_stmt *query, int column) {
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

const char *database_text(sqlite3_stmt *query, int column, arena *memory) {
    const char *text = database_peek_text(query, column);
    return text[0] ? arena_text(memory, text, strlen(text)) : "";
}

int64_t database_run(database *db, const char *sql, const database_value *values, size_t count) {
    sqlite3_stmt *query = database_query(db, sql, values, count);
    int64_t result = 0;
    while (database_next(db, query)) result = sqlite3_column_int64(query, 0);
    return result;
}

// A query that was left on a row would keep its transaction open.
static void reset_queries(database *db) {
    EACH (const database_statement, known, db->statements) sqlite3_reset(known->prepared);
}

// Connections.

static ino_t inode_in_place(void) {
    struct stat about;
    return stat(database_path().text, &about) == 0 ? about.st_ino : 0;
}

// On a file system without flock, it goes on unlocked.
static void lock_folder(database *db, int kind, seconds patience) {
    db->folder = open(path_parent(database_path().text).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    db->holds_folder = db->folder >= 0;
    if (!db->holds_folder) return;
    for (int waited_ms = 0; flock(db->folder, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         waited_ms += RETRY_MS) {
        if (waited_ms >= patience * 1000) {
            fail_as_busy(db);
            return;
        }
        sqlite3_sleep(RETRY_MS);
    }
}

static void unlock_folder(database *db) {
    if (db->holds_folder) close(db->folder);
    db->holds_folder = false;
}

// Closing leaves the log in place: folding it in would lock others out, and cost several flushes a write.
static void open_connection(database *db, const char *name, int flags, const char *vfs) {
    if (db->status) return;
    check(db, sqlite3_open_v2(name, &db->connection, flags | SQLITE_OPEN_NOMUTEX, vfs));
    if (!db->status) sqlite3_db_config(db->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

static void close_connection(database *db) {
    EACH (const database_statement, known, db->statements) sqlite3_finalize(known->prepared);
    vector_free(&db->statements);
    sqlite3_close(db->connection);
    db->connection = NULL;
}

void database_close(database *db) {
    close_connection(db);
    unlock_folder(db);
}

static int check_version(database *db) {
    int version = (int)database_run(db, "PRAGMA user_version", SQL_NO_VALUES);
    if (version > DATABASE_VERSION || version < 0)
        fail(db, DATABASE_FAILED, "is from a later version of Arwic, and is left as it is");
    db->outdated = !db->status && version < DATABASE_VERSION;
    return version;
}

static void upgrade(database *db) {
    int version = check_version(db);
    if (!db->outdated) return;
    for (; version < DATABASE_VERSION; version++) run_script(db, DATABASE_MIGRATIONS[version]);
    run_script(db, path_format("PRAGMA user_version = %d", DATABASE_VERSION).text);
    db->outdated = false;
}

bool database_set_aside(database *db) {
    database_close(db);
    database lock = {0};
    lock_folder(&lock, LOCK_EX, 0);
    file_path path = database_path();
    file_path moved;
    bool gone = false;
    if (lock.status || inode_in_place() != db->inode) {
        db->status = DATABASE_BUSY; // another process is using it, or has just replaced it
    } else if (file_set_aside(path.text, db->why.text, &moved)) {
        rename(path_format("%s-wal", path.text).text, path_format("%s-wal", moved.text).text);
        unlink(path_format("%s-shm", path.text).text);
        failure_set(&db->why, "%s; kept it as %s", db->why.text, moved.text);
        gone = true;
    }
    unlock_folder(&lock);
    return gone;
}

// Writing.

// SQLite would make it readable by all. It gives its other files the permissions of this one.
static void create_private_file(database *db, const char *path) {
    if (db->status || file_exists(path)) return;
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0)
        close(fd);
    else
        fail_with_cause(db, DATABASE_REFUSED, "cannot be created", strerror(errno));
}

// The first process to open the database reads the whole log, so it is kept short. This never waits: if the
// log is in use, a later write empties it.
static int shorten_log(void *user, sqlite3 *connection, const char *name, int pages) {
    (void)user;
    if (pages >= CHECKPOINT_PAGES)
        sqlite3_wal_checkpoint_v2(connection, name, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    return SQLITE_OK;
}

static void try_write(database *db, const database_write_desc *desc, int patience_ms) {
    file_path path = database_path();
    if (!file_make_folders(path_parent(path.text).text, &db->why)) db->status = DATABASE_REFUSED;
    lock_folder(db, LOCK_SH, 0);
    create_private_file(db, path.text);
    db->inode = inode_in_place();
    open_connection(db, path.text, SQLITE_OPEN_READWRITE, NULL);
    if (!db->status) sqlite3_busy_timeout(db->connection, patience_ms);
    check_version(db);
    run_script(db, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                   "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE");
    upgrade(db);
    if (!db->status) {
        sqlite3_wal_hook(db->connection, shorten_log, NULL);
        desc->change(db, desc->user);
    }
    reset_queries(db);
    run_script(db, "COMMIT");
    database_close(db);
}

// SQLite does the waiting, but gives up at once on a few locks; so the patience is spent in several tries.
database_status database_write(const database_write_desc *desc, failure *why) {
    int tries = desc->patience > 0 ? PATIENT_TRIES : 1;
    int patience_ms = (int)(desc->patience * 1000 / tries);
    database db = {0};
    for (int i = 0; i < tries; i++) {
        if (i) sqlite3_sleep(i * RETRY_MS < patience_ms ? i * RETRY_MS : patience_ms);
        db = (database){0};
        try_write(&db, desc, patience_ms);
        if (db.status == DATABASE_DAMAGED && database_set_aside(&db)) {
            *desc->notice = db.why;
            db = (database){0};
            try_write(&db, desc, patience_ms);
        }
        if (db.status != DATABASE_BUSY) break;
    }
    if (db.status) failure_set(why, "%s", db.why.text);
    return db.status;
}

// Reading.

static void begin(database *db, seconds patience) {
    if (!db->status) sqlite3_busy_timeout(db->connection, (int)(patience * 1000));
    database_run(db, "BEGIN", SQL_NO_VALUES);
    check_version(db);
}

// Sharing the database takes an index file, which a full or read-only disk may refuse. Then no writer has it
// open either, and it can be read without locks: with the index in memory, or with no index if the log is
// empty.
static void open_unshared(database *db, const char *path) {
    close_connection(db);
    db->status = DATABASE_OK;
    db->snapshot = true;
    struct stat log;
    if (stat(path_format("%s-wal", path).text, &log) == 0 && log.st_size) {
        open_connection(db, path, SQLITE_OPEN_READONLY, "unix-none");
        run_script(db, "PRAGMA locking_mode = EXCLUSIVE");
        return;
    }
    sqlite3_str *building = sqlite3_str_new(NULL);
    sqlite3_str_appendall(building, "file:");
    for (const char *at = path; *at; at++) sqlite3_str_appendf(building, "%%%02X", (unsigned char)*at);
    sqlite3_str_appendall(building, "?immutable=1");
    char *uri = sqlite3_str_finish(building);
    open_connection(db, uri, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL);
    sqlite3_free(uri);
}

bool database_is_current(const database *db) {
    return db->connection && !db->status && !db->snapshot && db->inode == inode_in_place();
}

bool database_begin_read(database *db, seconds patience) {
    lock_folder(db, LOCK_SH, patience);
    if (database_is_current(db)) {
        begin(db, patience);
        return true;
    }
    database_close(db);
    *db = (database){0};
    lock_folder(db, LOCK_SH, patience);
    file_path path = database_path();
    db->inode = inode_in_place();
    if (!db->inode && errno == ENOENT) fail(db, DATABASE_ABSENT, "does not exist");
    open_connection(db, path.text, SQLITE_OPEN_READONLY, NULL);
    begin(db, patience);
    if (db->status == DATABASE_REFUSED) {
        open_unshared(db, path.text);
        begin(db, patience);
    }
    run_script(db, "PRAGMA cache_size = 64"); // pages; a reader seldom comes back to one
    return false;
}

void database_end_read(database *db) {
    reset_queries(db);
    database_run(db, "COMMIT", SQL_NO_VALUES);
    if (db->status || db->snapshot) close_connection(db);
    unlock_folder(db);
}

bool database_read(void (*read)(database *db, void *user), void *user, seconds patience, failure *why) {
    database db = {0};
    database_begin_read(&db, patience);
    if (db.outdated) database_copy_to_memory(&db);
    if (!db.status) read(&db, user);
    database_end_read(&db);
    database_close(&db);
    return !db.status || db.status == DATABASE_ABSENT || failed(why, "%s", db.why.text);
}

void database_copy_to_memory(database *db) {
    if (db->status && db->status != DATABASE_ABSENT) return;
    database copy = {.snapshot = true};
    open_connection(&copy, ":memory:", SQLITE_OPEN_READWRITE, NULL);
    if (!db->status && !copy.status) {
        sqlite3_backup *backup = sqlite3_backup_init(copy.connection, "main", db->connection, "main");
        check(&copy, backup ? sqlite3_backup_step(backup, -1) : SQLITE_ERROR);
        sqlite3_backup_finish(backup);
    }
    database_close(db);
    *db = copy;
    run_script(db, "BEGIN");
    upgrade(db);
}
