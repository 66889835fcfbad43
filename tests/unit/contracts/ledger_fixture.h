// What the ledger's tests share.
#pragma once

#include "common/base/files.h"
#include "common/store/database.h"
#include "common/store/ledger.h"
#include "common/store/ledger_writer.h"
#include "tests/support/support.h"

// Gives a character on the server "home" one contract, "Rats". It waits if another process is writing.
bool store_stage(uint32_t id, uint32_t stage, failure *why);

// Runs SQL as another program would, and returns how many rows it gave.
int run_sql(const char *sql);

// Reads the ledger in a process that may not write, because the data folder is read-only or because the disk
// is full. Returns how many rows it found, and fails on any problem.
int count_rows_on_read_only_disk(void);
int count_rows_on_full_disk(void);
