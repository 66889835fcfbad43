// A passive observer of one connection: the datagrams of both directions go in, and the game's messages come
// out, whole and in order. It may join in the middle, and may miss packets. It does no I/O and has no clock.
// observer_events.h turns what it reports into typed events.
#pragma once

#include "proto/ace/reassembly.h"
#include "proto/bus/typed_text.h"

typedef struct observer observer;

typedef enum { OBSERVED_CONNECT, OBSERVED_MESSAGE, OBSERVED_DISCONNECT } observation_kind;

typedef struct {
    char address[ADDRESS_LIMIT + 1]; // the server's
    char account[ACCOUNT_LIMIT + 1]; // empty if the LoginRequest was missed
} observed_login;

typedef struct {
    observation_kind kind;
    uint32_t connection; // from 1; a new handshake after any traffic starts a new one
    side from;
    reassembled_message message; // `deliverable` is set for every kind. Passwords in the payload are masked.
    const observed_login *login; // for OBSERVED_CONNECT
    seconds clock_offset;        // of the server's clock from the times of arrival, as in server_clock.h
} observation;

typedef struct {
    uint32_t connections;
    size_t gaps;       // runs of messages that were missed
    size_t wrong_keys; // datagrams dropped for a wrong checksum
} observer_totals;

typedef struct {
    const char *address;     // HOST:PORT of the server; copied
    observer_totals *totals; // added to; observers that share one number their connections together
    bool forgives_start; // joining in the middle leaves no gap unless a later packet is lost; not for saving
    void *user;
    void (*report)(void *user, const observation *seen); // `seen` lasts only for the call
} observer_desc;

observer *observer_new(const observer_desc *desc);
void observer_free(observer *o); // first reports all that it still holds

// Takes a datagram that either side sent.
void observer_receive(observer *o, side from, const datagram *d, arrival at);

// Reads the connection from now on as one with an original server (original_stream.h); it can then no longer
// be saved. Unless the client logged in on it, it is reported as part of `connection`, if that is not 0.
void observer_expect_original(observer *o, uint32_t connection);
uint32_t observer_connection(const observer *o);

// Stops waiting for missing packets that block any which arrived before `record`. Returns the earliest record
// that is still held, or UINT64_MAX.
uint64_t observer_give_up(observer *o, uint64_t record);
size_t observer_held_bytes(const observer *o);

// Whether it waits for a packet that will not come again: its receiver has acknowledged it, or it went by
// before the observer joined.
bool observer_has_missed(const observer *o);

// Saves all but the description and the login. Only a new observer, with totals of its own, may load.
void observer_save(const observer *o, buffer *out);
void observer_load(observer *o, reader *in);

// Works out from its contents who sent a datagram. False if they do not show it.
bool observer_guess_sender(const datagram *d, side *from);

// Whether a datagram shows that its connection is with an original server.
bool observer_shows_original(const datagram *d, side from);
