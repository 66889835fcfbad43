// How a channel is set up, and how it can end. channel.h has its functions.
#pragma once

#include "common/base/clock.h"
#include "proto/ace/datagram.h"

enum { SILENCE_LIMIT = 30 }; // seconds that the client waits for any datagram, or for a lost packet

typedef struct channel channel;

// The callbacks' bytes last only for the call. `deliver` may call channel_send, and no other channel
// function.
typedef struct {
    side role;
    handshake_params handshake; // from the ConnectRequest
    bool echoes_on_arrival;     // the server's end answers an early packet's echo too, which ACE does not
    void *user;
    void (*transmit)(void *user, span bytes);
    void (*deliver)(void *user, span payload); // each message once, in order
} channel_desc;

typedef enum {
    CHANNEL_OPEN,
    CHANNEL_CLOSED,  // the peer sent Disconnect
    CHANNEL_SILENT,  // nothing came for too long
    CHANNEL_UNHEARD, // the peer sends, but acknowledges nothing
    CHANNEL_LOST,    // the peer cannot resend a missing packet
} channel_status;
