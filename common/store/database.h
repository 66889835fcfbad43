// The SQLite database that holds all that Arwic learns, shared by every instance. docs/ledger.md describes
// it.
//
// Its error sticks, like a reader's: after a failure every call does nothing and every query is empty, so run
// the statements straight through and check once.
#pragma once

#include <sqlite3.h>
#include <sys/types.h>

#include "common/base/bytes.h"
#include "common/base/clock.h"
#include "common/base/paths.h"
#include "common/base/vector.h"

typedef enum {
    DATABASE_OK,
    DATABASE_ABSENT,  // there is none to read
    DATABASE_BUSY,    // another process holds a lock
    DATABASE_DAMAGED, // and still in place
    DATABASE_REFUSED, // by the disk, which may be full or read-only
    DATABASE_FAILED,  // for any other cause, such as a later version
} database_status;

typedef struct {
    const char *sql;
    sqlite3_stmt *prepared;
} database_statement;

// A zeroed one is closed.
typedef struct {
    database_status status;
    failure why;
    bool outdated; // its schema is an earlier version's
    bool snapshot; // it does not follow what others write

    sqlite3 *connection;
    VECTOR(database_statement) statements;
    ino_t inode;
    bool holds_folder;
    int folder; // locked during a transaction, so that nobody sets the files aside
} database;

file_path database_path(void);

typedef struct {
    void (*change)(database *db, void *user); // may be called more than once; the last call is what counts
    void *user;
    seconds patience; // how long to wait for other writers; 0 never waits
    failure *notice;  // set if a damaged database was set aside first
} database_write_desc;

// Makes one transaction, creating or upgrading the database as needed. DATABASE_OK means that it is on the
// disk.
database_status database_write(const database_write_desc *desc, failure *why);

// Whether `db` is open on the file that is now in place, and so sees what others have written since.
bool database_is_current(const database *db);

// Starts a consistent read. A `db` that is not current is opened again, and what was read from it is void.
// Returns whether the earlier connection was kept.
bool database_begin_read(database *db, seconds patience);
void database_end_read(database *db);

// One read, on a connection of its own. `read` is not called if there is nothing to read, which is no
// failure.
bool database_read(void (*read)(database *db, void *user), void *user, seconds patience, failure *why);

// During a read: goes on in a private copy with today's schema, which may be written.
void database_copy_to_memory(database *db);

// Closes a damaged database and moves its files out of the way. `db->why` then says where to.
bool database_set_aside(database *db);

void database_close(database *db);

// Statements.

typedef struct {
    int type; // SQLITE_INTEGER, SQLITE_FLOAT, SQLITE_TEXT or SQLITE_BLOB; any other is NULL
    union {
        int64_t integer;
        double real; // NaN is NULL
        const char *text;
        const buffer *bytes;
    };
} database_value;

#define SQL_INTEGER(value) ((database_value){.type = SQLITE_INTEGER, .integer = (value)})
#define SQL_REAL(value) ((database_value){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(value) ((database_value){.type = SQLITE_TEXT, .text = (value)})
#define SQL_BLOB(value) ((database_value){.type = SQLITE_BLOB, .bytes = (value)})

// The last two arguments of the calls below.
#define SQL_VALUES(...) (const database_value[]){__VA_ARGS__}, COUNT_OF(((database_value[]){__VA_ARGS__}))
#define SQL_NO_VALUES NULL, 0

// `sql` is a string literal: it is prepared once for each connection. Texts must outlast the query.
sqlite3_stmt *database_query(database *db, const char *sql, const database_value *values, size_t count);
bool database_next(database *db, sqlite3_stmt *query);                     // steps to its next row
const char *database_text(sqlite3_stmt *query, int column, arena *memory); // NULL is ""
const char *database_peek_text(sqlite3_stmt *query, int column);           // the same, until the next step

// Runs a statement to its end, and returns the first column of its last row; or 0.
int64_t database_run(database *db, const char *sql, const database_value *values, size_t count);
