// The known servers, as a window last read them.
#pragma once

#include "common/base/vector.h"
#include "common/store/servers.h"

// A zeroed one is empty.
typedef struct {
    arena memory;
    known_servers known;
    failure problem; // with the file; empty if there is none
    uint32_t storage_version;
    VECTOR(known_server) found; // earlier searches, which a long list of contracts repeats
} server_names;

// Reads them again if `always`, or if statesvc has written a file since.
void server_names_update(server_names *names, uint32_t storage_version, bool always);
void server_names_free(server_names *names);

// The name of the server with this address or key, or `key` itself if it has none.
const char *server_names_find(server_names *names, const char *key);
