// statesvc's machine with a pretend server, for the tests of the creation owner and of its screen.
#pragma once

#include "data.h"
#include "statesvc/machine.h"

#define session test_session

enum { VETERAN = 0x50000001, NEWCOMER = 0x50000002 };

typedef struct {
    machine *m;
    seconds now;
    message_origin origin; // of what is applied next
    rng seeds;
    arena memory;
} session;

// Each starts on a session with no connection and a scratch home.
#define session_test(test) cmocka_unit_test_setup_teardown(test, session_setup, session_teardown)
int session_setup(void **state);
int session_teardown(void **state);

// As far as character select, with one character and three slots.
void log_in(session *s, const creation_rules *rules, const char *account);
void go_offline(session *s, const creation_rules *rules); // and on to injecting

refusal try(session *s, const message *entry);
void apply(session *s, const message *entry); // must not be refused

// Lets time pass, with a tick at each deadline.
void pass(session *s, seconds duration);

// The last of the requests or reports of this type since the last call for that buffer, and how many there
// were.
typedef struct {
    size_t count;
    message last;
} taken;

taken take(session *s, buffer *packed, message_type type);
