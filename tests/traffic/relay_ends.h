// Both ends of a relay on 127.0.0.1: a server's two sockets, and games. Every datagram that they send must
// come out at the other end unchanged, and by the right ports, or the test fails.
#pragma once

#include "proto/ace/client_session.h"
#include "tests/traffic/edited_capture.h"

typedef struct {
    uint16_t relay_port, server_port;
    int server_sockets[2];
    char server_address[sizeof "127.0.0.1:65535"];
} relay_ends;

// Binds the server's ports, and finds two free ones for the relay.
relay_ends ends_open(void);
void ends_close(relay_ends *ends);

typedef struct {
    int socket;
    uint16_t upstream_port; // that the server sees, which must never change; 0 before the first datagram
} game_end;

game_end ends_open_game(void);

typedef struct {
    side from;
    server_port port;
    span bytes;
} scripted_datagram;

// Sends a datagram, and waits for it to cross.
void ends_pass(const relay_ends *ends, game_end *game, const scripted_datagram *d);

// One client's traffic.
typedef struct {
    const scripted_datagram *items;
    size_t count;
} traffic_script;

// The traffic of a capture that holds one client.
traffic_script ends_read_script(const char *path, arena *memory);

typedef struct {
    const char **items;
    size_t count;
} capture_paths;

// The captures of tests/data/ace, or of a folder of the reference data.
capture_paths ends_own_captures(arena *memory);
capture_paths ends_reference_captures(const char *folder, arena *memory);
