// The known servers, as a window last read them.
#pragma once

#include "common/store/servers.h"

// A zeroed one is empty.
typedef struct {
    arena memory;
    known_servers known;
    failure problem; // with the file; empty if there is none
    uint32_t storage_version;
} server_names;

// Reads them again if `always`, or if statesvc has written a file since.
void server_names_update(server_names *names, uint32_t storage_version, bool always);
void server_names_free(server_names *names);
