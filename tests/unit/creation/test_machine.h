// statesvc's machine with a pretend server, for the tests of the creation owner and of its screen.
#pragma once

#include "data.h"
#include "statesvc/machine.h"

enum { VETERAN = 0x50000001, NEWCOMER = 0x50000002 };

typedef struct {
    machine *m;
    seconds now;
    message_origin origin; // of what is applied next
    rng seeds;
    arena memory;
} test_machine;

// Each starts on a machine with no connection and a scratch home.
#define machine_test(test) cmocka_unit_test_setup_teardown(test, test_machine_set_up, test_machine_tear_down)
int test_machine_set_up(void **state);
int test_machine_tear_down(void **state);

// As far as character select, with one character and three slots.
void log_in(test_machine *s, const creation_rules *rules, const char *account);
void go_offline(test_machine *s, const creation_rules *rules); // and on to injecting

refusal try(test_machine *s, const message *entry);
void apply(test_machine *s, const message *entry); // must not be refused

// Lets time pass, with a tick at each deadline.
void pass(test_machine *s, seconds duration);

// The last of the requests or reports of this type since the last call for that buffer, and how many there
// were.
typedef struct {
    size_t count;
    message last;
} taken;

taken take(test_machine *s, buffer *packed, message_type type);
