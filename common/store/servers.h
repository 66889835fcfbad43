// The known servers, in $XDG_CONFIG_HOME/arwic/servers.json: their names, and their local relay ports.
//
// A server's `key` is its name in the ledger: its address, or the name of a server that is offered by the
// launcher, such as the practice realm, whose address changes with each run.
#pragma once

#include "common/store/settings.h"

enum {
    SERVERS_LIMIT = 500, // in the file, and in one import
    FIRST_RELAY_PORT = 9100,
};

// Loads the servers in order of name. Those of `saved`, which may be NULL, are added with their address as
// their name. A file that is damaged or of a later version fails, and leaves only the saved ones in `out`.
bool servers_load(known_servers *out, const settings *saved, arena *memory, failure *why);

// The address that a player means by a name, in any letter case, or by HOST[:PORT]; or NULL.
const char *servers_resolve(const known_servers *known, const char *typed, arena *memory, failure *why);

// What to call the server with this address or key: its name, or else `key` itself.
const char *servers_name(const known_servers *known, const char *key);

// The port on which this server was last relayed, or else the first free pair that no other server has.
bool servers_local_port(const known_servers *known, const char *key, uint32_t *port, failure *why);

bool servers_remember_port(const char *key, uint32_t port, failure *why);

// Has `change` edit the file's contents under a lock, and writes them if it returns true. A file that cannot
// be loaded is left alone, and is a failure.
typedef bool servers_change(known_servers *known, void *user, arena *memory);
bool servers_edit(servers_change *change, void *user, arena *memory, failure *why);

// The remembered port of a server, or NULL.
const relay_port *servers_find_port(const known_servers *known, const char *key);
