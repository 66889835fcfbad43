// The two implementations of a channel's end: channel_client.c and channel_server.c.
#pragma once

#include "proto/ace/channel_core.h"

extern const channel_end client_channel_end, server_channel_end;
