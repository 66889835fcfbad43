#include "common/store/servers_entry.h"

#include "common/base/text.h"

enum { NO_BREAK_SPACE = 0xA0 };

normal_address servers_normal_address(const char *written) {
    normal_address normal = {0};
    server_address address;
    if (strlen(written) > ADDRESS_LIMIT || !server_address_parse(written, &address, NULL)) return normal;
    server_address_format(&address, normal.text);
    normal.port = address.port;
    static const char *const this_computer[] = {"127.", "localhost:", "0.0.0.0:", "[::1]:"};
    for (size_t i = 0; i < COUNT_OF(this_computer); i++)
        if (strncmp(normal.text, this_computer[i], strlen(this_computer[i])) == 0) normal.loopback = true;
    return normal;
}

bool servers_same(const char *a, const char *b) {
    normal_address first = servers_normal_address(a);
    if (!first.text[0]) return strcmp(a, b) == 0;
    return strcmp(first.text, servers_normal_address(b).text) == 0;
}

char *servers_tidy(const char *text, arena *memory) {
    char *printable = text_printable(memory, text);
    text_repair(printable);
    char *tidy = arena_take(memory, strlen(printable) + 1, 1);
    char *end = tidy;
    bool after_space = false;
    const char *rest = printable;
    for (uint32_t code = text_next(&rest); code; code = text_next(&rest)) {
        if (code == ' ' || code == NO_BREAK_SPACE) {
            after_space = end > tidy;
            continue;
        }
        if (after_space) end = stpcpy(end, " ");
        after_space = false;
        char encoded[5];
        text_encode(encoded, code);
        end = stpcpy(end, encoded);
    }
    return tidy;
}

bool servers_check_entry(const known_server *server, failure *why) {
    if (!server->name[0]) return failed(why, "it has no name");
    if (strlen(server->name) > SERVER_NAME_LIMIT)
        return failed(why, "its name is longer than %d bytes", SERVER_NAME_LIMIT);
    if (!server->address[0]) return failed(why, "it has no address");
    if (!servers_normal_address(server->address).text[0]) {
        char start[SERVER_NAME_LIMIT];
        text_copy(start, sizeof start, server->address);
        return failed(why, "\"%s\" is not HOST or HOST:PORT", start);
    }
    normal_address named = servers_normal_address(server->name);
    bool reads_as_address = named.text[0] && (named.loopback || strchr(server->name, ':'));
    if (reads_as_address && !servers_same(server->name, server->address))
        return failed(why, "its name is the address of another server");
    return true;
}
