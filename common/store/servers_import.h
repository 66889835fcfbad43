// Adds a list of servers to the known ones. Doing so twice changes nothing more.
#pragma once

#include "common/store/servers.h"

typedef struct {
    size_t added, moved, unchanged, passed_over;
    struct {
        const char **items; // a sentence for each server that moved or was passed over
        size_t count;
    } notes;
} import_outcome;

// Changes `known` alone, and does no I/O. A known name takes its new address, and keeps its relay port. The
// list has at most SERVERS_LIMIT entries.
import_outcome servers_merge(known_servers *known, const import_servers_command *list, arena *memory);

// The same for the file.
bool servers_import(const import_servers_command *list, import_outcome *outcome, arena *memory, failure *why);

// "3 servers added, 1 already known, 2 passed over."
const char *servers_import_summary(const import_outcome *outcome, arena *memory);
