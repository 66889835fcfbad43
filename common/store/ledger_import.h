// Moves the ledger of release 0.1.0, a msgpack file for each character, into the database: scan, apply inside
// a transaction, and remove the files once that is on the disk. Any step may be repeated, by any process.
#pragma once

#include "common/store/database.h"
#include "proto/bus/message.h"

typedef struct {
    const char *name;
    int64_t modified_ns;
    ledger_entry entry;
} ledger_import_file;

// A zeroed one is empty.
typedef struct {
    VECTOR(ledger_import_file) files; // the sound ones
    VECTOR(const char *) strays;      // temporary files that a kill left
    const char *problems;             // lines about the files that are left where they are; or NULL
    size_t problem_count;
    bool incomplete; // one of those is not damaged, but unreadable or from a later version
    arena memory;
} ledger_import;

file_path ledger_import_folder(void);

// Reads every file; or only one character's, if `server` is given.
ledger_import ledger_import_scan(const char *server, uint32_t guid);

void ledger_import_apply(const ledger_import *import, database *db);
void ledger_import_remove_files(const ledger_import *import);
void ledger_import_free(ledger_import *import);
