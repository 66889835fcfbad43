// The reader of server lists. Whatever is imported must be usable, and importing it again must change
// nothing.
#include <stdlib.h>

#include "common/store/servers_entry.h"
#include "common/store/servers_import.h"
#include "common/store/servers_xml.h"
#include "fuzz.h"

void fuzz_seeds(void) {
    fuzz_add_seed_text(
        "<?xml version=\"1.0\"?><ArrayOfServerItem><ServerItem><name>Salt &amp; Reed</name>"
        "<server_host>a.example</server_host><server_port>9000</server_port></ServerItem>"
        "<ServerItem><name>Alder</name><connect_string>[::1]:9050</connect_string></ServerItem>"
        "<ServerItem><name><![CDATA[Loop]]></name><connect_string>127.0.0.1:9100</connect_string>"
        "</ServerItem></ArrayOfServerItem>");
}

static void check_import(const import_servers_command *list, arena *memory) {
    known_server alder = {.name = "Alder", .address = "a.example"};
    relay_port relayed = {.server = "a.example", .port = FIRST_RELAY_PORT};
    known_servers known = {.servers = {.items = &alder, .count = 1},
                           .relay_ports = {.items = &relayed, .count = 1}};
    servers_merge(&known, list, memory);
    EACH (const known_server, server, known.servers)
        if (!servers_check_entry(server, NULL)) abort();
    import_outcome again = servers_merge(&known, list, memory);
    if (again.added || again.moved) abort();
}

void fuzz_one(span input) {
    arena memory = {0};
    import_servers_command list;
    if (servers_xml_parse(input, &list, &memory, NULL)) check_import(&list, &memory);
    arena_free(&memory);
}
