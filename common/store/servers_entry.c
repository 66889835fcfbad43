#include "common/store/servers_entry.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/text.h"

enum { NO_BREAK_SPACE = 0xA0 };

// The length of the host name or bracketed IPv6 address that `written` starts with.
static size_t host_length(const char *written) {
    if (written[0] == '[') {
        const char *end = strchr(written, ']');
        return end ? (size_t)(end - written) + 1 : 0;
    }
    size_t length = 0;
    while (isalnum((unsigned char)written[length]) || (written[length] && strchr(".-_", written[length])))
        length++;
    return length;
}

normal_address servers_normal_address(const char *written) {
    normal_address normal = {0};
    size_t length = host_length(written);
    if (!length || strlen(written) > ADDRESS_LIMIT || !text_is_ascii(written)) return normal;
    uint32_t port = DEFAULT_SERVER_PORT;
    const char *rest = written + length;
    if (*rest && (*rest != ':' || !text_to_u32(rest + 1, &port))) return normal;
    if (port < 1 || port >= UINT16_MAX) return normal;

    snprintf(normal.text, sizeof normal.text, "%.*s:%u", (int)length, written, port);
    for (char *c = normal.text; *c; c++) *c = (char)tolower((unsigned char)*c);
    normal.port = port;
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
