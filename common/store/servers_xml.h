// Reads the server lists of other programs: the community's Servers.xml and ThwargLauncher's
// UserServerList.xml. No other file or address is ever opened on a list's behalf.
#pragma once

#include "common/store/servers.h"

enum { SERVER_LIST_LIMIT = 1 << 20 }; // bytes

// Gives every ServerItem as it is written, usable or not. A failure starts with "line N: ".
bool servers_xml_parse(span bytes, import_servers_command *list, arena *memory, failure *why);

// The same for a file, or standard input if `path` is "-". A failure names the file.
bool servers_xml_read(const char *path, import_servers_command *list, arena *memory, failure *why);
