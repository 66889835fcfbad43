// A command's connection to the running instance: sending it commands, and waiting on its state.
#pragma once

#include "scripts/cli/invocation.h"

// Opens inv->bus, unless it is open, and waits for the state. `callbacks` may be NULL.
// Fails at once when the instance is not running. The state shows all that was relayed before the call.
bool remote_attach(invocation *inv, const bus_client_desc *callbacks, failure *why);
void remote_detach(invocation *inv);

// For a command that does not attach: waits briefly until the ledger and the launcher have all that a running
// instance has relayed.
void remote_catch_up_if_relaying(void);

// The same for a command that reads a session. It follows the one that --character names, whose messages
// alone reach `callbacks`; without that it follows the one shown, and says which if there are several.
bool remote_connect(invocation *inv, const bus_client_desc *callbacks, failure *why);

// remote_connect for commands that follow a login: also waits while that is still under way.
bool remote_connect_after_login(invocation *inv, failure *why);

// That for a command that sends something to the server. Fails at once, with statesvc's reason, for a relayed
// session.
bool remote_connect_to_act(invocation *inv, failure *why);

// Sends a command and waits until the state shows what it did. Fails with statesvc's reason.
bool remote_call(invocation *inv, const message *request, failure *why);

// Waits briefly for bus traffic, never past `until`, and handles it. False if the instance has stopped.
bool remote_pump(invocation *inv, seconds until);

typedef bool state_test(const app_state *s, const void *context);

// Waits until the state passes `test`. Fails if the instance stops, or with "... waiting for `what`" when
// --timeout expires.
bool remote_wait(invocation *inv, state_test *test, const void *context, const char *what, failure *why);

// After a command that makes a request of the server (connection->pending): waits for the answer, and fails
// with connection->error.
bool remote_wait_for_answer(invocation *inv, failure *why);

// After a request to create or enter: waits until the character has arrived, and fails with the reason
// if it will not.
bool remote_wait_for_arrival(invocation *inv, failure *why);

// Whether the character is in the world and its surroundings have been received.
bool remote_has_arrived(const app_state *s);
