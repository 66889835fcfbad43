// The body of a LoginRequest datagram.
#pragma once

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "proto/bus/typed_text.h"

#define CLIENT_VERSION "1802" // the last retail client, and the only one that ACE admits

typedef struct {
    const char *version, *account;
    span password; // not copied, so that there is one place to wipe
    uint32_t timestamp;
} login_request;

void login_request_write(buffer *out, const login_request *login);

// The text lives in `memory`, and the password points into `body`.
bool login_request_read(span body, login_request *login, arena *memory);
