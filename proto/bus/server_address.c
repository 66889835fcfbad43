#include "proto/bus/server_address.h"

#include <ctype.h>
#include <stdio.h>

#include "common/base/text.h"
#include "proto/bus/typed_text.h"

// The length of the host name or bracketed IPv6 address that `text` starts with.
static size_t host_length(const char *text) {
    if (text[0] == '[') {
        const char *end = strchr(text, ']');
        return end ? (size_t)(end - text) + 1 : 0;
    }
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr(".-_", text[length]))) length++;
    return length;
}

bool server_address_parse(const char *text, server_address *out, failure *why) {
    while (isspace((unsigned char)*text)) text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1])) length--;
    char written[ADDRESS_TEXT_SIZE];
    snprintf(written, sizeof written, "%.*s", (int)length, text);

    size_t host = host_length(written);
    const char *rest = written + host;
    if (!host || host > HOST_LIMIT || length >= sizeof written || !text_is_ascii(written) ||
        (*rest && *rest != ':'))
        return failed(why, "\"%.80s\" is not a server's address. Write HOST or HOST:PORT.", text);
    uint32_t port = DEFAULT_SERVER_PORT;
    if (*rest && (!text_to_u32(rest + 1, &port) || !port || port >= UINT16_MAX))
        return failed(why, "\"%.80s\" is not a port. Write HOST or HOST:PORT, with a port from 1 to 65534.",
                      rest + 1);

    *out = (server_address){.port = (uint16_t)port};
    for (size_t i = 0; i < host; i++) out->host[i] = (char)tolower((unsigned char)written[i]);
    return true;
}

void server_address_format(const server_address *address, char out[ADDRESS_TEXT_SIZE]) {
    snprintf(out, ADDRESS_TEXT_SIZE, "%s:%u", address->host, address->port);
}
